"""Settings that every turn needs and that seldom change."""

import asyncio
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from runtime.conversations.batching import quick_read

SECONDS, RENEWED_AFTER_SECONDS = 1.0, 0.8
Value = TypeVar("Value")


class Recent(Generic[Value]):
    """Reads from the database about once a second, which is how late another process's change can show."""

    def __init__(self, read: Callable[[], Value]) -> None:
        self._read = read
        self._known: tuple[float, Value] | None = None
        self._reading: asyncio.Task[Value] | None = None

    async def get(self) -> Value:
        if known := self._known:
            # One caller renews it early, and the others go on meanwhile.
            limit = SECONDS if self._reading else RENEWED_AFTER_SECONDS
            if time.monotonic() - known[0] < limit:
                return known[1]
        reading = self._reading = self._reading or asyncio.create_task(self._renew())
        return await asyncio.shield(reading)

    async def _renew(self) -> Value:
        began, task = time.monotonic(), asyncio.current_task()
        try:
            value = await quick_read(self._read)
            if self._reading is task:  # or it was forgotten meanwhile, and may be outdated
                self._known = began, value
            return value
        finally:
            if self._reading is task:
                self._reading = None

    def forget(self) -> None:
        self._known = self._reading = None
