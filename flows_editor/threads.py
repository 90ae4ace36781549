"""The threads of authors' requests. Opening SQLite takes longer than most of those, so each keeps its connection."""

from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync
from django.db import connection

MOST_THREADS = 64

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def _keep_connection() -> None:
    if connection.vendor == "sqlite":  # PostgreSQL's go back to their pool
        connection.settings_dict = {**connection.settings_dict, "CONN_MAX_AGE": None}


_threads = ThreadPoolExecutor(MOST_THREADS, "authors", _keep_connection)


def in_thread(work: Callable[Arguments, Result]) -> Callable[Arguments, Awaitable[Result]]:
    return DatabaseSyncToAsync(work, thread_sensitive=False, executor=_threads)
