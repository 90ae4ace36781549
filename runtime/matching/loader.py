"""Gets one embedding model ready, and says once what is reduced while there is none."""

import logging
import time
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from runtime.matching import sources
from runtime.matching.background import Preparation, on_worker
from runtime.matching.sources import ONNX_FILES, SETTING, Source

if TYPE_CHECKING:
    from runtime.matching.encoder import Encoder

log = logging.getLogger(__name__)

RETRY_SECONDS = 15 * 60
REDUCED = "Examples are matched and knowledge is searched by spelling alone, so most paraphrases are missed"


class Loader:
    def __init__(self, name: str, cache: Path, deadline: float) -> None:
        self._name, self._cache = name, cache
        self._told: set[str] = set()
        self._start(deadline)

    def _start(self, deadline: float) -> None:
        self._retry_at = time.monotonic() + RETRY_SECONDS
        self._attempt: Preparation[Encoder] = Preparation(self._load, deadline)

    async def encoder(self) -> "Encoder | None":
        if self._attempt.failed and time.monotonic() > self._retry_at:
            self._start(deadline=0)  # no message waits for a second try
        encoder = await self._attempt.result()
        if self._attempt.pending and not self._told:
            self._tell("late", f"the embedding model {self._name} is still downloading or loading.")
        return encoder

    def wait(self, seconds: float | None) -> "Encoder | None":
        """For indexing, which runs on no event loop. Raises TimeoutError while the model is still on its way."""
        return self._attempt.wait(seconds)

    def _load(self) -> "Encoder | None":
        try:
            on_worker(lambda: import_module("runtime.matching.encoder"))
            from runtime.matching.encoder import Encoder

            source = sources.in_folder(self._name) or self._from_hub()
            return on_worker(lambda: Encoder(source))
        except Exception as error:  # the hub's client, onnxruntime and the tokenizer share no narrower type
            cause = f"{type(error).__name__}: {' '.join(str(error).split()):.200}"
            advice = f"Set {SETTING} to a folder that holds an ONNX model, or to off."
            self._tell("failed", f"the embedding model {self._name} could not be loaded ({cause}). {advice}")
            return None

    def _from_hub(self) -> Source:
        from runtime.matching.encoder import built_in

        repository, files = built_in(self._name) or (self._name, ONNX_FILES[:1])
        folder = self._cache / repository.replace("/", "--")
        if not (folder / files[0]).is_file():
            sources.download(repository, files, folder)
        return Source(self._name, folder, files[0])

    def _tell(self, topic: str, reason: str) -> None:
        if topic not in self._told:
            self._told.add(topic)
            log.warning("%s: %s", REDUCED, reason)
