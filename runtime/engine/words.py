"""The words of a text, in any letter case."""

import re

_WORD, _LETTERS = re.compile(r"\w+"), re.compile(r"[^\W\d_]+")


def words_of(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.casefold()))


def letter_words(text: str) -> list[str]:
    """Digits part words, as punctuation does."""
    return _LETTERS.findall(text.casefold())
