"""Keeps slow work off the event loop, without holding up the exit of the process."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Generic, TypeVar

T = TypeVar("T")

# All native code runs here, in short jobs. One thread needs no locks; and the exit waits for the job in hand, where
# cutting off a daemon thread inside onnxruntime could abort the process.
worker = ThreadPoolExecutor(1, thread_name_prefix="matching")


class Exiting(BaseException):
    """The process is ending, which is no failure to report."""


def on_worker(job: Callable[[], T]) -> T:
    """For the steps of a Preparation."""
    try:
        future = worker.submit(job)
    except RuntimeError:
        raise Exiting from None
    return future.result()


class Preparation(Generic[T]):
    """Long work on a daemon thread. All callers share one deadline, so those who come after it do not wait."""

    def __init__(self, work: Callable[[], T | None], deadline: float) -> None:
        self.deadline = deadline
        self._future: Future[T | None] = Future()
        self._future.set_running_or_notify_cancel()  # so that a caller who gives up does not cancel it
        threading.Thread(target=self._run, args=[work], name="matching-preparation", daemon=True).start()

    def _run(self, work: Callable[[], T | None]) -> None:
        result = None
        try:
            with suppress(Exiting):
                result = work()
        finally:
            self._future.set_result(result)

    @property
    def pending(self) -> bool:
        return not self._future.done()

    @property
    def failed(self) -> bool:
        return not self.pending and self._future.result() is None

    def wait(self, seconds: float | None) -> T | None:
        return self._future.result(seconds)

    async def result(self) -> T | None:
        """None if it has failed or is late."""
        if self.pending and (seconds := self.deadline - time.monotonic()) > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.wrap_future(self._future), seconds)
        return None if self.pending else self._future.result()
