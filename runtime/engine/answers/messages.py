"""Hands a chat message to the reader for the field's type."""

from collections.abc import Callable

from runtime.bot.slots import FieldType
from runtime.engine.answers.booleans import read_boolean
from runtime.engine.answers.choices import read_choice, read_list
from runtime.engine.answers.contacts import read_email, read_phone
from runtime.engine.answers.context import ALTERNATIVES, FILLERS
from runtime.engine.answers.expected import Expected, Unreadable
from runtime.engine.answers.moments import read_date, read_datetime, read_time
from runtime.engine.answers.number_words import cardinals_to_digits
from runtime.engine.answers.numbers import read_integer, read_number
from runtime.engine.answers.spelling import fold_answer
from runtime.engine.words import letter_words


def read_answer(text: str, expected: Expected) -> object:
    """The value in a message that answers the asked field. Harmless words may surround it."""
    return READERS[expected.type](text, expected, False)


def read_bare(text: str, expected: Expected) -> object:
    """The value of a message that is nothing but a value. Never succeeds for a text or a list.

    "4 or 5" is ambiguous; "2 nights and 3 guests" is only not bare, since other words may tell its numbers apart.
    """
    try:
        return READERS[expected.type](text, expected, True)
    except Unreadable as unreadable:
        raise Unreadable(unreadable.ambiguous and _has_only_numbers(text, expected)) from None


def _has_only_numbers(text: str, expected: Expected) -> bool:
    said = letter_words(cardinals_to_digits(fold_answer(text), expected.language))
    return all(word in FILLERS or word in ALTERNATIVES or word.isdecimal() for word in said)


def _read_text(text: str, expected: Expected, bare: bool) -> str:
    if bare or not text.strip():
        raise Unreadable
    return text.strip()


READERS: dict[FieldType, Callable[[str, Expected, bool], object]] = {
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
