"""Database work for many conversations in one trip to a thread, so that a busy server pays for few trips and syncs."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from django.db import OperationalError, connection

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batcher(Generic[Item, Result]):
    """Nothing waits for a batch to fill: the next one is whatever came while the last one ran."""

    def __init__(self, work: Callable[[list[Item]], Sequence[Result]]) -> None:
        self._work = work
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._runner: asyncio.Task[None] | None = None

    def __call__(self, item: Item) -> asyncio.Future[Result]:
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._run())
        return future

    async def _run(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            items = [item for item, _ in batch]
            results = await asyncio.get_running_loop().run_in_executor(self._thread, self._attempt, items)
            for (_, future), result in zip(batch, results, strict=True):
                if future.done():
                    continue
                if isinstance(result, Exception):
                    future.set_exception(result)
                else:
                    future.set_result(result)

    def _attempt(self, items: list[Item]) -> Sequence[Result | Exception]:
        """If a batch fails, its items are tried one by one, so that each fails for its own fault alone."""
        try:
            return self._connected(items)
        except Exception as error:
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
