"""One snapshot's examples: indexed on first use, and embedded in the background."""

import asyncio
import time
from collections.abc import Collection
from functools import cached_property, partial
from typing import TYPE_CHECKING

from runtime.bot.model import Language
from runtime.engine.ports import Examples
from runtime.engine.words import letter_words
from runtime.matching.background import Preparation, on_worker, worker
from runtime.matching.thresholds import NGRAMS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from runtime.matching.encoder import Encoder
    from runtime.matching.index import Index

BATCH = 16  # other conversations' messages get their turn on the worker between batches


class Catalogue:
    def __init__(self, examples: Examples, language: Language) -> None:
        self._examples = examples
        self._language: Language = language
        self.size = sum(len(texts) for _, texts in examples)
        self._vectors: Preparation[NDArray[np.float32]] | None = None

    async def match(self, text: str, among: Collection[str], encoder: "Encoder | None", seconds: float) -> list[str]:
        """The first messages wait for the examples' vectors, but for no more than `seconds` together."""
        vectors = None
        if encoder:
            self._vectors = self._vectors or Preparation(partial(self._embed, encoder), time.monotonic() + seconds)
            vectors = await self._vectors.result()
        return await asyncio.wrap_future(worker.submit(self._choose, text, among, encoder, vectors))

    @cached_property
    def _index(self) -> "Index":
        from runtime.matching.index import Index

        return Index(self._examples, self._language)

    def _embed(self, encoder: "Encoder") -> "NDArray[np.float32]":
        import numpy as np

        texts = on_worker(lambda: self._index.texts)
        by_length = sorted(set(texts), key=lambda text: (len(text), text))  # a batch costs as much as its longest
        vectors: dict[str, NDArray[np.float32]] = {}
        for start in range(0, len(by_length), BATCH):
            batch = by_length[start : start + BATCH]
            vectors.update(zip(batch, on_worker(partial(encoder.vectors, batch)), strict=True))
        return np.stack([vectors[text] for text in texts])

    def _choose(
        self, text: str, among: Collection[str], encoder: "Encoder | None", vectors: "NDArray[np.float32] | None"
    ) -> list[str]:
        words = len(letter_words(text))
        if encoder is None:
            return NGRAMS.choose(self._index.by_spelling(text), among, words)
        return encoder.thresholds.choose(self._index.by_meaning(text, encoder, vectors), among, words)
