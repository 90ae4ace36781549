"""Written-out SQL for what runs on every turn or every second, where the ORM would cost several times the query."""

from collections.abc import Awaitable, Sequence
from datetime import datetime
from functools import partial
from itertools import chain
from typing import Any

from django.db import connection
from django.db.backends.utils import CursorWrapper

from runtime.conversations.batching import quick_read

Row = Sequence[Any]

MOST_PARAMETERS = 999  # the least that any SQLite allows


def marks(count: int) -> str:
    return f"({', '.join(['%s'] * count)})"


def write_rows(cursor: CursorWrapper, statement: str, rows: Sequence[Row]) -> None:
    """Puts them in place of `{}`. `executemany` would run a statement for each, and give up the GIL twice for it."""
    at_once = MOST_PARAMETERS // len(rows[0]) if rows else 1
    for first in range(0, len(rows), at_once):
        part = rows[first : first + at_once]
        cursor.execute(statement.format(", ".join([marks(len(part[0]))] * len(part))), list(chain.from_iterable(part)))


def read_rows(query: str, *parameters: Any) -> list[Any]:
    adapt = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(query, [adapt(value) if isinstance(value, datetime) else value for value in parameters])
        return list(cursor.fetchall())


def look(query: str, *parameters: Any) -> Awaitable[list[Any]]:
    return quick_read(partial(read_rows, query, *parameters))
