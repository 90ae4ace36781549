"""Takes the turns that a time brings about. Each time is a row, so it outlasts a restart and any server may act."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime
from typing import Any

from channels.db import database_sync_to_async
from django.db.models import Manager
from django.utils import timezone

from runtime.conversations.statements import look
from runtime.conversations.store import Address
from runtime.conversations.turns import Message, Stopping, start_turn
from runtime.engine.interventions import Intervention
from runtime.engine.ports import Impossible, Listener

log = logging.getLogger(__name__)

LOOK_SECONDS, RETRY_SECONDS, MOST_AT_ONCE = 1, 30, 50


class Deadlines:
    """`rows` have a `conversation`, and their time in `column`. The turn must move or delete its row."""

    def __init__(self, kind: str, rows: Manager[Any], column: str, intervention: Intervention) -> None:
        self._kind, self._rows, self._column, self._intervention = kind, rows, column, intervention
        self.under_way: dict[tuple[Address, datetime], asyncio.Task[None]] = {}

    def _overdue(self) -> list[tuple[Address, datetime]]:
        rows = self._rows.filter(**{f"{self._column}__lte": timezone.now()}).order_by(self._column)[:MOST_AT_ONCE]
        listed = rows.values_list("conversation__bot", "conversation__name", self._column)
        return [(Address(bot, "live", name), moment) for bot, name, moment in listed]

    async def meet(self) -> None:
        """A chore. It does not wait for the turns, so that one slow flow delays no other."""
        any_due = f"SELECT 1 FROM {self._rows.model._meta.db_table} WHERE {self._column} <= %s LIMIT 1"
        if not await look(any_due, timezone.now()):
            return
        for due in await database_sync_to_async(self._overdue)():
            if due not in self.under_way:
                self.under_way[due] = asyncio.create_task(self._take_turn(*due))

    async def _take_turn(self, address: Address, moment: datetime) -> None:
        # With an id, a second attempt gives its scripts and requests the same idempotency keys.
        message = Message(None, f"{self._kind}:{moment.isoformat()}", intervention=self._intervention)
        try:
            with suppress(Impossible, Stopping):  # a person or another server was quicker, or another will be
                await asyncio.shield(start_turn(address, message, Listener()))
        except Exception:
            log.exception("The turn of a %s could not be stored.", self._kind, extra=address._asdict())
            await asyncio.sleep(RETRY_SECONDS)
        finally:
            del self.under_way[address, moment]
