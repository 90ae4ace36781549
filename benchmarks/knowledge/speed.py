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
from itertools import accumulate
from pathlib import Path

from tests.support.bots import bot_files, flow, write_files
from tests.support.clients import ApiConversation, Author
from tests.support.product import COMMAND, Server

SIZES, PER_FILE, QUESTIONS = (5_000, 50_000), 250, 100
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
    """Its CPU time and its peak of memory."""
    command = [COMMAND, "import", folder, "--deploy"]
    process = subprocess.Popen(command, env=server.environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("The import failed.")
    return f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss // 1024} MB"


def spread(times):
    return f"{statistics.median(times):.1f} ({statistics.quantiles(times, n=20)[-1]:.1f})"


def measure(server, author, count):
    texts, bot = passages(count), f"size{count}"
    folder = write_bot(server.folder / bot, texts)
    row = [timed_import(server, folder), timed_import(server, folder)]
    chance, key = random.Random(1), author.call("POST", "/keys")["key"]
    questions = [" ".join(chance.sample(chance.choice(texts), chance.randint(3, 12))) for _ in range(QUESTIONS)]
    searches = [author.call("POST", f"/bots/{bot}/knowledge/search", text=text)["milliseconds"] for text in questions]
    turns = []
    for text in questions:
        began = time.perf_counter()
        ApiConversation(server, key, bot).send(text)
        turns.append((time.perf_counter() - began) * 1000)
    return [*row, spread(searches), spread(turns)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words-only", action="store_true", help="skips the embeddings, which take some minutes")
    methods = {"words": "off"} | ({} if parser.parse_args().words_only else {"hybrid": ""})
    print("| | Import | Import again | Search, ms (95%) | Chat API turn, ms (95%) |\n|---|--:|--:|--:|--:|")
    for method, model in methods.items():
        with tempfile.TemporaryDirectory() as folder:
            server = Server(Path(folder), TALKLOOM_EMBEDDING_MODEL=model)
            try:
                author = Author(server)
                for count in SIZES:
                    print(
                        f"| {count:,} passages, {method} | {' | '.join(measure(server, author, count))} |", flush=True
                    )
            finally:
                server.kill()


if __name__ == "__main__":
    main()
