"""Dates that count from today: "tomorrow", "in 3 days", "Friday next week"."""

import re
from datetime import date, timedelta

from runtime.engine.answers.calendar_words import WEEKDAY, WEEKDAYS
from runtime.engine.answers.expected import Expected, Unreadable

_NAMED_DAYS = {"today": 0, "tomorrow": 1, "tmrw": 1, "yesterday": -1}
_NAMED_DAYS |= {"day after tomorrow": 2, "day after tmrw": 2, "day before yesterday": -2}
_NAMED_DAYS |= {"heute": 0, "morgen": 1, "uebermorgen": 2, "gestern": -1, "vorgestern": -2}
_DAYS_IN = {"day": 1, "tag": 1, "week": 7, "woche": 7, "fortnight": 14}
_MONTHS_IN = {"month": 1, "monat": 1, "year": 12, "jahr": 12}
_WEEKS_AHEAD = {"this": 0, "next": 1, "last": -1, "diese": 0, "naechste": 1, "kommende": 1, "uebernaechste": 2}
_WEEKS_AHEAD |= {"letzte": -1}

_SPAN = rf"(?P<count>\d{{1,4}}|a|eine[mr]) (?P<unit>{'|'.join(_DAYS_IN | _MONTHS_IN)})(?:s|n|en)?\b"
_WEEK = rf"(?P<week>{'|'.join(_WEEKS_AHEAD)})[nr]? (?:week|woche)\b"
_WEEKDAY = rf"(?P<weekday>{WEEKDAY})"


def add_months(day: date, months: int) -> date:
    """Raises ValueError where the month has no such day."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return day.replace(year=year, month=month + 1)


def weekday_date(weekday: int, which: str | None, today: date) -> date:
    """The day meant by a weekday's name, after `which` ("this", "next", ...) or alone."""
    ahead = (weekday - today.weekday()) % 7
    if which is None:
        if ahead == 0:
            raise Unreadable(ambiguous=True)  # today, or in a week
    elif which.startswith(("next", "naechste")) and weekday > today.weekday():
        raise Unreadable(ambiguous=True)  # some mean the one in this week, some the one after
    elif which not in ("this", "diesen", "dieser"):
        ahead = ahead or 7
    return today + timedelta(days=ahead)


def _named_day(match: re.Match[str], expected: Expected) -> date:
    return expected.now.date() + timedelta(days=_NAMED_DAYS[match["name"]])


def _shift(match: re.Match[str], expected: Expected, direction: int) -> date:
    start = expected.now.date() + timedelta(days=_NAMED_DAYS.get(match.groupdict().get("name", ""), 0))
    count = direction * (int(match["count"]) if match["count"].isdecimal() else 1)
    if match["unit"] in _DAYS_IN:
        return start + timedelta(days=count * _DAYS_IN[match["unit"]])
    return add_months(start, count * _MONTHS_IN[match["unit"]])


def _ahead(match: re.Match[str], expected: Expected) -> date:
    return _shift(match, expected, 1)


def _back(match: re.Match[str], expected: Expected) -> date:
    return _shift(match, expected, -1)


def _day_of_week(match: re.Match[str], expected: Expected) -> date:
    today = expected.now.date()
    if expected.language == "en" and 6 in (today.weekday(), WEEKDAYS[match["weekday"]]):
        raise Unreadable(ambiguous=True)  # Sunday opens the week in some countries and ends it in others
    return today + timedelta(weeks=_WEEKS_AHEAD[match["week"]], days=WEEKDAYS[match["weekday"]] - today.weekday())


RELATIVE_DATES = (
    (re.compile(rf"\b(?:in )?{_SPAN} (?:from|after) (?P<name>now|today|tomorrow|tmrw|yesterday)\b"), _ahead),
    (re.compile(rf"\b(?:heute )?in {_SPAN}(?:'?s?'? time\b)?"), _ahead),
    (re.compile(rf"\b{_SPAN} ago\b"), _back),
    (re.compile(rf"\bvor {_SPAN}"), _back),
    (re.compile(rf"\b{_WEEKDAY},? (?:of |in der |der )?{_WEEK}"), _day_of_week),
    (re.compile(rf"\b{_WEEK},? (?:on |am )?{_WEEKDAY}"), _day_of_week),
    (re.compile(rf"\b(?:the )?(?P<name>{'|'.join(_NAMED_DAYS)})\b(?!')"), _named_day),
)
