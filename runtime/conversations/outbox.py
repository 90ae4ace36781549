"""Carries what a running turn says to a client, at the client's pace."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from runtime.engine.ports import Json, Listener


class Outbox(Listener):
    def __init__(self) -> None:
        self._frames: list[Json] = []
        self._news = asyncio.Event()

    def put(self, frame: Json) -> None:
        self._frames.append(frame)
        self._news.set()

    def copy(self) -> "Outbox":
        other = Outbox()
        for frame in self._frames:
            other.put(frame)
        return other

    def on_delta(self, text: str) -> None:
        self.put({"type": "delta", "text": text})

    def on_partial_data(self, data: object) -> None:
        if self._frames and self._frames[-1]["type"] == "data":
            self._frames.pop()  # each holds all of the one before
        self.put({"type": "data", "data": data})

    async def until_end_of(self, turn: asyncio.Task[Any]) -> AsyncIterator[list[Json]]:
        turn.add_done_callback(lambda _: self._news.set())
        while self._frames or not turn.done():
            await self._news.wait()
            self._news.clear()
            if self._frames:
                frames, self._frames = self._frames, []
                yield frames
