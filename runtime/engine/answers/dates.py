"""Finds the one calendar date in folded text whose number words are digits."""

import re
from collections.abc import Callable
from datetime import date

from runtime.engine.answers.calendar_words import MONTH, MONTHS, NO_NOUN, SHORT_WEEKDAYS, WEEKDAY, WEEKDAYS
from runtime.engine.answers.expected import Expected, Unreadable, only
from runtime.engine.answers.holidays import HOLIDAY
from runtime.engine.answers.month_days import MONTH_DAYS
from runtime.engine.answers.relative_dates import RELATIVE_DATES, add_months, cut_offset, weekday_date
from runtime.engine.answers.spelling import CUT
from runtime.engine.words import letter_words

Rule = tuple[re.Pattern[str], Callable[[re.Match[str], Expected], date]]

_START = r"(?<!\w)(?<!\d[.,:/])"
_END = r"(?!\w|[.,:/]\d)"
_SUFFIX = r"(?:st|nd|rd|th|te[nr]?)"
_DAY = r"(?P<day>\d{1,2})"
_MONTH = rf"(?P<month>{MONTH})"
_YEAR = (
    r"(?:\.? ?[,/-]? ?(?:of |in )?(?P<year>(?:1[89]|2\d)\d\d|(?:19|20) (?:\d\d|(?:0|oh) \d)"
    rf"|(?:(?<=of )|')\d\d{NO_NOUN}|(?:this|next|diese[sn]|naechste[sn]) (?:year|jahr(?:es)?)))?"
)
_REFERENCE = re.compile(r"#|\b(?:order|number|no|id|code|ref|reference|phone|ticket|booking|invoice|nr)\b|nummer")
_WEEKDAY = re.compile(
    rf"\b(?:(?P<which>this coming|this|next|coming|diese[nr]|naechste[nr]|kommende[nr]) )?(?P<weekday>{WEEKDAY})"
)
_SHORT_WEEKDAY = re.compile(rf"\b({'|'.join(SHORT_WEEKDAYS)})\.?,? (?:the |den |der )?(?={CUT})")
_RATE = re.compile(r"\b(?:days?|nights?|hours?|people) a (?:day|week|month|year)\b")
_VERB_MAY = re.compile(r"\b(?:i|we|you|he|she|they|it) may\b|\d may (?!\d|at\b|please\b|is\b|works\b|or\b)\w")
_LEFTOVER_DATE = re.compile(r"\b(?:in|of) may\b|\b(?:good|holy|palm|ash|whit|shrove|maundy|cyber) " + WEEKDAY)


def cut_date(text: str, expected: Expected) -> tuple[date | None, str]:
    """The date, if there is one, and the text without it."""
    if _VERB_MAY.search(text) or _RATE.search(text):
        raise Unreadable
    if (
        expected.language == "en"
        and len(said := letter_words(text)) == 1
        and len(said[0]) == 3
        and said[0] in SHORT_WEEKDAYS
    ):
        name = next(name for name, number in WEEKDAYS.items() if number == SHORT_WEEKDAYS[said[0]])
        text = text.replace(said[0], name)
    found: list[date] = []
    for pattern, build in _RULES:
        if matches := list(pattern.finditer(text)):
            found += [_existing(build, match, expected) for match in matches]
            text = pattern.sub(CUT, text)
    named = [(WEEKDAYS[match["weekday"]], match["which"]) for match in _WEEKDAY.finditer(text)]
    if found:
        named += [(SHORT_WEEKDAYS[name], None) for name in _SHORT_WEEKDAY.findall(text)]
        only([day.weekday() for day in found] + [weekday for weekday, _ in named])
        text = _SHORT_WEEKDAY.sub(CUT, text)
    else:
        found = [weekday_date(weekday, which, expected.now.date()) for weekday, which in named]
    if _LEFTOVER_DATE.search(text):
        raise Unreadable
    text = _WEEKDAY.sub(CUT, text)
    return cut_offset(only(found), text) if found else (None, text)


def _existing(build: Callable[[re.Match[str], Expected], date], match: re.Match[str], expected: Expected) -> date:
    try:
        return build(match, expected)
    except (ValueError, OverflowError):
        raise Unreadable from None


def _in_order(match: re.Match[str], expected: Expected) -> date:
    month = MONTHS.get(match["month"]) or int(match["month"])
    return _date(match["year"], month, int(match["day"]), expected.now.date())


def _compact(match: re.Match[str], expected: Expected) -> date:
    if _REFERENCE.search(match.string):
        raise Unreadable
    return _in_order(match, expected)


def _next_in_order(match: re.Match[str], expected: Expected) -> date:
    day = _in_order(match, expected)
    if day.year == expected.now.year:
        raise Unreadable(ambiguous=True)  # like "next Friday": this year's, or the one after
    return day


def _numeric(match: re.Match[str], expected: Expected) -> date:
    day, month = int(match["first"]), int(match["second"])
    if expected.language == "en" and day != month and day <= 12:
        if 0 < month <= 12 and day:
            raise Unreadable(ambiguous=True)
        day, month = month, day
    return _date(match.groupdict().get("year"), month, day, expected.now.date())


def _day_and_month(match: re.Match[str], expected: Expected) -> date:
    if expected.language == "en" and match["mark"] == "." and not match[0].endswith("."):
        raise Unreadable  # a decimal number or a time
    return _numeric(match, expected)


def _day_of_named_month(match: re.Match[str], expected: Expected) -> date:
    first = expected.now.date().replace(day=1)
    return add_months(first, int(match["which"] in ("next", "naechsten"))).replace(day=int(match["day"]))


def _day_alone(match: re.Match[str], expected: Expected) -> date:
    today, day = expected.now.date(), int(match["day"])
    # A day that the coming month lacks is refused rather than moved a further month on.
    return add_months(today.replace(day=1), int(day < today.day)).replace(day=day)


def _date(year: str | None, month: int, day: int, today: date) -> date:
    if year and year[0].isalpha():
        return date(today.year + year.startswith("n"), month, day)  # "next" or "naechstes"
    if year:
        return date(_full_year(re.sub("[ ']", "", year.replace("oh", "0")), today), month, day)
    for candidate in range(today.year, today.year + 9):  # leap days are at most eight years apart
        try:
            if (found := date(candidate, month, day)) >= today:
                return found
        except ValueError:
            continue
    raise Unreadable


def _full_year(digits: str, today: date) -> int:
    """Two digits are a year soon to come or one in a lifetime's past; in between, they could be either."""
    if len(digits) == 4:
        return int(digits)
    ahead = (int(digits) - today.year) % 100
    if 10 < ahead <= 25:
        raise Unreadable(ambiguous=True)
    return today.year + ahead - (100 if ahead > 10 else 0)


def _rule(pattern: str, build: Callable[[re.Match[str], Expected], date]) -> Rule:
    return re.compile(_START + pattern), build


# Longer spellings come first, since each rule cuts out what it has read.
_RULES: tuple[Rule, ...] = (
    HOLIDAY,
    *MONTH_DAYS,
    _rule(rf"(?<![+-])(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d){_END}", _compact),
    _rule(rf"(?P<year>(?:19|20)\d\d),? {_MONTH}\.? {_DAY}{_SUFFIX}?{_END}", _in_order),
    _rule(rf"{_MONTH}(?P<mark>[-/]){_DAY}(?P=mark)(?P<year>\d{{4}}|\d\d){_END}", _in_order),
    _rule(rf"(?:the )?next {_DAY}{_SUFFIX}? (?:of )?{_MONTH}{_YEAR}{_END}", _next_in_order),
    _rule(rf"(?:the )?next {_MONTH} (?:the )?{_DAY}{_SUFFIX}?{_YEAR}{_END}", _next_in_order),
    _rule(rf"(?P<year>\d{{4}})(?P<mark>[-/.])(?P<month>\d\d?|{MONTH})(?P=mark){_DAY}{_END}", _in_order),
    _rule(rf"{_DAY}(?P<mark>[-/]){_MONTH}(?P=mark)(?P<year>\d{{4}}|\d\d){_END}", _in_order),
    _rule(rf"(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<second>\d\d?)(?P=mark)(?P<year> ?\d{{4}}|\d\d){_END}", _numeric),
    _rule(rf"(?:the )?{_DAY}{_SUFFIX}?(?:[./-]? ?| (?:day )?of ){_MONTH}{_YEAR}{_END}", _in_order),
    _rule(rf"{_MONTH}[.,/-]? ?(?:the )?{_DAY}{_SUFFIX}?{_YEAR}{_END}", _in_order),
    _rule(rf"(?<=\bon )(?P<first>\d\d?)\.(?P<second>\d\d?){_END}{NO_NOUN}", _numeric),
    _rule(rf"(?P<first>\d\d?)(?P<mark>[/.]|\. (?=\d\d?\.))(?P<second>\d\d?){_END}(?:\.|{NO_NOUN})", _day_and_month),
    _rule(
        rf"(?:the )?{_DAY}(?:{_SUFFIX}|\.|(?= of)) (?:of |des )?"
        r"(?P<which>this|next|diese[ns]|naechsten) (?:month|monats?)\b",
        _day_of_named_month,
    ),
    _rule(rf"(?P<which>this|next) month,? (?:on )?(?:the )?{_DAY}{_SUFFIX}{NO_NOUN}", _day_of_named_month),
    *RELATIVE_DATES,
    _rule(rf"(?:(?<=\bon )(?:the )?|(?<=day )the )(?!1\b){_DAY}(?=[.!]*$| at {CUT})", _day_alone),
    _rule(rf"(?:the |(?<=\bon )|(?<=day )|(?<=\bam )|(?<=\bde[nrm] )){_DAY}{_SUFFIX}{NO_NOUN}", _day_alone),
    _rule(rf"(?:(?<=\bam )|(?<=\bde[nrm] )){_DAY}\.{NO_NOUN}", _day_alone),
    _rule(rf"^{_DAY}{_SUFFIX}(?=[.!]*$| at {CUT})", _day_alone),
)
