"""Days named by their place in a month: "the first Monday of May", "the end of the month"."""

import re
from calendar import monthrange
from collections.abc import Callable
from datetime import date, timedelta

from runtime.engine.answers.calendar_words import MONTH, MONTHS, WEEKDAY, WEEKDAYS
from runtime.engine.answers.expected import Expected
from runtime.engine.answers.relative_dates import YEAR_AFTER, add_months, in_named_year

_OF = r"(?:of|in|im|des|vom)"
_THIS_OR_NEXT = r"(?P<which>the|this|next|diese[mns]|naechsten|kommenden)"
_WHICH_MONTH = rf"(?:(?P<month>{MONTH}){YEAR_AFTER}|(?:the (?=next))?(?:{_THIS_OR_NEXT} )?(?:month|monats?)\b)"


def nth_weekday(year: int, month: int, weekday: int, nth: int) -> date:
    """The last one for an `nth` of -1. Raises ValueError where the month has too few."""
    if nth == -1:
        last = _last_day(year, month)
        return last - timedelta(days=(last.weekday() - weekday) % 7)
    return date(year, month, 1 + (weekday - date(year, month, 1).weekday()) % 7 + 7 * (nth - 1))


def _last_day(year: int, month: int) -> date:
    return date(year, month, monthrange(year, month)[1])


def _in_month(match: re.Match[str], today: date, day_of: Callable[[int, int], date]) -> date:
    if name := match.groupdict().get("month"):
        return in_named_year(match, today, lambda year: day_of(year, MONTHS[name]))
    first = add_months(today.replace(day=1), int(match["which"] in ("next", "naechsten", "kommenden")))
    day = day_of(first.year, first.month)
    if day < today and match["which"] in (None, "the"):
        raise ValueError("this month's has passed, and the next was not named")
    return day


def _weekday_of_month(match: re.Match[str], expected: Expected) -> date:
    weekday, nth = WEEKDAYS[match["weekday"]], int(match["nth"] or -1)
    return _in_month(match, expected.now.date(), lambda year, month: nth_weekday(year, month, weekday, nth))


def _end_of_month(match: re.Match[str], expected: Expected) -> date:
    return _in_month(match, expected.now.date(), _last_day)


MONTH_DAYS = (
    (
        re.compile(
            rf"\b(?:the )?(?:(?P<nth>[1-5])(?:st|nd|rd|th|\.)|last|letzte[nr]?) (?P<weekday>{WEEKDAY}) "
            rf"(?:{_OF} |(?=diese|naechsten)){_WHICH_MONTH}"
        ),
        _weekday_of_month,
    ),
    (re.compile(rf"\b(?:the )?(?:last day|letzte[nr]? tag) {_OF} {_WHICH_MONTH}"), _end_of_month),
    # "The end of May" is left out, since it mostly means the last week or so.
    (
        re.compile(rf"\b(?:(?:the )?end of|ende(?: des)?) (?:{_THIS_OR_NEXT} )?(?:month|monats?)\b|\bmonatsende\b"),
        _end_of_month,
    ),
)
