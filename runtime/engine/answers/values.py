"""Values that do not come as chat: JSON from a tool call or a command, or typed Python objects."""

import re
from datetime import date, datetime, time
from decimal import Decimal

from runtime.engine.answers.expected import Expected, Unreadable
from runtime.engine.answers.messages import read_answer
from runtime.engine.answers.moments import in_zone, parse_iso_datetime
from runtime.engine.answers.numbers import LARGEST, TWO_CONVENTIONS

_ISO_TIME = re.compile(r"\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?", re.ASCII)


def read_value(value: object, expected: Expected) -> object:
    """The value as the field's type. Strings in no machine format are read like an answer."""
    match value:
        case str():
            return _from_string(value.strip(), expected)
        case bool() if expected.type == "boolean":
            return value
        case bool():
            raise Unreadable
        case int() | float() | Decimal():
            return _from_number(value, expected)
        case date() | time():
            return _from_moment(value, expected)
        case list() | tuple() if expected.type == "list":
            return _from_items(list(value), expected)
    raise Unreadable


def _from_string(text: str, expected: Expected) -> object:
    if expected.type in ("date", "time", "datetime") and (moment := parse_iso_datetime(text)) is not None:
        return _from_moment(moment, expected)
    if expected.type == "time" and _ISO_TIME.fullmatch(text):
        try:
            return time.fromisoformat(text)
        except ValueError:
            pass  # "24:00" is no ISO time to Python, but is an answer
    if expected.type in ("integer", "number") and expected.language == "de" and TWO_CONVENTIONS.search(text):
        raise Unreadable(ambiguous=True)  # a model may have copied the user's "1.200", or have written JSON's
    return read_answer(text, expected)


def _from_number(number: int | float | Decimal, expected: Expected) -> object:
    if (isinstance(number, Decimal) and not number.is_finite()) or not -(10**300) < number < 10**300:
        raise Unreadable  # NaN fails every comparison
    whole = number == int(number)
    match expected.type:
        case "number":
            return float(number)
        case "integer" if whole and -LARGEST <= number <= LARGEST:
            return int(number)
        case "text":
            return str(number)
        case "choice":
            return _numeric_choice(number, expected)
        case "list":
            return _from_items([number], expected)
    raise Unreadable  # a phone number too: as a number it has lost its leading zero or plus


def _numeric_choice(number: int | float | Decimal, expected: Expected) -> object:
    text = str(int(number)) if number == int(number) else str(number)
    for spelling in (text, str(number), text.replace(".", ",")):
        if spelling in expected.choices:
            return spelling
    return read_answer(text, expected)


def _from_moment(value: date | time, expected: Expected) -> object:
    if isinstance(value, datetime):
        if expected.type == "datetime":
            return in_zone(value, expected)
        local = value if value.tzinfo is None else in_zone(value, expected)
        if expected.type == "date" and local.date() != value.date():
            raise Unreadable(ambiguous=True)  # the day as written, or the day in the bot's zone
        value = local.date() if expected.type == "date" else local.time()
    if expected.type == "date" and isinstance(value, date):
        return value
    if expected.type == "time" and isinstance(value, time) and value.tzinfo is None:
        return value
    raise Unreadable


def _from_items(items: list[object], expected: Expected) -> list[object]:
    item = Expected("choice" if expected.choices else "text", expected.language, expected.now, expected.choices)
    values = [read_value(value, item) for value in items]
    if not values:
        raise Unreadable
    return list(dict.fromkeys(values)) if expected.choices else values
