"""Lets one server at a time run a conversation, in the order of arrival, by advisory locks of PostgreSQL.

They belong to a session, so those of a server that dies are free at once. All of a process's locks share one session.
A message holds a ticket from its arrival on: a shared lock whose number is the database's time. It gets the
conversation's exclusive lock only when no other server has an earlier ticket.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

import psycopg
from django.db import OperationalError

from runtime.conversations.postgres import advisory_key

log = logging.getLogger(__name__)

POLL_SECONDS, HEARTBEAT_SECONDS, ANSWER_SECONDS = 0.005, 0.25, 5
GRACE_SECONDS = 3 * HEARTBEAT_SECONDS
# Frees the locks of a server that hangs or is cut off, well after that server has given them up itself.
_EXPIRY = "SET idle_session_timeout = '15s'"
_WRAP = 2**31  # tickets count milliseconds, and begin again after 24 days
_EXCHANGE = f"""
    SELECT
        (SELECT count(pg_advisory_unlock(key)) FROM unnest(%(released)s::bigint[]) key),
        (SELECT count(pg_advisory_unlock_shared(line, ticket))
         FROM unnest(%(left)s::int[], %(left_tickets)s::int[]) AS gone(line, ticket)),
        (SELECT count(pg_try_advisory_lock_shared(line, now)) FROM unnest(%(arrived)s::int[]) line),
        now,
        ARRAY(
            SELECT key FROM unnest(%(keys)s::bigint[], %(lines)s::int[], %(tickets)s::int[]) AS own(key, line, ticket)
            WHERE CASE WHEN EXISTS (
                SELECT FROM pg_locks
                WHERE locktype = 'advisory' AND mode = 'ShareLock' AND pid <> pg_backend_pid()
                AND classid::bigint = line
                AND mod({_WRAP} + coalesce(ticket, now) - objid::bigint, {_WRAP}) BETWEEN 1 AND {_WRAP // 2}
            ) THEN false ELSE pg_try_advisory_lock(key) END
        )
    FROM (SELECT mod((extract(epoch FROM statement_timestamp()) * 1000)::bigint, {_WRAP})::int AS now) clock
"""


@dataclass(eq=False)
class _Claim:
    key: int
    block: asyncio.Timeout
    granted: asyncio.Event
    is_next: bool = False
    """Among this process's claims to the key."""
    ticket: int | None = None
    is_over: bool = False

    @property
    def line(self) -> int:
        return self.key % _WRAP


class SharedLocks:
    def __init__(self, parameters: dict[str, Any]) -> None:
        self._parameters = parameters
        self._claims: list[_Claim] = []
        self._news = asyncio.Event()
        self._keeper: asyncio.Task[None] | None = None
        self._was_lost = False

    @asynccontextmanager
    async def holding(self, name: str, own_lock: asyncio.Lock) -> AsyncIterator[None]:
        """`own_lock` orders this process's tasks. If the session is lost, the block is cancelled.

        Raises OperationalError.
        """
        key = advisory_key(name)
        self._keeper = self._keeper or asyncio.create_task(self._keep())
        self._claims.append(claim := _Claim(key, asyncio.timeout(None), asyncio.Event()))
        self._news.set()
        try:
            async with claim.block, own_lock:
                claim.is_next = True
                self._news.set()
                await claim.granted.wait()
                yield
        except TimeoutError:
            raise OperationalError("The connection to the database was lost.") from None
        finally:
            claim.is_over = True
            self._news.set()

    async def _keep(self) -> None:
        session = None
        try:
            session = await psycopg.AsyncConnection.connect(**self._parameters, autocommit=True)
            await session.execute(_EXPIRY)
            if self._was_lost:  # after a restart of the database, other servers may not have noticed yet
                await asyncio.sleep(GRACE_SECONDS)
            self._was_lost = False
            while True:
                self._news.clear()
                is_waiting = await self._exchange(session)
                with suppress(TimeoutError):
                    async with asyncio.timeout(POLL_SECONDS if is_waiting else HEARTBEAT_SECONDS):
                        await self._news.wait()
        except (psycopg.Error, TimeoutError) as error:
            log.warning("No locks can be held in the database: %s", error)
        finally:
            lost, self._claims, self._keeper, self._was_lost = self._claims, [], None, True
            for claim in lost:
                if not claim.is_over:
                    claim.block.reschedule(0)
            if session:
                await session.close()

    async def _exchange(self, session: psycopg.AsyncConnection[Any]) -> bool:
        """One round trip for all that has happened meanwhile; with nothing, a heartbeat. Says whether any must wait."""
        left = [claim for claim in self._claims if claim.is_over and claim.ticket is not None]
        self._claims = [claim for claim in self._claims if not claim.is_over]
        arrived = [claim for claim in self._claims if claim.ticket is None]
        waiting = [claim for claim in self._claims if claim.is_next and not claim.granted.is_set()]
        values = {
            "released": [claim.key for claim in left if claim.granted.is_set()],
            "left": [claim.line for claim in left],
            "left_tickets": [claim.ticket for claim in left],
            "arrived": [claim.line for claim in arrived],
            "keys": [claim.key for claim in waiting],
            "lines": [claim.line for claim in waiting],
            "tickets": [self._earliest(claim) for claim in waiting],
        }
        asking = asyncio.create_task(session.execute(_EXCHANGE, values))
        # Not `timeout`, since psycopg would first wait for the database to confirm the cancellation.
        if not (await asyncio.wait([asking], timeout=ANSWER_SECONDS))[0]:
            asking.cancel()
            raise TimeoutError("it does not answer")
        [(*_, now, taken)] = await asking.result().fetchall()
        for claim in arrived:
            claim.ticket = now
        for claim in waiting:
            if claim.key in taken:
                claim.granted.set()
        return len(taken) < len(waiting)

    def _earliest(self, claim: _Claim) -> int | None:
        """Its own ticket, unless the clock was set back: then two servers would each wait for the other."""
        if (own := claim.ticket) is None:
            return None
        tickets = (other.ticket for other in self._claims if other.key == claim.key and other.ticket is not None)
        return min(tickets, key=lambda ticket: (ticket - own + _WRAP // 2) % _WRAP)
