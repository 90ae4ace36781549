"""Times: a moment with the grain in which it was said, or an interval."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta

from runtime.engine.answers.calendar_words import CALENDAR_QUALIFIERS, MONTH, MONTHS, WEEKDAY, WEEKDAYS
from runtime.engine.answers.dates import cut_date
from runtime.engine.answers.day_parts import Hours, cut_day_parts
from runtime.engine.answers.dimensions.amounts import UNITS, is_number_word
from runtime.engine.answers.dimensions.scanning import Json, Reading, longest_phrases
from runtime.engine.answers.expected import Expected, Unreadable
from runtime.engine.answers.moments import parse_iso_datetime
from runtime.engine.answers.number_words import cardinals_to_digits, ordinals_to_digits
from runtime.engine.answers.spelling import CUT, fold, fold_answer, vocabulary
from runtime.engine.answers.times import Clock, cut_clock, resolve

_WORD = re.compile(r"[ap]\.m\.|\w+(?:[-:./'’+]\w+)*(?:(?<=\d\.\d)\.|(?<=\d\.\d\d)\.)?", re.I)
_WORDS = (
    CALENDAR_QUALIFIERS
    | MONTHS.keys()
    | WEEKDAYS.keys()
    | UNITS.keys()
    | vocabulary("""
    a an the of on at in to from and between until till after before this coming right now today tomorrow tmrw tonight
    yesterday morning afternoon evening night midday am pm a.m. p.m. o'clock oclock couple few new year's years end
    um im den der dem von bis ab nach vor zwischen und ein eine einer einem diese diesen dieser dieses jetzt heute
    morgen uebermorgen gestern vorgestern uhr frueh morgens vormittag mittag mittags nachmittag nachmittags abend abends
    nacht nachts heiligabend silvester
    """)
)
_DIRECTIONS = {"this": 0, "diese": 0, "next": 1, "coming": 1, "naechste": 1, "kommende": 1}
_DIRECTIONS |= dict.fromkeys(("last", "past", "previous", "letzte", "vorige", "vergangene"), -1)
_WHICH = rf"(?P<which>{'|'.join(_DIRECTIONS)})[nrs]?"
_UNIT = rf"(?P<unit>{'|'.join(UNITS)})"
_COUNTS = {"few": 3, "a few": 3, "couple of": 2, "a couple of": 2}
_COUNT = rf"(?P<count>\d{{1,4}}|an?|eine[mr]|{'|'.join(_COUNTS)})"
_LEAD = r"(?:(?:on|in|am|im) )?(?:(?:the|de[nrm]) )?"
_ONE_UNIT = re.compile(rf"{_LEAD}{_WHICH} {_UNIT}")
_SEVERAL_UNITS = re.compile(rf"{_LEAD}{_WHICH} {_COUNT} {_UNIT}")
_SHIFTS = (
    (re.compile(rf"in {_COUNT} {_UNIT}"), 1),
    (re.compile(rf"{_COUNT} {_UNIT} from now"), 1),
    (re.compile(rf"{_COUNT} {_UNIT} ago"), -1),
    (re.compile(rf"vor {_COUNT} {_UNIT}"), -1),
)
_WEEKEND = re.compile(rf"{_LEAD}(?:{_WHICH} )?(?:weekend|wochenende)")
_MONTH = re.compile(rf"(?!(?:may|mar|march|jan)$){_LEAD}(?:{_WHICH} )?(?P<month>{MONTH})(?: (?P<year>[12]\d\d\d))?")
_YEAR = re.compile(r"(?:in|im jahr) ((?:19|20)\d\d)")
_WEEKDAY = re.compile(rf"\b(?:{_WHICH} )?(?P<weekday>{WEEKDAY})")
_MONTH_FIRST = re.compile(r"(?<![\d/])(0?[1-9]|1[0-2])/(\d\d?)(?:/(\d{4}|\d\d))?(?![\d/])")
_RANGE = re.compile(
    r"(?:(?:from|von) )?(.+?)(?: (?:to|until|till|bis) | ?- ?)(.+)|(?:between|zwischen) (.+?) [au]nd (.+)"
)
_OPEN_RANGE = re.compile(r"(?:(?P<since>since|after|seit|ab|nach)|before|until|till|bis) (?P<end>.+)")
_CONNECTORS = re.compile(rf"(?:(?:on|at|um|am|den)\b|[ ,.{CUT}])*{CUT}[ .]*")
_NO_TIME = re.compile(r"(?:the )?(?:first|second|third)|(?<=guten )morgen", re.I)
_DAY_PARTS = {1: (4, 12), 11: (12, 14), 12: (12, 19), 16: (18, 24), 19: (18, 24)}  # by the first of its possible hours
_DAYTIME = range(7, 19)


@dataclass(frozen=True, slots=True)
class _Moment:
    """On the bot's wall clock."""

    at: datetime
    grain: str

    def moved(self, steps: int) -> "_Moment":
        return _Moment(self.at + _length(self.grain) * steps, self.grain)


_Interval = tuple[_Moment | None, _Moment | None]


def times(text: str, expected: Expected) -> Iterator[Reading]:
    def belongs(word: str) -> bool:
        word = fold(word)
        return word in _WORDS or is_number_word(ordinals_to_digits(word, expected.language), expected.language)

    def read(phrase: str) -> tuple[object, Json]:
        try:
            if moment := parse_iso_datetime(phrase):
                return _as_json(_Moment(moment if moment.tzinfo else moment.replace(tzinfo=zone), "second"))
            folded = ordinals_to_digits(fold_answer(phrase), expected.language)
            return _as_json(_period(cardinals_to_digits(folded, expected.language), expected))
        except (ValueError, OverflowError):  # off the calendar
            raise Unreadable from None

    zone = expected.now.tzinfo
    for start, end, (value, details) in longest_phrases(text, _WORD, belongs, read, most_words=10):
        if not _NO_TIME.fullmatch(text, start, end):
            yield Reading(start, end, value, {"values": [details], **details})


def _as_json(period: _Moment | _Interval) -> tuple[object, Json]:
    def point(moment: _Moment) -> Json:
        return {"value": moment.at.isoformat(timespec="milliseconds"), "grain": moment.grain}

    if isinstance(period, _Moment):
        return point(period)["value"], point(period) | {"type": "value"}
    ends = {key: point(end) for key, end in zip(("from", "to"), period, strict=True) if end}
    return {key: ends.get(key, {}).get("value") for key in ("to", "from")}, ends | {"type": "interval"}


def _period(text: str, expected: Expected) -> _Moment | _Interval:
    with suppress(Unreadable):
        return _named_period(text, expected.now) or _day_and_clock(text, expected)
    if match := _OPEN_RANGE.fullmatch(text):
        end = _moment(match["end"], expected)
        if text.startswith(("since", "seit")) and end.at > expected.now:
            back = _length("week" if _WEEKDAY.search(text) else "year" if end.grain in ("day", "month") else "day")
            end = _Moment(end.at - back, end.grain)
        return (end, None) if match["since"] else (None, end)
    if match := _RANGE.fullmatch(text):
        first, last = filter(None, match.groups())
        if first.isdecimal() and (meridiem := re.search(r"(?:[ap]m|uhr)$", last)):
            first += f" {meridiem[0]}"
        start = _moment(first, expected)
        end = _moment(last, expected)
        if end.at <= start.at:  # "from Friday to Monday" counts on from Friday
            end = _moment(last, Expected(expected.type, expected.language, start.at))
        return start, end.moved(1)
    raise Unreadable


def _moment(text: str, expected: Expected) -> _Moment:
    if not isinstance(found := _named_period(text, expected.now) or _day_and_clock(text, expected), _Moment):
        raise Unreadable
    return found


def _named_period(text: str, now: datetime) -> _Moment | _Interval | None:
    if text in ("now", "right now", "jetzt"):
        return _current(now, "second")
    if match := _ONE_UNIT.fullmatch(text):
        return _current(now, UNITS[match["unit"]]).moved(_DIRECTIONS[match["which"]])
    if match := _SEVERAL_UNITS.fullmatch(text):
        this, count = _current(now, UNITS[match["unit"]]), _count(match)
        return (this.moved(-count), this) if _DIRECTIONS[match["which"]] < 0 else (this.moved(1), this.moved(count + 1))
    for pattern, direction in _SHIFTS:
        if match := pattern.fullmatch(text):
            unit = UNITS[match["unit"]]
            grain = {"second": "second", "minute": "second", "hour": "minute"}.get(unit, "day")
            return _current(now + _length(unit) * direction * _count(match), grain)
    if match := _WEEKEND.fullmatch(text):
        monday = _current(now, "week").moved(_DIRECTIONS[match["which"] or "this"]).at
        return _Moment(monday + timedelta(days=4, hours=18), "hour"), _Moment(monday + timedelta(days=7), "hour")
    if match := _MONTH.fullmatch(text):
        month, direction = MONTHS[match["month"]], _DIRECTIONS[match["which"] or "this"]
        year = now.year - (month >= now.month) if direction < 0 else now.year + (month < now.month + direction)
        return _Moment(datetime(int(match["year"] or year), month, 1, tzinfo=now.tzinfo), "month")
    if match := _YEAR.fullmatch(text):
        return _Moment(datetime(int(match[1]), 1, 1, tzinfo=now.tzinfo), "year")
    return None


def _day_and_clock(text: str, expected: Expected) -> _Moment | _Interval:
    now = expected.now
    parts, rest = cut_day_parts(text.replace("last night", "yesterday night"))
    clock, rest = cut_clock(rest, expected.language)
    day, rest = _cut_day(rest, expected)
    if not _CONNECTORS.fullmatch(rest) or not (day or clock or " " in text):  # "morning" alone is a greeting
        raise Unreadable
    midnight = datetime.combine(day or now.date(), time(), now.tzinfo)
    if clock:
        moments = [datetime.combine(midnight, at, now.tzinfo) for at in _times_of_day(clock, parts)]
        if day:
            at = next((moment for moment in moments if moment.hour in _DAYTIME), moments[0])
        else:
            at = min(moment if moment >= now else moment + timedelta(days=1) for moment in moments)
        return _Moment(at, "minute" if at.minute or ":" in text else "hour")
    if parts:
        start, end = (_Moment(midnight + timedelta(hours=hour), "hour") for hour in _DAY_PARTS[next(iter(parts[0]))])
        return start, end
    return _Moment(midnight, "day")


def _times_of_day(clock: Clock, parts: list[Hours]) -> list[time]:
    try:
        return [resolve(clock, parts)]
    except Unreadable:
        return [resolve(clock, [*parts, half]) for half in (range(12), range(12, 24))]


def _cut_day(text: str, expected: Expected) -> tuple[date | None, str]:
    if expected.language == "en":
        text = _MONTH_FIRST.sub(_with_month_name, text)
    weekday = _WEEKDAY.search(text)
    if not weekday or not _CONNECTORS.fullmatch(rest := text.replace(weekday[0], CUT)):
        return cut_date(text, expected)
    today, direction = expected.now.date(), _DIRECTIONS[weekday["which"] or "this"]
    ahead = WEEKDAYS[weekday["weekday"]] - today.weekday()
    if direction < 0:
        ahead = -(-ahead % 7 or 7)
    else:
        ahead = ahead + 7 if weekday["which"] in ("next", "naechste") else ahead % 7 or 7
    return today + timedelta(days=ahead), rest


def _with_month_name(match: re.Match[str]) -> str:
    name = next(name for name, number in MONTHS.items() if number == int(match[1]))
    return f"{name}/{match[2]}/{match[3]}" if match[3] else f"{name} {match[2]}"


def _count(match: re.Match[str]) -> int:
    return int(match["count"]) if match["count"].isdecimal() else _COUNTS.get(match["count"], 1)


def _length(grain: str) -> relativedelta:
    return relativedelta(months=3) if grain == "quarter" else relativedelta(**{f"{grain}s": 1})  # type: ignore[arg-type]


def _current(now: datetime, grain: str) -> _Moment:
    """The start of the second, the week or whatever else `now` lies in."""
    at = now.replace(microsecond=0)
    for finer, first in (("second", 0), ("minute", 0), ("hour", 0), ("day", 1), ("month", 1)):
        if finer == {"week": "day", "quarter": "month"}.get(grain, grain):
            break
        at = at.replace(**{finer: first})  # type: ignore[arg-type]
    if grain == "week":
        at -= timedelta(days=at.weekday())
    return _Moment(at.replace(month=at.month - (at.month - 1) % 3) if grain == "quarter" else at, grain)
