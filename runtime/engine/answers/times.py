"""Finds a clock time in folded text whose number words are digits, and decides its half of the day."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import time

from runtime.bot.model import Language
from runtime.engine.answers.calendar_words import MONTH, WEEKDAY
from runtime.engine.answers.context import only_fillers
from runtime.engine.answers.day_parts import Hours
from runtime.engine.answers.expected import Unreadable, only
from runtime.engine.answers.spelling import cut, vocabulary
from runtime.engine.words import letter_words

_HALF_DAY = 12 * 60
_PART_MINUTES = {"quarter": 15, "viertel": 15, "half": 30, "half an hour": 30, "3 quarters": 45}
_START = r"(?<!\w)(?<!\d[.,:/])"
_END = r"(?!\w|[.,:/]\d)"
_HOUR = r"(?P<hour>\d{1,2})"
_MERIDIEM = r"(?P<meridiem>[ap])(?: ?\. ?| )?m\b\.?"
_MARKER = rf"(?: ?(?P<marker>uhr|o'? ?clock|h|hrs)\b)?(?: ?{_MERIDIEM})?"
_MINUTES = r"(?P<count>\d{1,2})(?P<unit> min(?:ute[sn]?|s)?)?"
_CLAUSE_END = rf"(?= ?(?:[^\w ]|$)| (?:on|am|please|bitte|or|oder|today|tomorrow|heute|morgen|{WEEKDAY})\b)"
_NAMED = re.compile(r"\b(?:12(?::00| uhr| o'? ?clock)? )?(?:(?P<noon>noon|midday|mittag)|midnight|mitternacht)\b")
_SPOKEN = [
    re.compile(rf"{_START}{before} {_HOUR}{_MARKER}{_END}")
    for before in (
        rf"(?:(?:a )?(?P<part>{'|'.join(_PART_MINUTES)})|{_MINUTES}) "
        r"(?P<way>past|after|nach|to|till?|vor)(?P<halb> halb)?",
        r"(?P<part>halb|dreiviertel)",
    )
]
_WRITTEN = [
    re.compile(_START + pattern)
    for pattern in (
        rf"{_HOUR}:(?P<minute>\d\d)(?::(?P<second>\d\d))?{_MARKER}{_END}",
        rf"{_HOUR}(?P<marker> ?uhr |h)(?P<minute>\d\d?)(?!\w|[.,:/]\d|\. \w| {MONTH})",
        rf"(?<!-)(?P<hour>0?\d|1[0-2])(?:[. ]| oh (?=\d\D))(?P<minute>\d\d|(?<=oh )\d) ?{_MERIDIEM}",
        rf"(?P<hour>\d{{1,2}}?)(?:\.?(?P<minute>\d\d))?(?= ?(?:uhr|o'? ?clock|h|hrs|[ap](?: ?\. ?| )?m)\b){_MARKER}",
        rf"(?:(?<=\bat )|(?<=\bum )|(?<=\bgegen )){_HOUR}(?:[. ](?P<minute>\d\d))?{_END}{_CLAUSE_END}",
        rf"(?<!\bon ){_HOUR}\.(?P<minute>00|1[3-9]|[2-5]\d){_END}{_CLAUSE_END}",  # no month has such a number
    )
]
_UNMARKED = re.compile(rf"{_START}(?<!-){_HOUR}(?:[. ](?P<minute>\d\d))?{_END}")
_COUNTS = vocabulary("for am are have need number fuer bin sind habe haben brauche brauchen nummer")
_DAY_BEFORE_HOUR = re.compile(rf"(?<!\d )(?<!\. )(?<!of )\b({MONTH}\.? \d\d?) (?=\d\d?\b)")
_GERMAN_AM = re.compile(r"(?<=[\dr] )am\b")


@dataclass(frozen=True, slots=True)
class Clock:
    """A time as it was said, before the half of the day is known."""

    hour: int
    minutes: int = 0  # negative for "quarter to"
    second: int = 0
    meridiem: str | None = None
    is_24_hour: bool = False


def cut_clock(text: str, language: Language) -> tuple[Clock | None, str]:
    """The first thing that can only be a time, if there is one, and the text without it."""
    text = _DAY_BEFORE_HOUR.sub(r"\1, ", text)  # "April 3 10 pm" is not ten past three
    if language == "de":
        text = _GERMAN_AM.sub(", am", re.sub(r"\bein uhr\b", "1 uhr", text))  # "um 7 am Freitag" is not 7 a.m.
    if match := _NAMED.search(text):
        return Clock(12 if match["noon"] else 24, is_24_hour=True), cut(match)
    for pattern in _SPOKEN:
        if match := pattern.search(text):
            return _spoken(match), cut(match)
    for pattern in _WRITTEN:
        if match := pattern.search(text):
            return _written(match, language), cut(match)
    return None, text


def cut_unmarked_clock(text: str, language: Language) -> tuple[Clock, str]:
    """Reads "19" or "19.30" as a time, provided that no word suggests that it counts something."""
    match = _UNMARKED.search(text)
    if match is None:
        raise Unreadable
    rest = cut(match)
    if not only_fillers(re.sub(r"\b(?:around|about)\b", "", rest)) or _COUNTS.intersection(letter_words(rest)):
        raise Unreadable(ambiguous=any(map(str.isdecimal, rest)))
    return _written(match, language), rest


def resolve(clock: Clock, day_parts: Sequence[Hours]) -> time:
    """The one time of day that fits both the clock and every part of the day that was named."""
    minutes = clock.hour * 60 + clock.minutes
    if clock.hour > 24 or clock.second > 59 or (minutes, clock.second) > (2 * _HALF_DAY, 0):
        raise Unreadable
    if clock.meridiem:
        readings = [_with_meridiem(clock)]
    elif not 1 <= clock.hour <= 12 or (clock.is_24_hour and not day_parts):
        readings = [minutes]
    else:
        readings = [minutes, minutes + _HALF_DAY]
    times = [time(reading // 60 % 24, reading % 60, clock.second) for reading in readings]
    return only(found for found in times if all(found.hour in hours for hours in day_parts))


def _with_meridiem(clock: Clock) -> int:
    afternoon = clock.meridiem == "p"
    if clock.hour > (23 if afternoon else 12) or (afternoon and clock.hour == 0):
        raise Unreadable
    if clock.hour == 12 and clock.minutes < 0:
        raise Unreadable(ambiguous=True)  # the "pm" of "quarter to 12 pm" may belong to the hour or to the whole
    return clock.hour % 12 * 60 + clock.minutes + afternoon * _HALF_DAY


def _written(match: re.Match[str], language: Language) -> Clock:
    parts = match.groupdict()
    hour, minute = int(parts["hour"]), int(parts["minute"] or 0)
    if minute > 59:
        raise Unreadable
    # Written German uses the 24-hour clock, but "3 Uhr" is still mostly said of the afternoon.
    german = language == "de" and hour > 6 and bool(parts["minute"] or parts.get("marker"))
    is_24_hour = german or parts["hour"].startswith("0") or bool(parts.get("second"))
    return Clock(hour, minute, int(parts.get("second") or 0), parts.get("meridiem"), is_24_hour)


def _spoken(match: re.Match[str]) -> Clock:
    parts = match.groupdict()
    count, way = parts.get("count"), parts.get("way")
    way = "to" if way in ("til", "till") else way
    minutes = int(count) if count else (_PART_MINUTES | {"halb": 30, "dreiviertel": 15})[parts["part"]]
    if way == "to" and count and not parts["unit"] and minutes not in (20, 25):
        raise Unreadable(ambiguous=True)  # "5 to 7 pm" may be a range
    if minutes > (59 if way == "past" else 30) or (way == "to" and minutes == 20 < int(parts["hour"])):
        raise Unreadable
    if way in (None, "to", "vor"):
        minutes = -minutes
    return Clock(int(parts["hour"]), minutes - (30 if parts.get("halb") else 0), meridiem=parts["meridiem"])
