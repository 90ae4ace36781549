"""Time and peak memory of `talkloom backup` and `restore`: `python -m benchmarks.backups [TURNS …]`.

With TALKLOOM_TEST_SERVICES set, also into and out of PostgreSQL.
"""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.support.bots import bot_files, flow, form
from tests.support.clients import ApiConversation, import_bot
from tests.support.product import COMMAND, Installation, Server
from tests.support.services import PROGRAMS, SECRET_KEY, Postgres

COPIES = """
    WITH RECURSIVE numbers(n) AS (
        SELECT max(number) + 1 FROM conversations_turn UNION ALL SELECT n + 1 FROM numbers WHERE n < ?
    )
    INSERT INTO conversations_turn (
        conversation_id, number, message_id, created_at, deployment_id, rollbacks, history_from, messages, state, events
    ) SELECT conversation_id, n, hex(randomblob(16)), created_at, deployment_id, 0, 1, messages, state, events
    FROM numbers, conversations_turn WHERE number = 1
"""


def measure(turns, label, installation, *arguments):
    began = time.monotonic()
    process = subprocess.Popen([COMMAND, *arguments], env=installation.environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    seconds, cpu = time.monotonic() - began, usage.ru_utime + usage.ru_stime
    print(f"| {turns:,} | {label} | {seconds:.1f} | {cpu:.1f} | {usage.ru_maxrss / 1024:.0f} |", flush=True)


def main(folder, sizes):
    source = Server(folder)
    try:
        import_bot(source, "bot", bot_files({"book": flow(form({"name": "text", "guests": "integer"}))}), "--deploy")
        ApiConversation(source, source.run("key").stdout.strip(), "bot").send('/book{"name": "Ada"}')
    finally:
        source.kill()
    file = folder / "backup"
    print("| Turns | | Seconds | Of CPU | Peak memory, MB |\n|--:|---|--:|--:|--:|")
    for turns in sorted(sizes):
        with closing(sqlite3.connect(folder / "home/talkloom.sqlite3")) as database, database:
            database.execute(COPIES, [turns])
        measure(turns, "backup from SQLite", source, "backup", file)
        measure(turns, "restore into SQLite", Installation(folder / str(turns)), "restore", file)
        if PROGRAMS:
            with closing(Postgres()) as postgres:
                shared = Installation(folder, DATABASE_URL=postgres.new_database(), TALKLOOM_SECRET_KEY=SECRET_KEY)
                measure(turns, "restore into PostgreSQL", shared, "restore", file)
                measure(turns, "backup from PostgreSQL", shared, "backup", file)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), [int(size) for size in sys.argv[1:]] or [20_000, 200_000])
