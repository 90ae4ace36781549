"""What to look for, and what comes of it."""

from dataclasses import dataclass
from typing import NamedTuple

REPLACEMENT = "[REDACTED]"
MAX_HELD_CHARACTERS = 5000


@dataclass(frozen=True, slots=True)
class Rule:
    phrases: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    whole_words: bool = False
    """For the phrases."""
    replacement: str = REPLACEMENT


class Match(NamedTuple):
    start: int
    end: int
    rule: int
    """Its index."""


class BadPattern(ValueError):
    """Says why a pattern cannot be a rule."""


class RedactionFailed(Exception):
    """The text could not be checked within the limits, so no more of it may be sent."""
