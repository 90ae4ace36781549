"""The workers of one set of scripts, and who gets which."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from runtime.sandbox.process import Worker

MAX_SOLO_WORKERS = 32
STREAMS_PER_WORKER = 48
# Most calls take far less than a fork, so a short queue beats a new process.
PATIENCE_SECONDS = 0.03


class Crew:
    """A validator or action has a worker to itself while it runs; streams share one."""

    def __init__(
        self, start_worker: Callable[[Callable[[Worker], None]], Worker], has_room: Callable[[bool], bool]
    ) -> None:
        """`has_room` says whether the pool can take another worker, given whether it is the first of its kind here."""
        self._start_worker, self._has_room = start_worker, has_room
        self._waiting_streams = 0
        self._solo: list[Worker] = []
        self._shared: list[Worker] = []
        self._free: list[Worker] = []
        self._queue: deque[asyncio.Future[Worker]] = deque()
        self._last_progress = 0.0

    @property
    def workers(self) -> list[Worker]:
        return [*self._solo, *self._shared]

    @property
    def idle(self) -> list[Worker]:
        return [*self._free, *(worker for worker in self._shared if not worker.inboxes)]

    @property
    def has_queue(self) -> bool:
        return self._waiting_streams > 0 or any(not turn.done() for turn in self._queue)

    async def for_stream(self) -> Worker:
        self._waiting_streams += 1
        try:
            while not (worker := self._with_room_for_stream()):  # noqa: ASYNC110
                await asyncio.sleep(PATIENCE_SECONDS)
            return worker
        finally:
            self._waiting_streams -= 1

    def _with_room_for_stream(self) -> Worker | None:
        for worker in self._shared:
            if len(worker.inboxes) < STREAMS_PER_WORKER and not ((worker.inboxes and worker.blocked) or worker.spoilt):
                return worker
        if not self._has_room(not self._shared):
            return None
        self._shared.append(self._start_worker(self._forget))
        return self._shared[-1]

    async def take(self, nested: bool) -> Worker:
        """A nested call may pass the limits, since the call that waits for it holds a worker."""
        if self._free:
            return self._free.pop()
        if not self._solo and self._has_room(True):
            return self._grow()
        turn: asyncio.Future[Worker] = asyncio.get_running_loop().create_future()
        self._queue.append(turn)
        try:
            return await self._wait(turn, nested)
        except asyncio.CancelledError:
            if turn.done():
                self.give_back(turn.result())
            raise
        finally:
            turn.cancel()

    async def _wait(self, turn: asyncio.Future[Worker], nested: bool) -> Worker:
        began = time.monotonic()
        while True:
            await asyncio.wait([turn], timeout=PATIENCE_SECONDS)
            if turn.done():
                return turn.result()
            now = time.monotonic()
            stuck = now - self._last_progress > PATIENCE_SECONDS or now - began > 3 * PATIENCE_SECONDS
            if stuck and (nested or (len(self._solo) < MAX_SOLO_WORKERS and self._has_room(not self._solo))):
                return self._grow()

    def give_back(self, worker: Worker) -> None:
        if worker.ended:
            return
        self._last_progress = time.monotonic()
        while self._queue:
            if not (turn := self._queue.popleft()).done():
                turn.set_result(worker)
                return
        self._free.append(worker)

    def _grow(self) -> Worker:
        self._solo.append(self._start_worker(self._forget))
        return self._solo[-1]

    def _forget(self, worker: Worker) -> None:
        for group in (self._solo, self._shared, self._free):
            if worker in group:
                group.remove(worker)
