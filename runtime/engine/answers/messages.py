"""Hands a chat message to the reader for the field's type."""

from collections.abc import Callable

from .booleans import read_boolean
from .choices import read_choice, read_list
from .contacts import read_email, read_phone
from .expected import Expected, FieldType, Unreadable
from .moments import read_date, read_datetime, read_time
from .numbers import read_integer, read_number


def read_answer(text: str, expected: Expected) -> object:
    """The value in a message that answers the asked field. Harmless words may surround it."""
    return _READERS[expected.type](text, expected, False)


def read_bare(text: str, expected: Expected) -> object:
    """The value of a message that is nothing but a value. Never succeeds for a text or a list."""
    return _READERS[expected.type](text, expected, True)


def _read_text(text: str, expected: Expected, bare: bool) -> str:
    if bare or not text.strip():
        raise Unreadable
    return text.strip()


_READERS: dict[FieldType, Callable[[str, Expected, bool], object]] = {
    "text": _read_text,
    "integer": read_integer,
    "number": read_number,
    "boolean": read_boolean,
    "date": read_date,
    "time": read_time,
    "datetime": read_datetime,
    "email": read_email,
    "phone": read_phone,
    "choice": read_choice,
    "list": read_list,
}
