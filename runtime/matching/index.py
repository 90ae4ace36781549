"""The examples of one snapshot, laid out so that a message is compared with all of them at once."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from runtime.bot.model import Language
from runtime.engine.ports import Examples
from runtime.matching import votes
from runtime.matching.ngrams import NgramIndex
from runtime.matching.texts import cleaned

if TYPE_CHECKING:
    from runtime.matching.encoder import Encoder

SPELLING_SHARE = 0.25  # mixed into a model's score, it tells apart the rare words that the model hardly knows
VOTE_SHARE = 0.75
SHORTLIST = 24


class Index:
    def __init__(self, examples: Examples, language: Language) -> None:
        numbers = {label: number for number, label in enumerate(dict(examples))}
        self.texts = [cleaned(text) for _, texts in examples for text in texts]
        self._labels = list(numbers)
        self._owners = np.array([numbers[label] for label, texts in examples for _ in texts], np.intp)
        self._ngrams = NgramIndex(self.texts, language)

    def by_spelling(self, text: str) -> dict[str, float]:
        similarities = self._ngrams.similarities(text)
        near = _largest(similarities, votes.NEIGHBOURS)
        return self._scores(text, near, similarities[near], None)

    def by_meaning(self, text: str, encoder: "Encoder", vectors: NDArray[np.float32] | None) -> dict[str, float]:
        """Until all examples have their vectors, those that are spelt most like the message stand in."""
        [vector], spelling = encoder.embed([text]), self._ngrams.similarities(text)
        rows = np.arange(len(self.texts))
        if vectors is None:
            rows = _largest(spelling, SHORTLIST)
            vectors = encoder.vectors([self.texts[row] for row in rows])
        similarities = SPELLING_SHARE * spelling[rows] + (1 - SPELLING_SHARE) * encoder.similarities(vector, vectors)
        near = _largest(similarities, votes.NEIGHBOURS)
        meaning = encoder.among_each_other(np.vstack([vector, vectors[near]]))
        return self._scores(text, rows[near], similarities[near], meaning)

    def _scores(
        self, text: str, rows: NDArray[np.intp], similarities: NDArray[np.float64], meaning: NDArray[np.float64] | None
    ) -> dict[str, float]:
        """The votes rank the labels. The first scores what the nearest example does, or its votes if that is more.

        A label that scores nothing is left out.
        """
        nearest = np.zeros(len(self._labels))
        np.maximum.at(nearest, self._owners[rows], similarities)
        if nearest.any():
            weights = votes.weights([text, *(self.texts[row] for row in rows)], meaning)
            voted = np.bincount(self._owners[rows], weights, len(self._labels))
            ranks = VOTE_SHARE * voted + (1 - VOTE_SHARE) * nearest
            nearest = np.where(nearest > 0, ranks - ranks.max() + max(nearest.max(), voted.max()), 0)
        return {self._labels[number]: float(nearest[number]) for number in np.flatnonzero(nearest)}


def _largest(values: NDArray[np.float64], count: int) -> NDArray[np.intp]:
    """Of equal ones, the first."""
    rows = np.flatnonzero(values >= np.sort(values)[-count:].min(initial=np.inf))
    return rows[np.argsort(-values[rows], kind="stable")[:count]]
