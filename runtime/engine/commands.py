"""Messages such as /book and /book{"guests": 4}."""

import json
import re
from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Any

from runtime.bot.language import COMMANDS
from runtime.sdk.values import json_object

_COMMAND = re.compile(r"/([\w./+-]{1,120})(?:@[\d.]{1,20})?\s*([{\[].*)?", re.DOTALL)
_PLAIN_NAME = re.compile(r"[\w-]{1,80}")


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    values: dict[str, Any] | None
    """None if they cannot be read."""

    @property
    def built_in(self) -> str | None:
        """`cancel` or `restart`, if it is one of those."""
        return name if (name := self.name.lower()) in COMMANDS else None


def parse_command(text: str, intents: Container[str] = ()) -> Command | None:
    """A name such as `faq/hours` makes a command only if it is among the intents, since /etc/hosts may be an answer."""
    if not (match := _COMMAND.fullmatch(text.strip())) or not (match[1] in intents or _PLAIN_NAME.fullmatch(match[1])):
        return None
    try:
        return Command(match[1], json_object(match[2] or "{}"))
    except ValueError:
        return Command(match[1], None)


def command_text(name: str, values: Mapping[str, object] | None = None) -> str:
    return f"/{name}{json.dumps(values) if values else ''}"
