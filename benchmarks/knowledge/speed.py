"""Indexing through `talkloom import --deploy`, and search through the editor's API and the chat API."""

import argparse
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing
from itertools import accumulate
from pathlib import Path

import numpy as np
from django.conf import settings

from runtime.indexing.postgres_storage import PostgresStorage
from runtime.knowledge.index import packed
from runtime.knowledge.library import Library
from runtime.matching.matcher import LocalMatcher
from tests.support.bots import bot_files, flow, write_files
from tests.support.clients import ApiConversation, Author
from tests.support.product import COMMAND, Server
from tests.support.services import PROGRAMS, SECRET_KEY, Postgres

SIZES, EMBEDDED_SIZES = (5_000, 50_000), (250, 2_500)
PER_FILE, QUESTIONS, DIMENSIONS = 250, 100, 384
BOT = bot_files({"ask": flow({"type": "knowledge"}, examples=None)}, fallback_flow="ask")


def vocabulary():
    """The words of the docs, the commonest first, and then a long tail of product codes."""
    docs = " ".join(page.read_text() for page in sorted((Path(__file__).parents[2] / "docs").glob("*.md")))
    words = [word for word, _ in Counter(re.findall(r"[a-z]+", docs)).most_common()]
    return words + [f"k{number}" for number in range(30_000)]


def passages(count):
    """Of 50 words each, drawn by Zipf's law."""
    chance, words = random.Random(count), vocabulary()
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    return [chance.choices(words, cum_weights=weights, k=50) for _ in range(count)]


def write_bot(folder, texts):
    sections = [f"# {' '.join(words[:3])}\n\n{' '.join(words[3:])}.\n\n" for words in texts]
    starts = range(0, len(sections), PER_FILE)
    return write_files(folder, BOT | {f"knowledge/{n}.md": "".join(sections[n : n + PER_FILE]) for n in starts})


def timed_import(server, folder):
    """The CPU time and the peak of memory of the command, and so without those of PostgreSQL."""
    command = [COMMAND, "import", folder, "--deploy"]
    process = subprocess.Popen(command, env=server.environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("The import failed.")
    return f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss // 1024} MB"


def spread(times):
    return f"{statistics.median(times):.1f} ({statistics.quantiles(times, n=20)[-1]:.1f})"


def add_random_vectors(server, bot):
    """Embedding 50,000 passages takes minutes, and a search takes the same time whatever the vectors hold."""
    library, chance = Library(server.folder / "home/knowledge", LocalMatcher()), np.random.default_rng(0)
    if url := server.environment.get("DATABASE_URL"):
        library.storage = PostgresStorage(lambda: {"conninfo": url})
    with library.storage.writing(bot, "en") as index:
        for document in index.documents().values():
            vectors = chance.normal(0, DIMENSIONS**-0.5, (document.passages, DIMENSIONS))
            index.add_vectors(document, library.matcher.model_name("en"), map(packed, vectors))


def timed_searches(server, key, author, bot, texts):
    chance = random.Random(1)
    questions = [" ".join(chance.sample(chance.choice(texts), chance.randint(3, 12))) for _ in range(QUESTIONS)]
    searches = [author.call("POST", f"/bots/{bot}/knowledge/search", text=text)["milliseconds"] for text in questions]
    turns = []
    for text in questions:
        began = time.perf_counter()
        ApiConversation(server, key, bot).send(text)
        turns.append((time.perf_counter() - began) * 1000)
    return f"{spread(searches)} | {spread(turns)}"


def measure(server):
    author, texts = Author(server), {f"size{count}": passages(count) for count in SIZES}
    key = author.call("POST", "/keys")["key"]
    for bot in texts:
        folder = write_bot(server.folder / bot, texts[bot])
        imports = f"{timed_import(server, folder)} | {timed_import(server, folder)}"
        print(f"| {len(texts[bot]):,}, words | {imports} | {timed_searches(server, key, author, bot, texts[bot])} |")
        add_random_vectors(server, bot)
    server.kill()
    server.environment["TALKLOOM_EMBEDDING_MODEL"] = ""
    server.start(port=server.url.rpartition(":")[2])
    for count in EMBEDDED_SIZES:
        folder = write_bot(server.folder / f"embedded{count}", passages(count))
        print(f"| {count:,}, hybrid | {timed_import(server, folder)} | {timed_import(server, folder)} | | |")
    for bot in texts:
        print(f"| {len(texts[bot]):,}, hybrid | | | {timed_searches(server, key, author, bot, texts[bot])} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true", help="on one that it starts from TALKLOOM_TEST_SERVICES")
    if (on_postgresql := parser.parse_args().postgresql) and not PROGRAMS:
        parser.error("set TALKLOOM_TEST_SERVICES to the folder of PostgreSQL's programs")
    print("| Passages | Import | Import again | Search, ms (95%) | Chat API turn, ms (95%) |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        variables = {}
        if on_postgresql:
            settings.configure()  # PostgresStorage raises its errors as Django's
            postgres = stack.enter_context(closing(Postgres()))
            variables = {"DATABASE_URL": postgres.new_database(), "TALKLOOM_SECRET_KEY": SECRET_KEY}
        server = Server(Path(folder), **variables)
        stack.callback(server.kill)
        measure(server)


if __name__ == "__main__":
    main()
