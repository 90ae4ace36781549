"""Lets a message's nearest examples vote, so that what many of them share counts for more than the nearest one.

The message is written as a weighted sum of those examples (ridge regression), and each label gets its examples'
weights. Near twins share one weight, so a label gains nothing by repeating itself.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from runtime.engine.words import letter_words
from runtime.matching.ngrams import grams_of

NEIGHBOURS = 48
WORDING_SHARE = 0.35
RIDGE = 0.2


def weights(texts: Sequence[str], meaning: NDArray[np.float64] | None) -> NDArray[np.float64]:
    """Of each text but the first, which is the message. `meaning` holds their similarities with each other."""
    kernel = _shared_wording(texts)
    ridge = RIDGE * np.eye(len(texts) - 1)
    if meaning is not None:
        mixed = WORDING_SHARE * kernel + (1 - WORDING_SHARE) * meaning
        # Counted from a model's baseline, similarities may cancel the ridge, which would give wild weights.
        with suppress(np.linalg.LinAlgError):
            np.linalg.cholesky(mixed[1:, 1:] + ridge / 2)
            kernel = mixed
    return np.linalg.solve(kernel[1:, 1:] + ridge, kernel[0, 1:]).astype(np.float64)


def _shared_wording(texts: Sequence[str]) -> NDArray[np.float64]:
    """The cosine of each text with each."""
    wordings = [_wording(text) for text in texts]
    sizes = np.array([len(wording) for wording in wordings])
    _, features, holders = np.unique(np.concatenate(wordings), return_inverse=True, return_counts=True)
    held = np.zeros((len(holders), len(texts)), np.float32)
    held[features, np.repeat(np.arange(len(texts)), sizes)] = 1
    held = held[holders > 1]
    shared = np.asarray(np.einsum("ki,kj->ij", held, held), np.float64)  # `@` would wake BLAS's threads
    np.fill_diagonal(shared, sizes)
    shared /= np.sqrt(np.outer(sizes, sizes))
    return shared


@lru_cache(maxsize=2048)
def _wording(text: str) -> NDArray[np.int64]:
    """The hashes of its features. Small words and their order count: they tell "who can I pay" from "can I pay"."""
    words = letter_words(text)
    features = grams_of(words) | {f"{a}_{b}" for a, b in pairwise(("^", *words, "$"))}
    return np.fromiter(map(hash, features), np.int64)
