"""Lets a slow model's tokens gather for a moment, so that every later stage wakes once for several."""

import asyncio
import time
from weakref import WeakKeyDictionary

LEAST_SECONDS, MOST_SECONDS = 0.04, 0.2
BATCHES_A_SECOND = 1200  # for all streams together: what leaves a core time for the turns that begin and end
PAUSE_SECONDS = 0.004  # a wait this long shows that the model, not the network, sets the pace
BACKLOG_BYTES = 2**14  # after a read this long, more is probably waiting


class _Beat:
    """All replies go on at the same moment, so that the server and each worker wake once for them all."""

    def __init__(self) -> None:
        self._waiting: list[asyncio.Future[None]] = []
        self._seconds = LEAST_SECONDS

    def next(self, loop: asyncio.AbstractEventLoop) -> asyncio.Future[None]:
        if not self._waiting:
            loop.call_later(self._seconds, self._strike)
        self._waiting.append(loop.create_future())
        return self._waiting[-1]

    def _strike(self) -> None:
        waiting, self._waiting = [reply for reply in self._waiting if not reply.cancelled()], []
        self._seconds = min(max(len(waiting) / BATCHES_A_SECOND, LEAST_SECONDS), MOST_SECONDS)
        for reply in waiting:
            reply.set_result(None)


_beats: WeakKeyDictionary[asyncio.AbstractEventLoop, _Beat] = WeakKeyDictionary()


class Pace:
    """Of one reply."""

    def __init__(self) -> None:
        self._has_text = self._is_slow = self._gathers = False
        self._asked = 0.0
        self._loop = asyncio.get_running_loop()
        self._beat = _beats.setdefault(self._loop, _Beat())

    async def before_read(self) -> None:
        if self._gathers:
            await self._beat.next(self._loop)
        self._asked = time.monotonic()

    def after_read(self, size: int, *, has_text: bool, is_ending: bool) -> None:
        """The first text is never held up, nor is the end once it has been announced."""
        self._is_slow |= self._has_text and time.monotonic() - self._asked > PAUSE_SECONDS
        self._has_text |= has_text
        self._gathers = self._is_slow and size < BACKLOG_BYTES and not is_ending
