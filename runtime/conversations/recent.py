"""Settings that every turn needs and that seldom change."""

import time
from collections.abc import Callable
from typing import Generic, TypeVar

from channels.db import database_sync_to_async

SECONDS = 1.0
Value = TypeVar("Value")


class Recent(Generic[Value]):
    """Reads from the database at most once a second, which is how late another process's change can show."""

    def __init__(self, read: Callable[[], Value]) -> None:
        self._read = database_sync_to_async(read)
        self._known: tuple[Value] | None = None
        self._expires = 0.0

    async def get(self) -> Value:
        if self._known is None or time.monotonic() > self._expires:
            self._expires = time.monotonic() + SECONDS  # others go on with the known value meanwhile
            self._known = (await self._read(),)
        return self._known[0]

    def forget(self) -> None:
        self._known = None
