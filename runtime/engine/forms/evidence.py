"""A message as evidence for values: its words, and the values that code can read in it."""

import json
import re
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

from runtime.engine.answers import Expected
from runtime.engine.answers.context import FILLERS, NEGATIONS, is_question
from runtime.engine.answers.mentions import Mention, mentions
from runtime.engine.answers.spelling import fold

_WORD = re.compile(r"[^\W_]+")
_CLAUSE_END = re.compile(r"[,;.!?]\s|\b(?:but|and|aber|und|sondern)\b", re.IGNORECASE)
_NEGATING = NEGATIONS | {"without", "ohne"}


def words_in(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(fold(text).replace("n't", "nt")))


def negates(text: str) -> bool:
    return not _NEGATING.isdisjoint(words_in(text))


class Evidence:
    def __init__(self, text: str) -> None:
        self.text, self.words = text, words_in(text)
        self.is_question = is_question(fold(text))
        self.clauses = _CLAUSE_END.split(text)
        self.stated: dict[str, Any] = {}
        """The values of a JSON object in the message, as programs send them."""
        with suppress(ValueError, RecursionError):
            self.stated = json.JSONDecoder().raw_decode(text[text.index("{") :])[0]
        self._claimed: list[Mention] = []
        self._mentions: dict[Expected, list[Mention]] = {}

    @property
    def says_much(self) -> bool:
        """More than a yes and some courtesy."""
        return sum(word not in FILLERS for word in self.words) > 2

    def free_mentions(self, expected: Expected) -> list[Mention]:
        """Those that back no other field yet, and that the user does not rule out ("not tomorrow")."""
        if expected not in self._mentions:
            found = mentions(self.text, expected)
            self._mentions[expected] = [mention for mention in found if not self._is_ruled_out(mention)]
        return [mention for mention in self._mentions[expected] if not mention.overlaps(self._claimed)]

    def _is_ruled_out(self, mention: Mention) -> bool:
        before = words_in(_CLAUSE_END.split(self.text[: mention.start])[-1])[-3:]
        return not (_NEGATING - {"no", "nope", "nein"}).isdisjoint(before)

    def claim(self, mention: Mention) -> None:
        self._claimed.append(mention)

    def words_of(self, mention: Mention) -> str:
        return self.text[mention.start : mention.end].strip(",;:!?()")

    def holds_words_of(self, value: object) -> bool:
        text, words = str(value), words_in(str(value))
        # Chinese and Japanese have no spaces, and a sign or an emoji is no word.
        unspaced = not words or any(ord(character) >= 0x2E80 for character in text)
        return text in self.text if unspaced else set(words) <= set(self.words)

    def own_spelling(self, value: str) -> str | None:
        """The user's words that a model has respelt: Meier is not Meyer, but it is what was meant."""
        spans, size = list(_WORD.finditer(self.text[:2000])), len(words_in(value))
        runs = [self.text[spans[at].start() : spans[at + size - 1].end()] for at in range(len(spans) - size + 1)]
        if not (0 < size <= 6 and runs):
            return None
        likeness = {run: SequenceMatcher(None, fold(run), fold(value)).ratio() for run in runs}
        best = max(runs, key=likeness.__getitem__)
        return best if likeness[best] >= 0.8 else None
