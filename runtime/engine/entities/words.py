"""The words of a message, as entities see them."""

import re
from typing import NamedTuple

from runtime.engine.answers.calendar_words import WEEKDAYS
from runtime.engine.answers.context import ALTERNATIVES, FILLERS, HEDGES, NEGATIONS
from runtime.engine.answers.dimensions.addresses import EMAIL
from runtime.engine.answers.spelling import fold, vocabulary

# An address is one word, and the "'m" of "I'm" is not the size M. Signs tell C++ from C#.
_WORD = re.compile(rf"{EMAIL}|https?://\S+|\d++(?:[.,:]\d++)+|(?:(?<=\w)['’])?\w+|[+#$€£%&]")
SMALL_WORDS = frozenset(
    (FILLERS | NEGATIONS | HEDGES | ALTERNATIVES | WEEKDAYS.keys())
    | vocabulary("""
    'm 's 't 'd 'll 're 've don doesn didn isn about after again also any anyone anything as asap back because been
    before by called did does else from get got had has he her here him his how into later more much name named next
    now off other out over she since so some someone something soon still their them these they those today tomorrow
    tonight too until up very via was were what when where which who whom why yep yesterday yet your
    als am an aus bei bis da du er gleich heisse heute ihr jetzt mal mich mit morgen nach name noch ohne schon sie um
    vom von wann warum was wer wie wo zu zum zur
    """)
)
"""They are no value that nobody has listed, and tell little about the words beside them."""


class Word(NamedTuple):
    folded: str
    start: int
    end: int


def words_in(text: str) -> list[Word]:
    return [Word(fold(word[0]), *word.span()) for word in _WORD.finditer(text)]


def spelling_of(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.lower()) if text.isascii() else map(fold, _WORD.findall(text)))


def shape_of(word: str) -> str:
    if word[:1].isdecimal() and not any(map(str.isalpha, word)):
        return "number"
    return "letters" if word.lstrip("'").isalpha() else "address" if "@" in word or "/" in word else "code"
