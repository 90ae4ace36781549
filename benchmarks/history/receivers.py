"""The CPU time that each app adds to storing a turn: `python -m benchmarks.history.receivers`, on SQLite."""

import logging
import os
import tempfile
import time
from collections import Counter

from benchmarks.history.filling import fill
from talkloom.cli.database import database

CONVERSATIONS = 1500  # few enough for each turn to be stored by itself

spent = Counter()


def timed(work):
    def wrapper(**arguments):
        began = time.thread_time()
        result = work(**arguments)
        spent[work.__module__] += time.thread_time() - began
        return result

    return wrapper


def main():
    from runtime.conversations.app_hooks import load_hooks
    from runtime.conversations.models import Turn
    from runtime.conversations.store import turns_stored
    from runtime.transcripts import indexing

    load_hooks()
    for receiver in turns_stored._live_receivers(None)[0]:
        turns_stored.disconnect(receiver)
        turns_stored.connect(timed(receiver), weak=False)
    indexing.index_some = timed(indexing.index_some)  # which no turn waits for
    logging.getLogger("runtime.engine").setLevel(logging.ERROR)
    fill(CONVERSATIONS)
    for name, seconds in sorted(spent.items()):
        print(f"{name}: {seconds / Turn.objects.count() * 1e6:.0f} µs a turn")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"TALKLOOM_HOME": folder, "TALKLOOM_EMBEDDING_MODEL": "off", "DATABASE_URL": ""}
        with database():
            main()
