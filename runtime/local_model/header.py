"""Tells from its header whether a GGUF file is a chat model.

The `gguf` package makes arrays of each word of the vocabulary, which takes seconds. This skips them.
"""

import os
import struct
from pathlib import Path
from typing import BinaryIO

from runtime.local_model.problems import Problem, cut_short
from runtime.translation import tr

MAGIC = b"GGUF"
STRING, ARRAY = 8, 9
NUMBERS = {0: "B", 1: "b", 2: "H", 3: "h", 4: "I", 5: "i", 6: "f", 7: "?", 10: "Q", 11: "q", 12: "d"}
# Far above those of any model, so that a damaged header is given up quickly.
MAX_ENTRIES, MAX_WORDS, MAX_TEXT_BYTES = 100_000, 2_000_000, 64 * 2**20

Metadata = dict[str, str | float | None]


def check_start(name: str, start: bytes) -> None:
    if not start.startswith(MAGIC):
        raise Problem(lambda: tr("{name} is not a GGUF file.", name=name))


def trained_context(file: Path, name: str) -> int | None:
    """The number of tokens that the model was trained to read. Refuses a file that cannot chat."""
    with file.open("rb") as stream:
        check_start(name, stream.read(len(MAGIC)))
        try:
            metadata = _Reader(stream).metadata(name)
        except (struct.error, KeyError, ValueError):
            raise cut_short(name) from None
    family = metadata.get("general.architecture")
    if metadata.get("split.count", 0) not in (0, 1):
        raise Problem(lambda: tr("{name} is one part of a split model. Choose a model in one file.", name=name))
    if metadata.get(f"{family}.pooling_type") or metadata.get(f"{family}.attention.causal") is False:
        raise Problem(lambda: tr("{name} is an embedding or reranking model, which cannot chat.", name=name))
    if family == "clip" or metadata.get("general.type", "model") != "model":
        raise Problem(lambda: tr("{name} is an add-on to a model, such as a vision projector or a LoRA.", name=name))
    if not metadata.get("tokenizer.chat_template"):
        raise Problem(lambda: tr("{name} has no chat template. Choose the model’s instruct version.", name=name))
    context = metadata.get(f"{family}.context_length")
    return context if isinstance(context, int) else None


class _Reader:
    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def metadata(self, name: str) -> Metadata:
        if self._count("I", 2**32) == 1:
            raise Problem(lambda: tr("{name} is in the first version of GGUF, which is no longer read.", name=name))
        tensors, entries = self._count("Q", MAX_ENTRIES), self._count("Q", MAX_ENTRIES)
        metadata = {self._text(): self._value() for _ in range(entries)}
        last = max((self._tensor_offset() for _ in range(tensors)), default=0)
        # A cut within the last tensor is left to llama.cpp, which knows the size of each type.
        if self._stream.tell() + last >= os.fstat(self._stream.fileno()).st_size:
            raise ValueError
        return metadata

    def _value(self) -> str | float | None:
        kind = self._count("I", max(NUMBERS))
        if kind != ARRAY:
            return self._text() if kind == STRING else self._number(NUMBERS[kind])
        kind, length = self._count("I", max(NUMBERS)), self._count("Q", MAX_WORDS)
        if kind == STRING:
            for _ in range(length):
                self._stream.seek(self._count("Q", MAX_TEXT_BYTES), os.SEEK_CUR)
        else:
            self._stream.seek(length * struct.calcsize(NUMBERS[kind]), os.SEEK_CUR)
        return None

    def _tensor_offset(self) -> int:
        self._text()
        self._stream.seek(8 * self._count("I", 8) + 4, os.SEEK_CUR)  # its shape and type
        return self._count("Q", 2**64)

    def _text(self) -> str:
        return self._stream.read(self._count("Q", MAX_TEXT_BYTES)).decode(errors="replace")

    def _count(self, code: str, limit: int) -> int:
        if (count := int(self._number(code))) > limit:
            raise ValueError
        return count

    def _number(self, code: str) -> float:
        number: float = struct.unpack(f"<{code}", self._stream.read(struct.calcsize(code)))[0]
        return number
