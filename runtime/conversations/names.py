"""The names that a channel gives its conversations where the client gives none: its own, and 32 hex digits."""

import re
import uuid
from typing import Literal

Naming = Literal["widget", "openai"]

_STEM = re.compile("(widget|openai)-[0-9a-f]{32}")


def made_by(channel: Naming, digits: str) -> str:
    return f"{channel}-{digits[:32]}"


def maker_of(name: str) -> str | None:
    return stem[1] if (stem := _STEM.match(name)) else None


def for_copy_of(name: str) -> str:
    return f"{name.partition('.')[0]}.{uuid.uuid4().hex[:12]}"


def shared_with_copies(name: str) -> str | None:
    """How the names of a conversation and of its live copies begin, if it can have any."""
    return stem[0] if (stem := _STEM.match(name)) and stem[1] == "openai" else None
