"""Checks the values that a model has read against the message itself, so that none is stored that was never given.

The model says which field a value is for. What the value is, the message says: code reads dates, times and numbers.
"""

import re
from contextlib import suppress
from datetime import date, datetime, time
from difflib import get_close_matches
from typing import Any

from runtime.bot.slots import FieldType, FormField
from runtime.engine.answers import Expected, Unreadable, read_answer, read_value
from runtime.engine.answers.context import FILLERS, is_question
from runtime.engine.answers.mentions import Mention, mentions
from runtime.engine.answers.spelling import fold
from runtime.engine.forms.open_form import OpenForm

# The more particular types claim their words first, so that the 4 of "April 4" is no number of guests.
CLAIMING: tuple[FieldType, ...] = ("email", "phone", "datetime", "date", "time", "choice", "integer", "number")
RESOLVED_BY_CODE = ("date", "time", "datetime")
_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4}|\\[nrt])+")


def grounded(form: OpenForm, text: str, values: dict[str, Any]) -> dict[str, Any]:
    """The values that the message bears out. One that it gives in two ways becomes an Unreadable."""
    message = _Message(form, text)
    offered = [field for field in form.node.fields if values.get(field.name) not in (None, "", [])]
    # Models repeat the values so far. Such a one counts only where the message repeats it too.
    repeated = {field.name for field in offered if _is_known(form, field, values[field.name])}
    order = {kind: place for place, kind in enumerate(CLAIMING)}
    offered.sort(key=lambda field: (order.get(field.type, len(order)), not message.asks(field), field.name in repeated))
    found = {field.name: message.bears_out(field, values[field.name]) for field in offered}
    # Only now, so that no reading takes the words of a value that the model got right.
    misread = (
        field for field in offered if found[field.name] is None and (message.asks(field) or field.name not in repeated)
    )
    found |= {field.name: message.own_reading(field, found) for field in misread}
    return {name: value for name, value in found.items() if value is not None}


def overlooked_answer(form: OpenForm, text: str, values: dict[str, Any]) -> dict[str, Any]:
    """Where a model has only repeated what it knew, and rules can read the asked value, that value."""
    new = (name for name, value in values.items() if not ((f := form.node.field(name)) and _is_known(form, f, value)))
    if (asked := form.asked) and asked.type not in ("text", "list") and not form.setting(asked, "mappings"):
        with suppress(Unreadable):
            return {} if any(new) else {asked.name: read_answer(text, form.expected(asked))}
    return {}


def _is_known(form: OpenForm, field: FormField, value: object) -> bool:
    with suppress(Unreadable, KeyError):
        return bool(form.state.answers[field.name].given == read_value(value, form.expected(field)))
    return False


class _Message:
    def __init__(self, form: OpenForm, text: str) -> None:
        self._form = form
        # Programs send messages that hold JSON, escapes and all.
        self._text = _ESCAPES.sub(lambda escape: escape[0].encode().decode("unicode_escape"), text)
        self._words = set(_words(self._text))
        self._claimed: list[Mention] = []
        self._texts_taken: set[tuple[str, ...]] = set()
        self._mentions: dict[tuple[object, ...], list[Mention]] = {}

    def asks(self, field: FormField) -> bool:
        return field.name == self._form.state.asked

    def bears_out(self, field: FormField, value: object) -> object:
        expected = self._form.expected(field)
        if field.type == "list":
            items = value if isinstance(value, list) else [value]
            return value if all(self._holds_words_of(item) for item in items) else None
        if field.type == "text":
            return self._own_words(field, value)
        if field.type == "boolean":
            return value if self._is_about(field) else None
        try:
            typed = read_value(value, expected)
        except Unreadable:
            return value if self._holds_words_of(value) else None  # the user's own slip: its type will refuse it
        found = self._claim(expected, typed)
        if found is None and isinstance(typed, datetime):
            found = self._in_two_parts(expected, typed)
        if found is None and field.type == "choice" and self._answers(field) and not self._free(expected):
            return value  # in other words: "outside" for "terrace"
        return found

    def own_reading(self, field: FormField, found: dict[str, object]) -> object:
        """The model saw an answer to this field, but misread or reworded it."""
        expected = self._form.expected(field)
        if field.type in RESOLVED_BY_CODE and len(free := self._free(expected)) == 1:
            return self._take(free[0])
        if self._answers(field) and all(value is None for value in found.values()):
            with suppress(Unreadable):
                return read_answer(self._text, expected)
        return None

    def _free(self, expected: Expected) -> list[Mention]:
        key = expected.type, *expected.choices
        if key not in self._mentions:
            self._mentions[key] = mentions(self._text, expected)
        return [mention for mention in self._mentions[key] if not mention.overlaps(self._claimed)]

    def _take(self, mention: Mention) -> object:
        self._claimed.append(mention)
        return mention.value

    def _claim(self, expected: Expected, typed: object) -> object:
        """Each mention backs one field."""
        free = self._free(expected)
        if same := next((mention for mention in free if mention.value == typed), None):
            return self._take(same)
        unclear = (mention for mention in free if isinstance(mention.value, Unreadable))
        if guessed := next((m for m in unclear if _could_mean(self._text[m.start : m.end], typed)), None):
            return self._take(guessed)
        return None

    def _in_two_parts(self, expected: Expected, moment: datetime) -> object:
        day = self._claim(Expected("date", expected.language, expected.now), moment.date())
        at = self._claim(Expected("time", expected.language, expected.now), moment.time())
        return moment if isinstance(day, date) and isinstance(at, time) else None

    def _own_words(self, field: FormField, value: object) -> object:
        words = _words(str(value))
        whole_message = set(words) == self._words
        if words in self._texts_taken or not self._holds_words_of(value) or (whole_message and not self.asks(field)):
            return None
        if self._text.count(str(value)) < 2:
            self._texts_taken.add(words)
        return value

    def _holds_words_of(self, value: object) -> bool:
        """A slip of the pen that the model has mended passes, but no digit may differ."""
        if str(value) in self._text and not str(value).isalnum():
            return True
        words = _words(str(value))
        return bool(words) and all(
            word in self._words or (word.isalpha() and get_close_matches(word, self._words, 1, 0.8)) for word in words
        )

    def _answers(self, field: FormField) -> bool:
        return self.asks(field) and not is_question(fold(self._text))

    def _is_about(self, field: FormField) -> bool:
        if self._answers(field):
            return True
        topic = _words(f"{field.name} {field.label or ''} {field.description or ''}")
        elsewhere = (_words(f"{f.name} {f.description or ''}") for f in self._form.node.fields if f is not field)
        own = {word for word in topic if len(word) > 3 and word not in FILLERS}.difference(*elsewhere)
        stems = {word[:5] for word in (*own, "".join(_words(field.name)))}
        return any(word[:5] in stems for word in self._words)


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", fold(text)))


def _could_mean(words: str, typed: object) -> bool:
    """Whether the model's value is one of the readings of words that are unclear."""
    numbers = {int(digits) for digits in re.findall(r"\d{1,9}", words)}
    if not numbers:
        return True
    if isinstance(typed, time | datetime):
        return bool(numbers & {typed.hour, typed.hour % 12 or 12})
    return typed.day in numbers if isinstance(typed, date) else not isinstance(typed, int) or typed in numbers
