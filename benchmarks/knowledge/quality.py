"""How often search brings the right passage, and how often it rightly finds none."""

import argparse
import asyncio
import tempfile
from collections import Counter
from pathlib import Path

from ruamel.yaml import YAML

from benchmarks.knowledge.shelf import indexed_bot
from runtime.engine.ports import Question
from runtime.knowledge.library import Library
from runtime.matching.matcher import LocalMatcher

DATA = YAML(typ="safe", pure=True).load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))


def cases(language, tuning):
    data = DATA[language]
    if not tuning:
        return data["held_out"].items()
    answered = [(asked, heading) for heading, (_, questions) in data["sections"].items() for asked in questions]
    return answered + [(asked, None) for asked in data["unanswered"]]


async def score(library, language, tuning):
    document = "".join(f"# {heading}\n\n{text}\n\n" for heading, (text, _) in DATA[language]["sections"].items())
    bot, counts = indexed_bot(library, {"all.md": document.encode()}, language), Counter()
    for asked, heading in cases(language, tuning):
        *earlier, text = asked.split(" >> ")
        found = await library.search(bot, Question(text, earlier))
        offered = [passage.heading for passage in found if passage.fit != "poor"]
        shown = next((passage.heading for passage in found if passage.fit == "good"), None)
        if heading:
            counts.update(answerable=1, offered=heading in offered, right=shown == heading)
            counts.update(wrong=shown not in (None, heading))
        else:
            counts.update(unanswerable=1, declined=shown is None, spared=not offered)
        if tuning and shown != heading:
            print(f"  {asked!r} → {heading}:", [(p.heading, p.fit, p.words, p.meaning) for p in found[:3]])
    answerable = (f"{counts[key]} of {counts['answerable']}" for key in ("offered", "right", "wrong"))
    return [*answerable, *(f"{counts[key]} of {counts['unanswerable']}" for key in ("declined", "spared"))]


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="the questions that set the thresholds, with the misses")
    parser.add_argument("--model", default="", help="in place of each language's default")
    options = parser.parse_args()
    print("| | Model gets it | Shown | Wrong one shown | Unanswerable: none shown | and no model call |")
    print("|---|--:|--:|--:|--:|--:|")
    for language in DATA:
        for method, model in (("words", "off"), ("hybrid", options.model)):
            with tempfile.TemporaryDirectory() as folder:
                library = Library(Path(folder), LocalMatcher(model, wait_seconds=600))
                if model == "off" or await library.matcher.encoder(language):
                    row = await score(library, language, options.tuning)
                    print(f"| {language}, {method} | {' | '.join(row)} |")


if __name__ == "__main__":
    asyncio.run(main())
