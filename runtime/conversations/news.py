"""Lets a client wait for turns that it did not cause, such as an agent's answer."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from weakref import WeakValueDictionary

from channels.db import database_sync_to_async
from django.db import connection

from runtime.conversations import store
from runtime.conversations.store import Address, Outcome
from runtime.engine.events import BotMessage, BotMessageEvent, UserMessageEvent
from runtime.engine.state import State

# Only with PostgreSQL can another server store a turn. Looking costs one row, and many looks share a trip.
LOOK_SECONDS = {"postgresql": 1, "sqlite": 30}
MOST_TURNS = 200

_awaited: WeakValueDictionary[Address, asyncio.Event] = WeakValueDictionary()


def tell(address: Address) -> None:
    if news := _awaited.pop(address, None):
        news.set()


def may_come(state: State) -> bool:
    return bool(state.handover or state.reminders)


async def turns_after(address: Address, number: int, seconds: float) -> list[Outcome]:
    """Waits at most that long for there to be any, and gives at most MOST_TURNS."""
    clock = asyncio.get_running_loop().time
    deadline = clock() + seconds
    while True:
        news = _awaited.setdefault(address, asyncio.Event())
        if (position := await store.load((address, None))) and position.turns > number:
            return await database_sync_to_async(store.turns_after)(address, number, MOST_TURNS)
        if (left := deadline - clock()) <= 0:
            return []
        with suppress(TimeoutError):
            await asyncio.wait_for(news.wait(), min(left, LOOK_SECONDS[connection.vendor]))


def unasked(turns: Iterable[Outcome]) -> list[BotMessage]:
    """An agent's messages, and the bot's when it takes over again or reminds."""
    theirs = (turn for turn in turns if not any(isinstance(event, UserMessageEvent) for event in turn.events))
    return [event.payload for turn in theirs for event in turn.events if isinstance(event, BotMessageEvent)]
