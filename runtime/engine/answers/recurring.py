"""Dates that come round again ("Friday", "the 7th", "April 20"), and which of their occurrences is meant."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, timedelta

from runtime.engine.answers.expected import Expected, Unreadable

DAY = timedelta(days=1)
Reader = Callable[[Expected], date]


def as_of(day: date, read: Reader, expected: Expected) -> date | None:
    """What the words would have meant on that day."""
    with suppress(Unreadable, OverflowError):
        now = datetime.combine(day, expected.now.timetz())
        return read(replace(expected, now=now, earliest=None, near=None, past=False))
    return None


def period_of(day: date, read: Reader, expected: Expected) -> timedelta | None:
    """None for words that name one day alone, such as "tomorrow" or a date with its year."""
    if not 1 < day.year < 9999 or any(as_of(day - back * DAY, read, expected) != day for back in (1, 2)):
        return None
    following = as_of(day + DAY, read, expected)
    return following - day if following and following > day else None


def occurrence_meant(day: date, read: Reader, expected: Expected) -> date:
    """`day` is the next one from today, which is right unless the form knows better."""
    today, earliest, near = expected.now.date(), expected.earliest, expected.near
    in_doubt = (earliest and day < earliest) or (expected.past and day > today) or (near and day < near)
    if not (in_doubt and (period := period_of(day, read, expected))):
        return day
    if earliest and day < earliest:
        return as_of(earliest - DAY, read, expected) or day
    if expected.past:
        starts = (day - period * step / 2 - DAY for step in (1, 2, 3, 4))
        return next((found for start in starts if (found := as_of(start, read, expected)) and found <= today), day)
    if near and near - day > period / 2:
        raise Unreadable(ambiguous=True)  # "until the 7th" after an arrival in another month
    return day
