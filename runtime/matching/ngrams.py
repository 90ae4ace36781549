"""Similarity of spelling: the cosine of character n-grams, each weighted by its rarity among the examples."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from runtime.bot.model import Language
from runtime.matching.texts import content_words

SIZES = (3, 4)


def grams_of(words: Sequence[str]) -> set[str]:
    padded = [f" {word} " for word in words]
    return {word[start : start + size] for word in padded for size in SIZES for start in range(len(word) - size + 1)}


class NgramIndex:
    def __init__(self, texts: Sequence[str], language: Language) -> None:
        self._language: Language = language
        self._count = len(texts)
        rows: defaultdict[str, list[int]] = defaultdict(list)
        for row, text in enumerate(texts):
            for gram in self._grams(text):
                rows[gram].append(row)
        self._rows = {gram: np.array(holding, np.int32) for gram, holding in rows.items()}
        squares = np.zeros(self._count)
        for gram, holding in self._rows.items():
            squares[holding] += self._squared_weight(gram)
        self._norms = np.sqrt(squares).clip(min=1)

    def similarities(self, text: str) -> NDArray[np.float64]:
        products, square = np.zeros(self._count), 0.0
        for gram in self._grams(text):
            weight = self._squared_weight(gram)
            square += weight
            if gram in self._rows:
                products[self._rows[gram]] += weight
        products /= self._norms * max(math.sqrt(square), 1)
        return products

    def _grams(self, text: str) -> set[str]:
        return grams_of(content_words(text, self._language))

    def _squared_weight(self, gram: str) -> float:
        return (1 + math.log((1 + self._count) / (1 + len(self._rows.get(gram, ()))))) ** 2
