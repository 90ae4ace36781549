"""Times redaction by the number of phrases, the kind of rule, the reply's length and the size of its chunks.

.venv/bin/python -m benchmarks.redaction

The prose is this project's docs. Each phrase is two words that follow each other there and a third that does not, so
the text keeps beginning phrases, which is the costly case.
"""

import random
import time
from itertools import pairwise
from pathlib import Path

from runtime.sdk.redaction import PRESETS, Redaction, Redactor, Rule
from runtime.sdk.sentences import Sentences

PAGES = sorted((Path(__file__).parent.parent / "docs").glob("*.md"))
PROSE = " ".join(line for page in PAGES for line in page.read_text().splitlines() if line[:1].isalpha())
CHUNK_SIZES = (1, 4, 2000)
LENGTH = 20_000


def phrases(count):
    words, chance = PROSE[:LENGTH].split(), random.Random(0)
    return tuple(f"{a} {b} {chance.choice(words)}" for a, b in chance.sample(list(pairwise(words)), count))


def seconds(work, repeats=7):
    """The least processor time, which other programs disturb least."""
    times = []
    for _ in range(repeats):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def microseconds_a_character(new_stream, length, size):
    text = (PROSE * (1 + length // len(PROSE)))[:length]
    chunks = [text[start : start + size] for start in range(0, length, size)]

    def stream_all():
        stream = new_stream()
        for chunk in chunks:
            stream.feed(chunk)
        stream.feed("", last=True)

    return seconds(stream_all) / length * 1e6


def row(title, new_stream, length=LENGTH):
    costs = [microseconds_a_character(new_stream, length, size) for size in CHUNK_SIZES]
    print(f"| {title} | {' | '.join(f'{cost:.2f}' for cost in costs)} |")
    return costs


def through(*rules):
    redactor = Redactor(rules)
    return lambda: Redaction(redactor)


def main():
    print(f"| µs a character, in chunks of | {' | '.join(map(str, CHUNK_SIZES))} |\n|---|---|---|---|")
    many, presets = Rule(phrases=phrases(1000)), [Rule(patterns=(pattern,)) for pattern in PRESETS.values()]
    one = row("1 phrase", through(Rule(phrases=("internal only",))))
    thousand = row("1,000 phrases", through(many))
    for name, rule in zip(PRESETS, presets, strict=True):
        row(f"preset {name}", through(rule))
    for length in (1000, 10_000, 100_000):
        row(f"1,000 phrases and all presets, {length:,} characters", through(many, *presets), length)
    row("sentences", Sentences)
    print("\n1,000 phrases against one:", ", ".join(f"{a / b:.2f} times" for a, b in zip(thousand, one, strict=True)))
    print(f"Compiling 1,000 phrases: {seconds(lambda: Redactor([many])) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
