"""Messages such as /book and /book{"guests": 4}."""

import json
import re
from dataclasses import dataclass
from typing import Any

from runtime.sdk.values import json_object

_COMMAND = re.compile(r"/([\w-]{1,80})\s*([{\[].*)?", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    values: dict[str, Any] | None
    """None if they cannot be read."""


def parse_command(text: str) -> Command | None:
    if not (match := _COMMAND.fullmatch(text.strip())):
        return None
    try:
        return Command(match[1], json_object(match[2] or "{}"))
    except ValueError:
        return Command(match[1], None)


def command_text(name: str, **values: object) -> str:
    return f"/{name}{json.dumps(values) if values else ''}"
