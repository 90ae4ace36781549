"""Removes what deleted conversations leave in SQLite's files: words in the search index, and old pages in the log.

`secure_delete` has overwritten the rows themselves. PostgreSQL's autovacuum sees to its own files.
"""

import threading
import time

from channels.db import database_sync_to_async
from django.db import connection
from django.db.backends.utils import CursorWrapper

RETRY_SECONDS, WAIT_MILLISECONDS = 10, 200
PAGES_A_STEP, MOST_STEPS, PAUSE_SECONDS = 100, 500, 0.01

running = threading.Lock()
_owed = threading.Event()
_owed.set()  # the last server may have ended between deleting and scrubbing


def scrub() -> None:
    """Outside any transaction."""
    if connection.vendor != "sqlite":
        return
    with running, connection.cursor() as cursor:
        _owed.set()
        _merge_index(cursor)
        if _empty_log(cursor):
            _owed.clear()


scrub_aside = database_sync_to_async(scrub, thread_sensitive=False)


def _merge_index(cursor: CursorWrapper) -> None:
    """Until its segments are one, FTS5 only notes that a word is gone, and names it in doing so.

    Turns are stored between the steps. Each write to the index starts them anew, so the last one does all that is left.
    """
    for _ in range(MOST_STEPS):
        before = connection.connection.total_changes
        cursor.execute(
            "INSERT INTO conversation_search (conversation_search, rank) VALUES ('merge', %s)", [-PAGES_A_STEP]
        )
        if connection.connection.total_changes - before < 2:  # FTS5's way to say that there was nothing to do
            break
        time.sleep(PAUSE_SECONDS)
    cursor.execute("INSERT INTO conversation_search (conversation_search) VALUES ('optimize')")


def _empty_log(cursor: CursorWrapper) -> bool:
    """It keeps writers out while it waits for readers, and a backup reads for minutes. So it soon gives up."""
    [usual_wait] = cursor.execute("PRAGMA busy_timeout").fetchone()
    cursor.execute(f"PRAGMA busy_timeout={WAIT_MILLISECONDS}")
    try:
        return not cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        cursor.execute(f"PRAGMA busy_timeout={usual_wait}")


async def scrub_if_owed() -> None:
    if _owed.is_set() and not running.locked():
        await scrub_aside()
