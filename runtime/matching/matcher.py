"""Matches a message to labelled examples: by meaning if an embedding model is at hand, otherwise by spelling."""

import logging
import os
import time
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from runtime.bot.model import Language
from runtime.engine.ports import Examples
from runtime.engine.words import letter_words
from runtime.extras import install_command
from runtime.matching.catalogue import Catalogue
from runtime.matching.loader import REDUCED, Loader
from runtime.matching.sources import SETTING, model_for
from runtime.matching.texts import cleaned, is_stock_reply

if TYPE_CHECKING:
    from runtime.matching.encoder import Encoder

log = logging.getLogger(__name__)

WAIT_SECONDS = 15
FOR_EXAMPLES = 0.1  # of that wait: with the model at hand, a message does well without all their vectors
MAX_CATALOGUES, MAX_EXAMPLES = 256, 30_000


class LocalMatcher:
    def __init__(self, model: str = "", cache: Path | None = None, wait_seconds: float = WAIT_SECONDS) -> None:
        """`model` is a name, a folder, "off", or empty for each language's default."""
        self._to_install = None if model.lower() == "off" else install_command("embeddings")
        self._model, self._wait_seconds = "off" if self._to_install else model, wait_seconds
        self._cache = cache or user_cache_path("talkloom") / "models"
        self._loaders: dict[str, Loader] = {}
        self._catalogues: dict[tuple[Examples, Language], Catalogue] = {}
        self._told_off = False

    async def match(self, text: str, examples: Examples, among: Collection[str], language: Language) -> list[str]:
        """No label if none is near enough, one for a clear match, and two or three, best first, for a close call."""
        text = cleaned(text)
        if not letter_words(text) or not any(texts and label in among for label, texts in examples):
            return []
        encoder = None if is_stock_reply(text, language) else await self.encoder(language)
        return await self._catalogue(examples, language).match(text, among, encoder, self._wait_seconds * FOR_EXAMPLES)

    def model_name(self, language: Language) -> str | None:
        return model_for(language, self._model)

    def loader(self, language: Language) -> Loader | None:
        """Starts to load the language's model, unless embeddings are off."""
        if name := self.model_name(language):
            if name not in self._loaders:
                self._loaders[name] = Loader(name, self._cache, time.monotonic() + self._wait_seconds)
            return self._loaders[name]
        if not self._told_off:
            self._told_off = True
            if self._to_install:
                log.warning("%s: the embedding packages are not installed. Run: %s", REDUCED, self._to_install)
            else:
                log.info("%s: %s is off.", REDUCED, SETTING)
        return None

    async def encoder(self, language: Language) -> "Encoder | None":
        """None if there is no model, or it is not ready in time."""
        return await loader.encoder() if (loader := self.loader(language)) else None

    def _catalogue(self, examples: Examples, language: Language) -> Catalogue:
        """Keeps those last used, since every edit of a draft brings a new one."""
        kept, key = self._catalogues, (examples, language)
        if (catalogue := kept.pop(key, None)) is None:
            catalogue = Catalogue(examples, language)
            room = MAX_EXAMPLES - catalogue.size
            while kept and (len(kept) >= MAX_CATALOGUES or sum(other.size for other in kept.values()) > room):
                del kept[next(iter(kept))]
        kept[key] = catalogue
        return catalogue


def matcher_from_environment() -> LocalMatcher:
    return LocalMatcher(os.environ.get(SETTING, "").strip())
