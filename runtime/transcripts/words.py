"""What a word is. Texts and queries are cut here, so that both databases find the same and neither sees syntax."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

LONGEST_WORD, SHORTEST_PREFIX, MOST_PREFIXES = 40, 3, 3

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese, in which each character counts as a word
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_WITHOUT_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character).casefold()
    return "".join(part for part in parts if unicodedata.category(part)[0] != "M").translate(_WITHOUT_STROKES)


def _folded(text: str) -> str:
    return text.lower() if text.isascii() else "".join(map(_plain, text))


def words_of(text: str) -> list[str]:
    """Each once, in lower case and without accents."""
    return list(dict.fromkeys(word[:LONGEST_WORD] for word in _WORD.findall(_folded(text))))


class Term(NamedTuple):
    word: str
    is_prefix: bool
    """It also finds the words that begin with it."""

    def finds(self, word: str) -> bool:
        return word.startswith(self.word) if self.is_prefix else word == self.word


def terms_of(query: str) -> list[Term]:
    """Only the last few are prefixes, which cost several times what whole words do."""
    words = words_of(query)
    return [Term(word, len(word) >= SHORTEST_PREFIX and word in words[-MOST_PREFIXES:]) for word in words]


def matches(text: str, terms: list[Term]) -> Iterator[tuple[int, int]]:
    """The start and end of each word that one of them finds."""
    for found in _WORD.finditer(text):
        word = _folded(found[0])[:LONGEST_WORD]
        if any(term.finds(word) for term in terms):
            yield found.span()
