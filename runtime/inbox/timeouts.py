"""Gives conversations back to the bot when no one has come. The deadline is a row, so it outlasts a restart."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime

from channels.db import database_sync_to_async
from django.utils import timezone

from runtime.conversations.store import Address
from runtime.conversations.turns import Message, Stopping, start_turn
from runtime.engine.handover import TimeOut
from runtime.engine.ports import Impossible, Listener
from runtime.inbox.models import OpenHandover

log = logging.getLogger(__name__)

LOOK_SECONDS, RETRY_SECONDS, MOST_AT_ONCE = 1, 30, 50

_under_way: dict[tuple[Address, datetime], asyncio.Task[None]] = {}


@database_sync_to_async
def _overdue() -> list[tuple[Address, datetime]]:
    rows = OpenHandover.objects.filter(until__lte=timezone.now()).order_by("until")[:MOST_AT_ONCE]
    listed = rows.values_list("conversation__bot", "conversation__name", "until")
    return [(Address(bot, "live", name), until) for bot, name, until in listed]


async def end_overdue_handovers() -> None:
    """Does not wait for the turns, so that one slow flow delays no other."""
    for due in await _overdue():
        if due not in _under_way:
            _under_way[due] = asyncio.create_task(_end(*due))


async def _end(address: Address, until: datetime) -> None:
    # With an id, a second attempt gives its scripts and requests the same idempotency keys.
    message = Message(None, f"timeout:{until.isoformat()}", intervention=TimeOut())
    try:
        with suppress(Impossible, Stopping):  # an agent or another server was quicker, or another will be
            await asyncio.shield(start_turn(address, message, Listener()))
    except Exception:
        log.exception("A handover could not be ended.", extra=address._asdict())
        await asyncio.sleep(RETRY_SECONDS)
    finally:
        del _under_way[address, until]
