"""What a field expects, and the one way in which reading it fails."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import TypeVar

from runtime.bot.model import Language
from runtime.bot.slots import FieldType
from runtime.translation import tr

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Expected:
    type: FieldType
    language: Language
    now: datetime  # aware, in the bot's time zone; "tomorrow" counts from it
    choices: Sequence[str] = ()  # for a list they are optional, and limit its items
    # These say which "7th" or "April 20" is meant.
    earliest: date | None = None
    near: date | None = None  # another date of the same form
    past: bool = False


class Unreadable(Exception):
    """There is no value of the expected type or, if `ambiguous`, more than one."""

    def __init__(self, ambiguous: bool = False) -> None:
        super().__init__(ambiguous)
        self.ambiguous = ambiguous

    def __str__(self) -> str:
        return tr("can be read in more than one way") if self.ambiguous else tr("holds no value of the expected type")


def only(readings: Iterable[T]) -> T:
    """The one value on which all readings agree."""
    distinct = set(readings)
    if len(distinct) != 1:
        raise Unreadable(ambiguous=bool(distinct))
    return distinct.pop()
