"""Similarity of meaning: sentence embeddings through fastembed. Only the worker thread calls this."""

from collections import OrderedDict
from collections.abc import Sequence

import numpy as np
from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType
from numpy.typing import NDArray

from runtime.matching.sources import Source

MAX_REMEMBERED = 20_000  # examples, at 1.5 kB each

NOISE = ("hmmm", "aaaa", "xxxxx", "sdfg", "kjhg lkjh", "zzz qqq", "blah", "0000", "...")
UNRELATED = ("Please water the plants", "Who painted this picture?", "The train was very loud", "I prefer green tea")


def built_in(name: str) -> tuple[str, tuple[str, ...]] | None:
    """The repository and files of a model in fastembed's own list, the ONNX file first."""
    for model in TextEmbedding.list_supported_models():
        if model["model"].lower() == name.lower() and model["sources"]["hf"]:
            return model["sources"]["hf"], (model["model_file"], *model["additional_files"])
    return None


class Encoder:
    def __init__(self, source: Source) -> None:
        self.name, self.thresholds = source.name, source.thresholds
        name = source.name if built_in(source.name) else _register(source)
        # More threads gain little on one short text, and spin on the cores that the server needs.
        self._model = TextEmbedding(
            name,
            cache_dir=str(source.folder),
            specific_model_path=str(source.folder),
            threads=1,
            cuda=False,
            enable_cpu_mem_arena=False,
        )
        self._remembered: OrderedDict[str, NDArray[np.float32]] = OrderedDict()
        self._noise = self.embed(NOISE)
        # Some models score any two texts 0.7. Counting from there lets one scale of thresholds serve them all.
        unrelated = self.embed(UNRELATED)
        self.baseline = float((unrelated @ unrelated.T)[np.triu_indices(len(UNRELATED), 1)].mean())

    def vectors(self, examples: Sequence[str]) -> NDArray[np.float32]:
        if new := [text for text in dict.fromkeys(examples) if text not in self._remembered]:
            self._remembered.update(zip(new, self.embed(new), strict=True))
        for text in examples:
            self._remembered.move_to_end(text)
        found = np.stack([self._remembered[text] for text in examples])
        while len(self._remembered) > MAX_REMEMBERED:
            self._remembered.popitem(last=False)
        return found

    def similarities(self, vector: NDArray[np.float32], vectors: NDArray[np.float32]) -> NDArray[np.float64]:
        cosines = np.einsum("ij,j->i", vectors, vector).astype(np.float64)  # `@` would wake BLAS's threads
        # Models put gibberish near short examples such as "Hello", but nearer still to other gibberish.
        cosines[cosines < (self._noise @ vector).max()] = self.baseline
        return self._scaled(cosines)

    def among_each_other(self, vectors: NDArray[np.float32]) -> NDArray[np.float64]:
        return self._scaled(np.einsum("ik,jk->ij", vectors, vectors).astype(np.float64))

    def _scaled(self, cosines: NDArray[np.float64]) -> NDArray[np.float64]:
        return (cosines - self.baseline) / (1 - self.baseline)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        vectors = np.array(list(self._model.embed(texts)), np.float32)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-9)
        return vectors


def _register(source: Source) -> str:
    """Tells fastembed of a model that it does not list, under a name that stands for this one file."""
    name = f"talkloom:{source.folder / source.file}"
    if not built_in(name):
        # The dimension is only a description; the vectors have whatever length the model gives them.
        TextEmbedding.add_custom_model(name, PoolingType.MEAN, False, ModelSource(hf=name), 0, source.file)
    return name
