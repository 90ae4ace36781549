"""Keeps the indexes in PostgreSQL, on connections of their own: an index commits apart from Django's transactions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any, get_args

import psycopg
from django.db import connection
from psycopg_pool import ConnectionPool

from runtime.bot.model import Language
from runtime.conversations.postgres import advisory_key

if TYPE_CHECKING:
    from runtime.knowledge.index import Index

READERS, WAIT_SECONDS = 4, 5
# Every query has an index to go by, which the planner would miss until it has statistics of a new import.
# The keepalives free the lock of a writer whose machine has vanished.
_SETTINGS = """
    SET enable_seqscan = off; SET jit = off; SET max_parallel_workers_per_gather = 0;
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3
"""


class PostgresStorage:
    def __init__(self, parameters: Callable[[], dict[str, Any]]) -> None:
        self._parameters = parameters

    @cached_property
    def _readers(self) -> ConnectionPool:
        options: dict[str, Any] = self._parameters() | {"autocommit": True, "prepare_threshold": None}
        return ConnectionPool(
            options.pop("conninfo", ""),
            kwargs=options,
            min_size=0,
            max_size=READERS,
            timeout=WAIT_SECONDS,
            reconnect_timeout=2,
            configure=_configure,
            check=self._check,
            open=True,
        )

    def _check(self, session: psycopg.Connection[Any]) -> None:
        try:
            ConnectionPool.check_connection(session)
        except psycopg.Error:
            self._readers.check()  # a restart has ended the others too, and the pool pauses after each that it finds
            raise

    def close(self) -> None:
        self._readers.close()

    @contextmanager
    def opened(self, bot_id: str, language: Language, *, often: bool = False) -> Iterator["Index"]:
        with connection.wrap_database_errors, self._readers.connection() as session:
            yield _index(session, bot_id, language)

    @contextmanager
    def writing(self, bot_id: str, language: Language, *, wait: bool = True) -> Iterator["Index"]:
        """The session that holds the lock is the one that writes, so a writer that has lost it can write no more."""
        key = advisory_key(f"index {bot_id}/{language}")
        with connection.wrap_database_errors, psycopg.connect(**self._parameters(), autocommit=True) as session:
            _configure(session)
            if wait:
                session.execute("SELECT pg_advisory_lock(%s)", [key])
            elif session.execute("SELECT pg_try_advisory_lock(%s)", [key]).fetchone() != (True,):
                raise BlockingIOError
            yield _index(session, bot_id, language)
            session.execute("SELECT pg_advisory_unlock(%s)", [key])  # closing would free it only a moment later

    def remove(self, bot_id: str) -> None:
        for language in get_args(Language):
            with self.opened(bot_id, language) as index:
                for document in index.documents().values():
                    index.remove(document.id)

    def discard_if_damaged(self, bot_id: str, language: Language) -> None:
        """PostgreSQL recovers by itself."""


def _configure(session: psycopg.Connection[Any]) -> None:
    session.execute(_SETTINGS)


def _index(session: psycopg.Connection[Any], bot_id: str, language: Language) -> "Index":
    from runtime.indexing.postgres_index import PostgresIndex

    return PostgresIndex(session, f"{bot_id}/{language}", language)
