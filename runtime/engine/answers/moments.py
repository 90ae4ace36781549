"""Dates, times and both together."""

import re
from datetime import UTC, date, datetime, time

from dateutil.relativedelta import relativedelta

from runtime.engine.answers.calendar_words import CALENDAR_QUALIFIERS
from runtime.engine.answers.context import check_context, check_no_number_left
from runtime.engine.answers.dates import cut_date
from runtime.engine.answers.day_parts import cut_day_parts
from runtime.engine.answers.expected import Expected, Unreadable
from runtime.engine.answers.number_words import cardinals_to_digits, ordinals_to_digits
from runtime.engine.answers.recurring import occurrence_meant
from runtime.engine.answers.spelling import CUT, fold_answer
from runtime.engine.answers.times import cut_clock, cut_unmarked_clock, resolve

_ISO_DATETIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:Z|[+-]\d\d(?::?\d\d)?)?", re.ASCII)
_HEADCOUNT = re.compile(
    r"(?<![\w.:/-])\d{1,3} (?:people|persons?|guests?|adults?|nights|personen|person|leute|gaeste|erwachsene|naechte)\b"
)
# Beside a date, these neither shift it nor are a second one.
_ASIDE = re.compile(
    r"\bfor \d{1,3} (?:days?|weeks?)\b(?! (?:from|after|before|ago|later|earlier|hence))"
    r"|\b(?:best|good|great|perfect|special|big|preferred) day\b|(?<![\d:])1:1(?= (?:meeting|call|session))"
)
_DURATION = re.compile(r"\b(?:in|for|fuer) [\d:.]+ ?(?:h|hrs)\b")
_CONNECTOR = re.compile(rf"(?<={CUT})[.,]? ?(?:at|on|um|am|den|der) (?={CUT})")
# One end of a range: "Friday onwards", "7pm+", "by Monday".
_OPEN_END = re.compile(rf"{CUT} ?(?:\+|(?:-|to|onwards?)[ .!]*$)|\bby {CUT}")


def read_date(text: str, expected: Expected, bare: bool) -> date:
    day = occurrence_meant(_next_date(text, expected, bare), lambda other: _next_date(text, other, bare), expected)
    has_short_year = re.search(rf"(?<!\d){day:%y}(?!\d)", text) and str(day.year) not in text
    is_last_century = expected.past and has_short_year and day.year > expected.now.year
    return day - relativedelta(years=100) if is_last_century else day


def _next_date(text: str, expected: Expected, bare: bool) -> date:
    rest = _prepare(text, expected, bare)
    if not bare:  # a time beside the date is harmless
        _, rest = cut_clock(cut_day_parts(rest)[1], expected.language)
    day, rest = cut_date(rest, expected)
    if day is None:
        raise Unreadable
    _check_rest(_CONNECTOR.sub("", rest), bare)
    return day


def read_time(text: str, expected: Expected, bare: bool) -> time:
    day_parts, rest = cut_day_parts(_prepare(text, expected, bare))
    clock, rest = cut_clock(rest, expected.language)
    if not bare and (clock or day_parts):  # a date beside the time is harmless
        rest = _without_date(rest, expected)
    if clock is None:
        clock, rest = cut_unmarked_clock(rest, expected.language)
    _check_rest(_CONNECTOR.sub("", rest), bare)
    return resolve(clock, day_parts)


def read_datetime(text: str, expected: Expected, bare: bool) -> datetime:
    if (moment := parse_iso_datetime(text.strip())) is not None:
        return in_zone(moment, expected)
    day_parts, rest = cut_day_parts(_prepare(text, expected, bare))
    clock, rest = cut_clock(rest, expected.language)
    day, rest = cut_date(rest, expected)
    if day is None:
        raise Unreadable
    if clock is None:
        clock, rest = cut_unmarked_clock(rest, expected.language)
    _check_rest(_CONNECTOR.sub("", rest), bare)
    at = resolve(clock, day_parts)
    if clock.hour == 24 or (at.hour < 6 and any(0 in hours for hours in day_parts)):
        raise Unreadable(ambiguous=True)  # midnight and "Friday night at 1" may lie on the day after
    return in_zone(datetime.combine(day, at), expected)


def parse_iso_datetime(text: str) -> datetime | None:
    if not _ISO_DATETIME.fullmatch(text):
        return None
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        raise Unreadable from None


def in_zone(moment: datetime, expected: Expected) -> datetime:
    """The moment in the bot's time zone, which is also where one without a zone is taken to be."""
    zone = expected.now.tzinfo
    try:
        if moment.utcoffset() is not None:
            return moment.astimezone(zone)
        early, late = (moment.replace(tzinfo=zone, fold=fold) for fold in (0, 1))
        earlier, later = early.astimezone(UTC), late.astimezone(UTC)
    except (ValueError, OverflowError):
        raise Unreadable from None
    if earlier != later:  # the clocks change: the time comes twice, or is skipped
        raise Unreadable(ambiguous=earlier < later)
    return early


def _prepare(text: str, expected: Expected, bare: bool) -> str:
    text = cardinals_to_digits(ordinals_to_digits(fold_answer(text), expected.language), expected.language)
    if _DURATION.search(text):
        raise Unreadable
    return text if bare else _ASIDE.sub("for us", _HEADCOUNT.sub("people", text))


def _without_date(text: str, expected: Expected) -> str:
    try:
        return cut_date(text, expected)[1]
    except Unreadable:
        return text  # what is left of an unclear date is judged like any other word


def _check_rest(rest: str, bare: bool) -> None:
    check_no_number_left(rest)
    check_context(rest, bare=bare, qualifiers=CALENDAR_QUALIFIERS)
    if _OPEN_END.search(rest):
        raise Unreadable
