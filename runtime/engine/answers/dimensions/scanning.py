"""Finds the phrases of a message that a dimension's reader takes."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from runtime.engine.answers.expected import Unreadable

T = TypeVar("T")
Json = dict[str, Any]

MOST_TRIES = 1000  # of a reader on one message; ordinary text needs a few for each value


class Reading(NamedTuple):
    start: int
    end: int
    value: object
    details: Json


def plain(start: int, end: int, value: object, **details: object) -> Reading:
    return Reading(start, end, value, {"value": value, "type": "value", **details})


def longest_phrases(
    text: str, word: re.Pattern[str], belongs: Callable[[str], bool], read: Callable[[str], T], most_words: int
) -> Iterator[tuple[int, int, T]]:
    """From the left, the longest runs of words that can belong to a value and that `read` takes as one."""
    words = [(found.start(), found.end(), belongs(found[0])) for found in word.finditer(text)]
    done = 0

    def windows() -> Iterator[tuple[int, int]]:
        for first, (start, _, _) in enumerate(words):
            last = first
            while last < min(first + most_words, len(words)) and words[last][2]:
                last += 1
            yield from ((start, end) for _, end, _ in reversed(words[first:last]) if start >= done)

    for start, end in islice(windows(), MOST_TRIES):
        with suppress(Unreadable):
            value, done = read(text[start:end]), end
            yield start, end, value
