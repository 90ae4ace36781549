"""What entities have found in a message."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class EntityMention:
    """A value of an entity in a message."""

    entity: str
    value: object
    start: int
    end: int
    role: str | None = None
    group: str | None = None
    details: dict[str, Any] | None = None
    """What else is known of it, such as a time's grain. An action server gets it as `additional_info`."""
    extractor: str | None = None
    """How it was found: `values`, `pattern`, `context`, `answer`, `type` or DUCKLING. None for a command's."""


ANSWER = "answer"
DUCKLING = "DucklingEntityExtractor"  # action servers look for this name
