"""Measures routing without a language model, on the model-written messages of routing.yaml.

.venv/bin/python -m benchmarks.routing [--tuning-half]

TALKLOOM_EMBEDDING_MODEL chooses the model, as it does for the server.
"""

import argparse
import asyncio
import itertools
import os
import statistics
import time
from collections import Counter
from pathlib import Path

import yaml

from runtime.matching.matcher import LocalMatcher
from runtime.matching.sources import SETTING

DATA = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
OUTCOMES = ("right", "did you mean", "missed", "wrong", "off-topic refused", "off-topic matched")
LARGE = 5000


def examples_of(language):
    return tuple((label, tuple(intent["examples"])) for label, intent in DATA[language]["intents"].items())


def cases_of(language, half):
    for label, intent in DATA[language]["intents"].items():
        yield from ((message, label) for message in intent["messages"][half::2])
    yield from ((message, None) for message in DATA[language]["off_topic"][half::2])


def enlarged(examples):
    texts = [text for _, own in examples for text in own]
    many = [f"{text} {number}" for number, text in zip(range(LARGE), itertools.cycle(texts))]
    return tuple((f"flow_{start}", tuple(many[start : start + 10])) for start in range(0, LARGE, 10))


def outcome(found, expected):
    if expected is None:
        return "off-topic matched" if found else "off-topic refused"
    if expected in found:
        return "right" if len(found) == 1 else "did you mean"
    return "wrong" if found else "missed"


async def measure(matcher, examples, cases, language):
    among, counts, seconds = set(dict(examples)), Counter(), []
    await matcher.match("warm up", examples, among, language)
    for message, expected in cases:
        started = time.perf_counter()
        found = await matcher.match(message, examples, among, language)
        seconds.append(time.perf_counter() - started)
        counts[outcome(found, expected)] += 1
    return counts, f"{statistics.median(seconds) * 1000:.1f}"


async def main(half):
    matchers = {
        "embeddings": LocalMatcher(os.environ.get(SETTING, ""), wait_seconds=900),
        "n-grams": LocalMatcher("off"),
    }
    columns = ["language", "method", *OUTCOMES, "ms", f"ms with {LARGE:,} examples"]
    print("|", " | ".join(columns), "|\n" + "|---" * len(columns) + "|")
    for language, (method, matcher) in itertools.product(DATA, matchers.items()):
        examples, cases = examples_of(language), list(cases_of(language, half))
        counts, small = await measure(matcher, examples, cases, language)
        if method == "embeddings" and not await matcher.encoder(language):
            print(f"| {language} | {method} | no model |")
            continue
        _, large = await measure(matcher, enlarged(examples), cases, language)
        print("|", " | ".join([language, method, *(str(counts[name]) for name in OUTCOMES), small, large]), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measures routing without a language model.")
    parser.add_argument("--tuning-half", action="store_true", help="the messages that the thresholds were set on")
    asyncio.run(main(0 if parser.parse_args().tuning_half else 1))
