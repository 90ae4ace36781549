"""`python -m benchmarks.features [--postgresql] [--cpu] [SIZE ...]`"""

import argparse
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from benchmarks.features import editing, talking
from benchmarks.features.bots import SIZES, bot_folder
from tests.support.clients import ApiConversation, Author
from tests.support.model_server import ModelServer
from tests.support.product import Server
from tests.support.services import SECRET_KEY, Postgres


def rows_for(size, author, key):
    editor = editing.Editor(author, size.bot)
    yield from talking.commands(author.server, bot_folder(author.server.folder, size))
    yield from talking.chat_api(ApiConversation(author.server, key, size.bot))
    yield from editing.drafts(editor)
    yield from talking.dev_chat(editor)
    yield from editing.scripts_and_tests(editor)
    yield from editing.history(editor, size)
    yield from editing.whole_bots(editor, size)
    yield from editing.settings(editor, size)


def milliseconds(clock, work, repeats):
    times = []
    for _ in range(repeats):
        began = clock()
        work()
        times.append((clock() - began) * 1000)
    return statistics.median(times)


def cpu_clock(pid):
    """Linux's clock of a process's CPU time, which is finer than psutil's hundredths of a second."""
    return partial(time.clock_gettime, ~pid << 3 | 2)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("sizes", nargs="*", default=list(SIZES), help=f"any of: {'; '.join(SIZES)}")
    parser.add_argument("--postgresql", action="store_true", help="TALKLOOM_TEST_SERVICES names its programs' folder")
    parser.add_argument(
        "--cpu", action="store_true", help="the CPU time of the server's own process, not the wait or a command's"
    )
    options, table = parser.parse_args(), defaultdict(lambda: defaultdict(float))
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        variables = dict(stack.enter_context(closing(ModelServer())).environment)
        if options.postgresql:
            url = stack.enter_context(closing(Postgres())).new_database()
            variables |= {"DATABASE_URL": url, "TALKLOOM_SECRET_KEY": SECRET_KEY}
        server = Server(root, **variables)
        stack.callback(server.kill)
        author, clock = Author(server), cpu_clock(server.process.pid) if options.cpu else time.perf_counter
        key = author.call("POST", "/keys")["key"]
        for size in options.sizes:
            for name, work, repeats in rows_for(SIZES[size], author, key):
                # Of rows with one name, the slowest counts.
                table[name][size] = max(table[name][size], milliseconds(clock, work, repeats))
                print(f"{size}: {name}: {table[name][size]:.1f}", file=sys.stderr)
    print("| Median, in ms |", " | ".join(options.sizes), "|\n|---|" + "--:|" * len(options.sizes))
    for name, times in table.items():
        print(f"| {name} |", " | ".join(f"{ms:,.0f}" if ms >= 10 else f"{ms:.1f}" for ms in times.values()), "|")


if __name__ == "__main__":
    main()
