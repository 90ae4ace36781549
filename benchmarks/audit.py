"""How long the audit log's pages take with 100,000 entries: `python -m benchmarks.audit`."""

import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.support.clients import Author
from tests.support.product import Server

ENTRIES = """
    WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 100000)
    INSERT INTO teams_auditentry (at, actor, action, bot, subject)
    SELECT datetime('now', '+' || n || ' minutes'), 'person' || (n % 40), 'thing.' || (n % 30),
        iif(n % 4, 'guesthouse', 'bot' || (n % 50)), 'subject ' || n
    FROM numbers
"""
PAGES = {
    "the first page": "/audit",
    "a late page": "/audit?before=500",
    "one person": "/audit?actor=person7",
    "filters that nothing meets": "/audit?actor=person7&action=thing.8&of_bot=guesthouse",
    "until a day before all": "/audit?until=2020-01-01T00:00:00Z",
    "the bot with three in four entries": "/bots/guesthouse/audit",
}


def milliseconds(author, path):
    began = time.perf_counter()
    author.call("GET", path)
    return 1000 * (time.perf_counter() - began)


def main(folder):
    server = Server(folder)
    try:
        author = Author(server)
        with closing(sqlite3.connect(folder / "home/talkloom.sqlite3", timeout=20)) as database, database:
            database.execute(ENTRIES)
        for label, path in PAGES.items():
            print(f"{label}: {statistics.median(milliseconds(author, path) for _ in range(9)):.0f} ms", flush=True)
    finally:
        server.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
