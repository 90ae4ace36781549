"""The CPU time that each app adds to storing a turn: `python -m benchmarks.history.receivers`, on SQLite."""

import logging
import os
import tempfile
import time
from collections import Counter

from benchmarks.history.filling import fill
from benchmarks.history.scenes import BOT
from talkloom.cli.database import database

CONVERSATIONS, AT_ONCE = 1000, (1, 8)

spent = Counter()


def timed(work):
    def wrapper(**arguments):
        began = time.thread_time()
        result = work(**arguments)
        spent[work.__module__] += time.thread_time() - began
        return result

    return wrapper


def microseconds_a_turn(at_once):
    from flows_editor.bots import delete_bot
    from runtime.conversations.models import Turn

    spent.clear()
    fill(CONVERSATIONS, at_once)
    turns = Turn.objects.count()
    delete_bot(BOT, "ada")
    return {name: seconds / turns * 1e6 for name, seconds in spent.items()}


def main():
    from runtime.conversations.app_hooks import load_hooks
    from runtime.conversations.store import turns_stored
    from runtime.transcripts import indexing

    load_hooks()
    for receiver in turns_stored._live_receivers(None)[0]:
        turns_stored.disconnect(receiver)
        turns_stored.connect(timed(receiver), weak=False)
    indexing.index_some = timed(indexing.index_some)  # which no turn waits for
    logging.getLogger("runtime.engine").setLevel(logging.ERROR)
    alone, together = map(microseconds_a_turn, AT_ONCE)
    print(f"| µs a turn | One conversation | {AT_ONCE[1]} at once |\n|---|--:|--:|")
    for name in sorted(alone):
        print(f"| {name} | {alone[name]:.0f} | {together[name]:.0f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"TALKLOOM_HOME": folder, "TALKLOOM_EMBEDDING_MODEL": "off", "DATABASE_URL": ""}
        with database():
            main()
