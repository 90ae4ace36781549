"""Renames within messages such as /book{"guests": 4}, which buttons and tests send. Their spacing stays."""

import re

from runtime.bot.comparing import STRING
from runtime.engine.commands import parse_command

_NAME = re.compile(r"\A\s*/([\w./+-]+)")
_TOKEN = re.compile(rf"(?P<key>{STRING})\s*: | {STRING} | [\[\]{{}}]", re.VERBOSE | re.DOTALL)


def command_of(message: str) -> str | None:
    """Also of an intent that the bot no longer has."""
    command = parse_command(message, _NAME.findall(message))
    return command.name if command else None


def rename_command(message: str, old: str, new: str) -> str:
    return message.replace(f"/{old}", f"/{new}", 1) if command_of(message) == old else message


def rename_value(message: str, old: str, new: str) -> str:
    """Only a key of the outermost object names a slot or an entity."""
    depth = 0
    for token in _TOKEN.finditer(message) if command_of(message) else ():
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth == 1 and token["key"] == f'"{old}"':
            return f'{message[: token.start()]}"{new}"{message[token.end("key") :]}'
    return message
