"""Similarity of spelling: the cosine of character n-grams, each weighted by its rarity among the examples."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain, count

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
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        numbers_in = cache(lambda word: [numbers[gram] for gram in grams_of([word])])
        held = [sorted({*chain(*map(numbers_in, content_words(text, language)))}) for text in texts]
        self._numbers = dict(numbers)
        grams = np.fromiter(chain(*held), np.intp)
        rows = np.repeat(np.arange(self._count), np.array([len(own) for own in held], np.intp))
        holders = np.bincount(grams)
        self._squared_weights = (1 + np.log((1 + self._count) / (1 + holders))) ** 2
        self._norms = np.sqrt(np.bincount(rows, self._squared_weights[grams], self._count)).clip(min=1)
        # The rows that hold each gram, one gram after the other.
        self._rows, self._starts = rows[np.argsort(grams, kind="stable")], [0, *np.cumsum(holders).tolist()]

    def similarities(self, text: str) -> NDArray[np.float64]:
        products, square = np.zeros(self._count), 0.0
        for gram in grams_of(content_words(text, self._language)):
            if (number := self._numbers.get(gram)) is None:
                square += (1 + math.log(1 + self._count)) ** 2
            else:
                square += (weight := self._squared_weights[number])
                products[self._rows[self._starts[number] : self._starts[number + 1]]] += weight
        products /= self._norms * max(math.sqrt(square), 1)
        return products
