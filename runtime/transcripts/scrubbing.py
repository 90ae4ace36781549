"""Removes what deleted conversations leave in SQLite's files: words in the search index, and old pages in the log.

`secure_delete` has overwritten the rows themselves. PostgreSQL's autovacuum sees to its own files.
"""

import threading

from channels.db import database_sync_to_async
from django.db import connection

RETRY_SECONDS, WAIT_MILLISECONDS = 10, 200

_owed = threading.Event()
_owed.set()  # the last server may have ended between deleting and scrubbing


def scrub() -> None:
    """Outside any transaction."""
    if connection.vendor != "sqlite":
        return
    _owed.clear()
    is_done = False
    try:
        with connection.cursor() as cursor:
            # Until its segments are merged, FTS5 only notes that a word is gone, and names it in doing so.
            cursor.execute("INSERT INTO conversation_search (conversation_search) VALUES ('optimize')")
            [usual_wait] = cursor.execute("PRAGMA busy_timeout").fetchone()
            # It keeps writers out while it waits for readers, and a backup reads for minutes.
            cursor.execute(f"PRAGMA busy_timeout={WAIT_MILLISECONDS}")
            try:
                is_done = not cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            finally:
                cursor.execute(f"PRAGMA busy_timeout={usual_wait}")
    finally:
        if not is_done:
            _owed.set()


async def scrub_if_owed() -> None:
    if _owed.is_set():
        await database_sync_to_async(scrub)()
