"""Gives conversations back to the bot when no one has come. The deadline is a row, so it outlasts a restart."""

import asyncio
import logging

from channels.db import database_sync_to_async
from django.utils import timezone

from runtime.conversations.store import Address, Outcome
from runtime.conversations.turns import Message, start_turn
from runtime.engine.handover import TimeOut
from runtime.engine.ports import Impossible, Listener
from runtime.inbox.models import OpenHandover

log = logging.getLogger(__name__)

LOOK_SECONDS, MOST_AT_ONCE = 1, 50

_under_way: dict[Address, asyncio.Task[Outcome]] = {}


@database_sync_to_async
def _overdue() -> list[Address]:
    rows = OpenHandover.objects.filter(until__lte=timezone.now()).order_by("until")[:MOST_AT_ONCE]
    return [Address(bot, "live", name) for bot, name in rows.values_list("conversation__bot", "conversation__name")]


async def end_overdue_handovers() -> None:
    """Does not wait for the turns, so that one slow flow delays no other."""
    for address in [address for address, turn in _under_way.items() if turn.done()]:
        # Impossible means that an agent or another server was quicker.
        if not (turn := _under_way.pop(address)).cancelled() and not isinstance(turn.exception(), Impossible | None):
            log.error("A handover could not be ended.", exc_info=turn.exception(), extra=address._asdict())
    for address in await _overdue():
        if address not in _under_way:
            _under_way[address] = start_turn(address, Message(None, intervention=TimeOut()), Listener())
