"""Database work for many conversations in one trip to a thread, so that a busy server pays for few trips and syncs."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

from django.db import Error, OperationalError, connection

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batcher(Generic[Item, Result]):
    """Nothing waits for a batch to fill: the next one is whatever came while the last one ran."""

    def __init__(self, work: Callable[[list[Item]], Sequence[Result]]) -> None:
        self._work = work
        self._waiting: SimpleQueue[tuple[Item, asyncio.Future[Result]]] = SimpleQueue()
        # An executor's futures and locks would cost more than the query itself.
        self._thread = threading.Thread(target=self._serve, name="database", daemon=True)

    def __call__(self, item: Item) -> asyncio.Future[Result]:
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.put((item, future))
        if self._thread.ident is None:
            self._thread.start()
        return future

    def _serve(self) -> None:
        _leave_pool()
        while True:
            self._answer([self._waiting.get(), *(self._waiting.get() for _ in range(self._waiting.qsize()))])

    def _answer(self, waiting: list[tuple[Item, asyncio.Future[Result]]]) -> None:
        for loop, batch in groupby(waiting, lambda pair: pair[1].get_loop()):
            items, futures = zip(*batch, strict=True)
            results = self._attempt(list(items))
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(_settle, futures, results)

    def _attempt(self, items: list[Item]) -> Sequence[Result | Exception]:
        """If a batch fails, its items are tried one by one, so that each fails for its own fault alone."""
        try:
            return self._connected(items)
        except Exception as error:
            with suppress(Error):
                connection.close()
            if len(items) == 1 or isinstance(error, OperationalError):
                return [error] * len(items)
            return [self._attempt([item])[0] for item in items]

    def _connected(self, items: list[Item]) -> Sequence[Result]:
        """This thread keeps its connection, which a restart of the database ends unnoticed."""
        kept = connection.connection
        try:
            return self._work(items)
        except OperationalError:
            if not getattr(kept, "broken", False):
                raise
        connection.close()
        return self._work(items)


def _leave_pool() -> None:
    """This thread never gives its connection back, and must not wait for one behind requests."""
    options = dict(connection.settings_dict["OPTIONS"])
    if options.pop("pool", None):
        connection.settings_dict = {**connection.settings_dict, "OPTIONS": options}


def _settle(futures: Sequence[asyncio.Future[Result]], results: Sequence[Result | Exception]) -> None:
    for future, result in zip(futures, results, strict=True):
        if future.done():
            continue
        if isinstance(result, Exception):
            future.set_exception(result)
        else:
            future.set_result(result)


_reads: Batcher[Callable[[], Any], Any] = Batcher(lambda reads: [read() for read in reads])


def quick_read(read: Callable[[], Result]) -> asyncio.Future[Result]:
    """For small, frequent queries. `database_sync_to_async` opens a connection for each, at ten times their cost."""
    return _reads(read)
