"""The examples of one snapshot, laid out so that a message is compared with all of them at once."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from runtime.bot.model import Language
from runtime.engine.ports import Examples
from runtime.matching.ngrams import NgramIndex
from runtime.matching.texts import cleaned

if TYPE_CHECKING:
    from runtime.matching.encoder import Encoder

SPELLING_SHARE = 0.25  # mixed into a model's score, it tells apart the rare words that the model hardly knows


class Index:
    def __init__(self, examples: Examples, language: Language) -> None:
        numbers = {label: number for number, label in enumerate(dict(examples))}
        self.texts = [cleaned(text) for _, texts in examples for text in texts]
        self._labels = list(numbers)
        self._owners = np.array([numbers[label] for label, texts in examples for _ in texts], np.intp)
        self._ngrams = NgramIndex(self.texts, language)

    def by_spelling(self, text: str) -> dict[str, float]:
        return self._best_of_each_label(self._ngrams.similarities(text))

    def by_meaning(self, text: str, encoder: "Encoder", vectors: NDArray[np.float32]) -> dict[str, float]:
        meaning, spelling = encoder.similarities(text, vectors), self._ngrams.similarities(text)
        return self._best_of_each_label(SPELLING_SHARE * spelling + (1 - SPELLING_SHARE) * meaning)

    def _best_of_each_label(self, similarities: NDArray[np.float64]) -> dict[str, float]:
        best = np.zeros(len(self._labels))
        np.maximum.at(best, self._owners, similarities)
        return dict(zip(self._labels, best.tolist(), strict=True))
