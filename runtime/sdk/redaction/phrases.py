"""Finds any number of phrases in one pass (Aho-Corasick), however they are spelt.

Phrases and text are both read as units: characters without case, with accents split off, one space for a run of
white space, and an EDGE wherever a word begins or ends. A phrase of whole words simply includes its outer edges.
"""

import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache

from runtime.sdk.redaction.rules import Match

EDGE = ""
_DOT_ABOVE = "\u0307"
_ALIKE = str.maketrans("ı‘’ʼ\u2010\u2011", "i'''--")


@lru_cache(maxsize=8192)
def _units_of(character: str) -> tuple[tuple[str, bool | None], ...]:
    """Each with whether it belongs to a word, or None if it only completes the character before it."""
    if character.isspace():
        return ((" ", False),)
    if unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f":  # invisible
        return ()
    folded = unicodedata.normalize("NFD", unicodedata.normalize("NFD", character).casefold()).translate(_ALIKE)
    return tuple((unit, None if _completes(unit) else unicodedata.category(unit)[0] in "LMN") for unit in folded)


def _completes(unit: str) -> bool:
    return bool(unicodedata.combining(unit)) or "\u1160" <= unit <= "\u11ff"  # or the rest of a Korean syllable


class _Reader:
    def __init__(self) -> None:
        self.length = 0
        self._in_word = False
        self._last = ""

    def read(self, text: str) -> Iterator[tuple[str | None, int, bool]]:
        """Each unit, its character's position, and whether it completes the unit before. None only takes up room."""
        last, in_word = self._last, self._in_word
        for at, character in enumerate(text, self.length):
            for unit, of_word in _units_of(character):
                if of_word is None:
                    if unit == _DOT_ABOVE and last == "i":  # the lower case of İ
                        yield None, at, True
                        continue
                elif of_word is not in_word:
                    in_word = of_word
                    yield EDGE, at, False
                elif unit == last == " ":
                    continue
                last = unit
                yield unit, at, of_word is None
        self._last, self._in_word, self.length = last, in_word, self.length + len(text)


def units(phrase: str, *, whole_words: bool = False) -> list[str]:
    """Empty if there is nothing to look for."""
    read = [unit for unit, _, _ in _Reader().read(f" {phrase} ") if unit is not None][1:-1]
    return read if whole_words else read[read[:1] == [EDGE] : len(read) - (read[-1:] == [EDGE])]


class Phrases:
    """A state stands for the longest end of the text that begins a phrase. State 0 is the empty one."""

    def __init__(self, phrases: Iterable[tuple[list[str], int]]) -> None:
        self.next: list[dict[str, int]] = [{}]
        self.depth = [0]
        self.found: dict[int, tuple[int, int]] = {}
        """The length and the rule of the longest phrase that ends in a state."""
        for phrase, rule in phrases:
            if phrase:
                self.found.setdefault(self._add(phrase), (len(phrase), rule))
        self.longest = max(self.depth)
        self.shorter = [0] * len(self.next)
        """Where to go on when the next unit does not fit."""
        self._link()

    def _add(self, phrase: list[str]) -> int:
        state = 0
        for depth, unit in enumerate(phrase, 1):
            state = self.next[state].setdefault(unit, len(self.next))
            if state == len(self.next):
                self.next.append({})
                self.depth.append(depth)
        return state

    def _link(self) -> None:
        by_depth = list(self.next[0].values())
        for state in by_depth:
            for unit, child in self.next[state].items():
                shorter = self.shorter[state]
                while shorter and unit not in self.next[shorter]:
                    shorter = self.shorter[shorter]
                self.shorter[child] = shorter = self.next[shorter].get(unit, 0)
                if shorter in self.found:
                    self.found.setdefault(child, self.found[shorter])
                by_depth.append(child)


class PhraseSearch:
    """The phrases in one text."""

    def __init__(self, phrases: Phrases) -> None:
        self._phrases, self._reader = phrases, _Reader()
        self._state = self._end = 0
        self._places: deque[int] = deque(maxlen=phrases.longest)
        self.decided = 0
        """Every match that starts before this position has been reported."""

    def feed(self, text: str, *, last: bool) -> list[Match]:
        following, shorter, found = self._phrases.next, self._phrases.shorter, self._phrases.found
        state, end, places, matches = self._state, self._end, self._places, []
        # A match is reported at the next unit, which could still turn its last "a" into an "ä".
        for unit, at, completes in self._reader.read(f"{text}\0" if last else text):
            if state in found and not completes:
                length, rule = found[state]
                matches.append(Match(places[-length], end, rule))
            if unit != EDGE:
                end = at + 1
            if unit is not None:
                places.append(at)
                while state and unit not in following[state]:
                    state = shorter[state]
                state = following[state].get(unit, 0)
        self._state, self._end = state, end
        self.decided = places[-self._phrases.depth[state]] if state else self._reader.length
        return matches
