"""One running call of a script, as the worker sees it."""

import asyncio
import itertools
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Literal

from runtime.sdk.channel import Channel
from runtime.sdk.protocol import CHUNK_MARK, Answer, Output, Request, RequestName, Start
from runtime.sdk.values import clean_text

FLUSH_SECONDS = 0.03


class OutOfTime(BaseException):
    """Not an Exception, so that a script's `except Exception` lets it pass."""


class Call:
    def __init__(self, start: Start, channel: Channel, handle_unread_soon: Callable[[], None]) -> None:
        self.id, self.start, self.channel = start.call, start, channel
        self.loop = asyncio.get_running_loop()
        self.tasks: set[asyncio.Task[Any]] = set()
        self.seconds_spent = 0.0
        self.model_waits = 0
        self.out_of_time = False
        self.log_lines = 0
        self.printed = ""
        self.inflow: asyncio.Queue[list[str] | None] = asyncio.Queue()
        self.answers: dict[int, asyncio.Queue[Answer]] = {}
        self._handle_unread_soon = handle_unread_soon
        self._requests = itertools.count()
        self._outflow: list[str] = []
        self._flush_by = 0.0

    def cancel(self) -> None:
        for task in list(self.tasks):
            task.cancel()

    @contextmanager
    def waiting_for_model(self) -> Iterator[None]:
        self.model_waits += 1
        try:
            yield
        finally:
            self.model_waits -= 1

    async def chunks(self) -> AsyncIterator[str]:
        mark = CHUNK_MARK if self.start.marks_chunks else ""
        while True:
            with self.waiting_for_model():
                batch = await self.inflow.get()
            if batch is None:
                self.emit(mark)
                return
            for chunk in batch:
                self.seconds_spent = 0  # the time limit is for each chunk
                self.emit(mark)
                yield chunk

    def emit(self, text: str) -> None:
        """Text goes out in one message when the script next waits, or sooner if it keeps working."""
        if self.out_of_time:
            raise OutOfTime
        if not text:
            return
        self._outflow.append(text)
        if len(self._outflow) == 1:
            self._flush_by = time.monotonic() + FLUSH_SECONDS
            self.loop.call_soon(self.flush)
        elif time.monotonic() > self._flush_by:
            self.flush()

    def flush(self) -> None:
        if self._outflow:
            text, self._outflow = clean_text("".join(self._outflow)), []
            self.channel.send(Output(call=self.id, text=text))

    def request(self, name: RequestName, **arguments: Any) -> asyncio.Queue[Answer]:
        number = next(self._requests)
        self.channel.send(Request(call=self.id, request=number, name=name, **arguments))
        self.answers[number] = asyncio.Queue()
        return self.answers[number]

    async def ask(self, name: RequestName, **arguments: Any) -> Answer:
        return await self.request(name, **arguments).get()

    def ask_blocking(self, name: Literal["history", "secret", "variable"], data: str | None = None) -> Answer:
        if threading.current_thread() is not threading.main_thread():
            return asyncio.run_coroutine_threadsafe(self.ask(name, data=data), self.loop).result()
        number = next(self._requests)
        self.channel.send(Request(call=self.id, request=number, name=name, data=data))
        self._handle_unread_soon()  # for whatever else arrives meanwhile
        while True:
            self.channel.wait()
            for message in self.channel.unread:
                if isinstance(message, Answer) and (message.call, message.request) == (self.id, number):
                    return message


current_call: ContextVar[Call | None] = ContextVar("current_call", default=None)
