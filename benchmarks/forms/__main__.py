import argparse
import asyncio
import logging
import re
import sys
from collections import Counter
from contextlib import AsyncExitStack, aclosing
from datetime import time
from pathlib import Path

from benchmarks.forms.dialogues import read_turns
from benchmarks.forms.readers import CountingModel, by_single_prompt, by_talkloom
from runtime.llm.chat_model import ChatModel
from runtime.llm.connection import connection_from_environment
from runtime.toolbox import Toolbox


def is_right(value, spellings):
    def plain(text):
        return re.sub(r"^the |(?<=:\d\d):00$|\W", "", str(text).casefold())

    return plain(f"{value:%H:%M}" if isinstance(value, time) else value) in map(plain, spellings)


def judge(turn, stored):
    """A value that the user has only agreed to, or repeats, is neither right nor wrong."""
    for name in turn.stated:
        value = stored.get(name, turn.before.get(name))
        if value is not None and is_right(value, turn.spellings[name]):
            yield "right", name
        else:
            yield "wrong" if name in stored else "missed", name
    for name in stored.keys() - turn.stated:
        if not is_right(stored[name], turn.spellings.get(name, [])):
            yield "invented", name


async def score(name, reader, turns, services, verbose):
    counts, model = Counter(), services.model
    calls_before = model.calls if model else 0
    for turn in turns:
        stored = await reader(turn, services)
        verdicts = list(judge(turn, stored))
        counts.update(verdict for verdict, _ in verdicts)
        if verbose and (faults := [verdict for verdict in verdicts if verdict[0] != "right"]):
            print(f"{name}: {turn.asked} {turn.text!r} stored {stored}: {faults}", file=sys.stderr)
    stated = counts["right"] + counts["wrong"] + counts["missed"]
    calls = (model.calls - calls_before if model else 0) / len(turns)
    cells = [f"{counts['right']} of {stated} ({counts['right'] / stated:.0%})", counts["missed"], counts["wrong"]]
    cells += [counts["invented"], stated - counts["right"] + counts["invented"], f"{calls:.2f}"]
    print(f"| {name} |", " | ".join(map(str, cells)), "|", flush=True)


async def main():
    parser = argparse.ArgumentParser(description="Uses the model that OPENAI_BASE_URL and TALKLOOM_MODEL name, if any.")
    parser.add_argument("dialogues", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth dialogue")
    parser.add_argument("--first", type=int, default=0, metavar="N", help="start at this one")
    parser.add_argument("--replies", type=Path, metavar="FILE", help="keep the model's replies here")
    parser.add_argument("--verbose", action="store_true", help="list each fault")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    turns = list(read_turns(options.dialogues, options.every, options.first))
    print(f"| {len(turns)} turns | Right | Missed | Wrong | Invented | Errors | Calls a turn |\n|---|" + "--:|" * 6)
    async with AsyncExitStack() as stack:
        toolbox = await stack.enter_async_context(aclosing(Toolbox.from_environment()))
        await score("Talkloom, no model", by_talkloom, turns, toolbox.services("test", None), options.verbose)
        if connection := connection_from_environment():
            model = CountingModel(await stack.enter_async_context(aclosing(ChatModel(connection))), options.replies)
            for name, reader in (("Talkloom", by_talkloom), ("Single prompt", by_single_prompt)):
                await score(name, reader, turns, toolbox.services("test", model), options.verbose)


asyncio.run(main())
