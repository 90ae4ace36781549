"""Dates that count from today: "tomorrow", "in 3 days", "Friday next week"."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from runtime.engine.answers.calendar_words import WEEKDAY, WEEKDAYS
from runtime.engine.answers.expected import Expected, Unreadable
from runtime.engine.answers.spelling import CUT, cut, vocabulary
from runtime.engine.words import letter_words

_NAMED_DAYS = {
    "today": 0,
    "tomorrow": 1,
    "tmrw": 1,
    "tmr": 1,
    "tomorow": 1,
    "tommorow": 1,
    "tommorrow": 1,
    "yesterday": -1,
}
_NAMED_DAYS |= {"day after tomorrow": 2, "day after tmrw": 2, "day before yesterday": -2}
_NAMED_DAYS |= {"heute": 0, "morgen": 1, "uebermorgen": 2, "gestern": -1, "vorgestern": -2}
_DAYS_IN = {"day": 1, "tag": 1, "tg": 1, "week": 7, "woche": 7, "fortnight": 14}
_MONTHS_IN = {"month": 1, "monat": 1, "year": 12, "jahr": 12}
_WEEKS_AHEAD = {"this": 0, "next": 1, "last": -1, "diese": 0, "naechste": 1, "kommende": 1, "uebernaechste": 2}
_WEEKS_AHEAD |= {"letzte": -1, "vorige": -1, "vergangene": -1}

_COUNT = r"\d{1,4}|a couple(?: of)?|a|eine[mnr]?|ein"
_WORKING_DAY = "business day|working day|work ?day|arbeitstag"
_UNIT = "|".join((_WORKING_DAY, *_DAYS_IN, *_MONTHS_IN))
_TERM = re.compile(rf"({_COUNT}) ({_UNIT})")
_ONE_SPAN = rf"(?:{_COUNT}) (?:{_UNIT})(?:s|n|en|e)?\b"
_SPAN = rf"(?<![\d][.,/-])(?P<span>{_ONE_SPAN}(?:,? (?:and |und |(?=\d)){_ONE_SPAN}){{0,3}})"
_OFFSET = re.compile(
    rf"\b(?:in )?(?:{_SPAN}|(?:the|am) (?:day|tag)) (?P<way>from|after|before|nach|vor) (?:dem |the )?{CUT}"
)
# After these, "3 days from Monday" is how long something lasts.
BEFORE_A_STAY = vocabulary("for stay staying book need want rent room car")
YEAR_AFTER = (
    r"(?:,? (?:of |in |im )?(?:(?P<year>(?:19|20)\d\d)"
    r"|(?P<which_year>this|next|last|diese[sn]|naechste[sn]|letzte[sn]) (?:year|jahr(?:es)?))\b)?"
)
_WEEK = rf"(?P<week>{'|'.join(_WEEKS_AHEAD)})[nr]? (?:week|woche)\b"
_WEEKDAY = rf"(?P<weekday>{WEEKDAY})"


def add_months(day: date, months: int) -> date:
    """Raises ValueError where the month has no such day."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return day.replace(year=year, month=month + 1)


def in_named_year(match: re.Match[str], today: date, in_year: Callable[[int], date]) -> date:
    """The day in the year that YEAR_AFTER has matched, or else its next occurrence."""
    if match["year"]:
        return in_year(int(match["year"]))
    if which := match["which_year"]:
        return in_year(today.year + which.startswith(("next", "naechste")) - which.startswith(("last", "letzte")))
    day = in_year(today.year)
    return day if day >= today else in_year(today.year + 1)


def cut_offset(anchor: date, text: str) -> tuple[date, str]:
    """Applies the "two weeks from" or "the day before" that stands before the place where `anchor` was cut out."""
    match = _OFFSET.search(text)
    if match is None:
        return anchor, text
    if match["way"] == "from" and not BEFORE_A_STAY.isdisjoint(letter_words(text[: match.start()])[-1:]):
        raise Unreadable(ambiguous=True)  # "for 3 days from Monday" may begin on Monday
    direction = -1 if match["way"] in ("before", "vor") else 1
    try:
        return _shift(anchor, match["span"] or "1 day", direction), cut(match)
    except (ValueError, OverflowError):
        raise Unreadable from None


def weekday_date(weekday: int, which: str | None, today: date) -> date:
    """The day meant by a weekday's name, after `which` ("this", "next", ...) or alone."""
    ahead = (weekday - today.weekday()) % 7
    if which is None:
        if ahead == 0:
            raise Unreadable(ambiguous=True)  # today, or in a week
    elif which.startswith(("next", "naechste")):
        in_this_week = weekday - today.weekday()
        # Some mean the one in this week, some the one after. Nobody calls tomorrow that, unless a week begins with it.
        if in_this_week > 1 or in_this_week == -6:
            raise Unreadable(ambiguous=True)
        ahead = in_this_week + 7
    elif which not in ("this", "diesen", "dieser"):
        ahead = ahead or 7
    return today + timedelta(days=ahead)


def _named_day(match: re.Match[str], expected: Expected) -> date:
    return expected.now.date() + timedelta(days=_NAMED_DAYS[match["name"]])


def _shift(day: date, span: str, direction: int) -> date:
    for digits, unit in _TERM.findall(span):
        count = int(digits) if digits.isdecimal() else 2 if "couple" in digits else 1
        if unit in _DAYS_IN:
            day += timedelta(days=direction * count * _DAYS_IN[unit])
        elif unit in _MONTHS_IN:
            day = add_months(day, direction * count * _MONTHS_IN[unit])
        else:
            day = _add_working_days(day, count, direction)
    return day


def _add_working_days(day: date, count: int, direction: int) -> date:
    """Monday to Friday. Public holidays count too, since the place is not known."""
    weeks = max(count - 1, 0) // 5
    day += timedelta(weeks=direction * weeks)
    for _ in range(count - 5 * weeks):
        day += timedelta(days=direction)
        while day.weekday() > 4:
            day += timedelta(days=direction)
    return day


def _ahead(match: re.Match[str], expected: Expected) -> date:
    start = _NAMED_DAYS.get(match.groupdict().get("name") or "", 0)
    return _shift(expected.now.date() + timedelta(days=start), match["span"], 1)


def _back(match: re.Match[str], expected: Expected) -> date:
    return _shift(expected.now.date(), match["span"], -1)


def _day_of_week(match: re.Match[str], expected: Expected) -> date:
    today = expected.now.date()
    if expected.language == "en" and 6 in (today.weekday(), WEEKDAYS[match["weekday"]]):
        raise Unreadable(ambiguous=True)  # Sunday opens the week in some countries and ends it in others
    return today + timedelta(weeks=_WEEKS_AHEAD[match["week"]], days=WEEKDAYS[match["weekday"]] - today.weekday())


RELATIVE_DATES = (
    (re.compile(rf"\b(?:in )?{_SPAN} (?:from (?:now|today)|hence)\b"), _ahead),
    (
        re.compile(
            rf"\b(?:(?P<name>heute|morgen|today|tomorrow) )?in {_SPAN}"
            r"(?!,? (?:and |und )?\d+ [dwmyt]| (?:from|after|before|nach|vor)\b)(?:'?s?'? time\b)?"
        ),
        _ahead,
    ),
    (re.compile(rf"\b{_SPAN} ago\b"), _back),
    (re.compile(rf"\bvor {_SPAN}"), _back),
    (re.compile(rf"\b{_WEEKDAY},? (?:of |in |in der |der )?{_WEEK}"), _day_of_week),
    (re.compile(rf"\b{_WEEK},? (?:on |am )?{_WEEKDAY}"), _day_of_week),
    (re.compile(rf"\b(?:the )?(?P<name>{'|'.join(_NAMED_DAYS)})\b(?!')"), _named_day),
)
