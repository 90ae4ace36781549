"""Finds every value of one type in a message that may be about several things."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from runtime.engine.answers.context import ALTERNATIVES
from runtime.engine.answers.expected import Expected, Unreadable
from runtime.engine.answers.messages import READERS

MOST_WORDS = 150
LONGEST_VALUE = 7  # in words: "the twenty first of June next year"
_WORD = re.compile(r"""[^\s"{}\[\]]+""")
_PUNCTUATION = ",;:!?()"


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    value: object
    """An Unreadable where the words can be read in two ways."""


def mentions(text: str, expected: Expected) -> list[Mention]:
    found = list(_scan(text, expected))
    for index in range(1, len(found)):
        before, after = found[index - 1], found[index]
        if text[before.end : after.start].strip(" ,").casefold() in ALTERNATIVES:
            found[index - 1 : index + 1] = [Mention(m.start, m.end, Unreadable(True)) for m in (before, after)]
    return found


def _scan(text: str, expected: Expected) -> Iterator[Mention]:
    words = [word.span() for word, _ in zip(_WORD.finditer(text), range(MOST_WORDS), strict=False)]
    first = 0
    while first < len(words):
        # Windows that begin here, the longest first, so that "3 April 2031" wins over "3 April".
        lasts = range(min(first + LONGEST_VALUE, len(words)) - 1, first - 1, -1)
        readings = ((last, _reading(text[words[first][0] : words[last][1]], expected, last > first)) for last in lasts)
        last, value = next(((last, value) for last, value in readings if value is not None), (first, None))
        if value is not None:
            yield Mention(words[first][0], words[last][1], value)
        first = last + 1


def _reading(window: str, expected: Expected, several_words: bool) -> object:
    window = window.strip(_PUNCTUATION)
    try:
        # One word may carry its unit or currency sign.
        return READERS[expected.type](window, expected, several_words)
    except Unreadable as unreadable:
        # Among several words, a second number looks like an alternative even if it is about something else.
        stands_alone = not several_words or not any(map(str.isdecimal, window))
        return unreadable if unreadable.ambiguous and stands_alone and _is_one_phrase(window) else None


def _is_one_phrase(window: str) -> bool:
    words = window.casefold().split()
    return len(words) <= 2 and ALTERNATIVES.isdisjoint(words)
