"""The signal by which a model says that the passages hold no answer. No user sees it."""

import re

from runtime.engine.ports import Batches

NOT_FOUND = "NOT_FOUND"
_SPELLINGS = (NOT_FOUND, "NOT FOUND")
_BEGINNINGS = tuple(NOT_FOUND[:length] for length in range(1, len(NOT_FOUND)))
_DECORATION = re.compile(r"[^\w\s]")  # Markdown, quotes, a full stop


class WatchedReply:
    def __init__(self, batches: Batches) -> None:
        self._batches, self._held = batches, list[str]()
        self.had_signal = False

    async def begins_with_signal(self) -> bool:
        """Reads as few chunks as tell. If it does, nothing is sent, and no post-processor starts."""
        bare = ""
        async for batch in self._batches:
            self._held += batch
            bare = _DECORATION.sub("", "".join(self._held)).strip().upper()
            if not any(spelling.startswith(bare) for spelling in _SPELLINGS):
                break
        return bare.startswith(NOT_FOUND) or bare in _SPELLINGS

    async def without_signal(self) -> Batches:
        """Some models apologise first, and give it after that."""
        if ready := self._ready():
            yield ready
        async for batch in self._batches:
            self._held += batch
            if ready := self._ready():
                yield ready
        if self._held:
            yield self._held

    def _ready(self) -> list[str]:
        """Nothing while the text ends like the beginning of the signal."""
        if NOT_FOUND in (text := "".join(self._held)):
            self.had_signal, self._held = True, [text.replace(NOT_FOUND, "")]
        if text.endswith(_BEGINNINGS):
            return []
        ready, self._held = self._held, []
        return ready
