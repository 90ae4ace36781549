"""Lets a slow model's tokens gather for a moment, so that every later stage wakes once for several."""

import asyncio
import time
from typing import ClassVar

LEAST_SECONDS, MOST_SECONDS = 0.03, 0.2
BATCHES_A_SECOND = 1200  # for all streams together: what leaves a core time for the turns that begin and end
PAUSE_SECONDS = 0.004  # a wait this long shows that the model, not the network, sets the pace
BACKLOG_BYTES = 2**14  # after a read this long, more is probably waiting


class Pace:
    """Of one reply."""

    _gathering: ClassVar[int] = 0

    def __init__(self) -> None:
        self._has_text = self._is_slow = self._gathers = False
        self._asked = 0.0

    async def before_read(self) -> None:
        if self._gathers:
            Pace._gathering += 1
            try:
                await asyncio.sleep(min(max(Pace._gathering / BATCHES_A_SECOND, LEAST_SECONDS), MOST_SECONDS))
            finally:
                Pace._gathering -= 1
        self._asked = time.monotonic()

    def after_read(self, size: int, *, has_text: bool, is_ending: bool) -> None:
        """The first text is never held up, nor is the end once it has been announced."""
        self._is_slow |= self._has_text and time.monotonic() - self._asked > PAUSE_SECONDS
        self._has_text |= has_text
        self._gathers = self._is_slow and size < BACKLOG_BYTES and not is_ending
