"""Keeps two servers from running one conversation at once, by advisory locks of PostgreSQL.

They belong to a session, so those of a server that dies are free at once. All of a process's locks share one session.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from hashlib import blake2b
from typing import Any

import psycopg
from django.db import OperationalError

log = logging.getLogger(__name__)

POLL_SECONDS, HEARTBEAT_SECONDS, ANSWER_SECONDS = 0.005, 0.25, 5
GRACE_SECONDS = 3 * HEARTBEAT_SECONDS
# Frees the locks of a server that hangs or is cut off, well after that server has given them up itself.
_EXPIRY = "SET idle_session_timeout = '15s'"
_EXCHANGE = """
    SELECT (SELECT count(pg_advisory_unlock(key)) FROM unnest(%s::bigint[]) key),
           ARRAY(SELECT key FROM unnest(%s::bigint[]) key WHERE pg_try_advisory_lock(key))
"""


class SharedLocks:
    def __init__(self, parameters: dict[str, Any]) -> None:
        self._parameters = parameters
        self._wanted: dict[int, asyncio.Future[None]] = {}
        self._held: dict[int, asyncio.Timeout] = {}
        self._in_session: set[int] = set()
        self._news = asyncio.Event()
        self._keeper: asyncio.Task[None] | None = None
        self._was_lost = False

    @asynccontextmanager
    async def holding(self, name: str) -> AsyncIterator[None]:
        """One task of a process at a time may ask for a name. If the lock is lost, the block is cancelled.

        Raises OperationalError.
        """
        key = int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), signed=True)
        if self._keeper is None or self._keeper.done():
            self._keeper = asyncio.create_task(self._keep())
        try:
            async with asyncio.timeout(None) as self._held[key]:
                self._wanted[key] = asyncio.get_running_loop().create_future()
                self._news.set()
                await self._wanted[key]
                yield
        except TimeoutError:
            raise OperationalError("The connection to the database was lost.") from None
        finally:
            del self._held[key], self._wanted[key]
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
                await self._exchange(session)
        except (psycopg.Error, TimeoutError) as error:
            log.warning("No locks can be held in the database: %s", error)
        finally:
            self._was_lost, self._keeper = True, None
            self._in_session.clear()
            for block in self._held.values():
                if not block.expired():
                    block.reschedule(0)
            if session:
                await session.close()

    async def _exchange(self, session: psycopg.AsyncConnection[Any]) -> None:
        """One round trip for all that has been released or asked for meanwhile; with neither, a heartbeat."""
        self._news.clear()
        waiting = {key: granted for key, granted in self._wanted.items() if not granted.done()}
        released = self._in_session - self._wanted.keys()
        asking = asyncio.create_task(
            session.execute(_EXCHANGE, (list(released), list(waiting.keys() - self._in_session)))
        )
        # Not cancelled at the timeout, since psycopg would first wait for the database to confirm that.
        if not (await asyncio.wait([asking], timeout=ANSWER_SECONDS))[0]:
            asking.cancel()
            raise TimeoutError("it does not answer")
        [(_, taken)] = await asking.result().fetchall()
        self._in_session = self._in_session - released | set(taken)
        for key in waiting.keys() & self._in_session:
            if not waiting[key].done():
                waiting[key].set_result(None)
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS if waiting.keys() - self._in_session else HEARTBEAT_SECONDS):
                await self._news.wait()
