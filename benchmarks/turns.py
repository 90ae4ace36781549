"""The engine's own CPU time for a turn, in a small case and in a large one. What it calls answers at once.

.venv/bin/python -m benchmarks.turns [PART OF A CASE'S NAME]
"""

import asyncio
import gc
import random
import statistics
import sys
import time
from functools import cache
from itertools import cycle, islice
from pathlib import PurePosixPath

from benchmarks import rasa
from runtime.bot.checks import runnable_bot
from runtime.engine.memory import MemoryConversation
from runtime.engine.ports import Completion, Listener, Rejection, Services
from runtime.matching.matcher import LocalMatcher
from runtime.rasa.conversion import convert
from runtime.rasa.report import Report
from tests.support.bots import flow, form, llm, make_bot, text

ROUNDS = 30
_chance = random.Random(0)
WORDS = ["".join(_chance.choices("aeioubdklmnrst", k=_chance.randint(4, 9))) for _ in range(20_000)]
BOOKING = {"name": "text", "guests": {"type": "integer", "validator": {"script": "guests.py"}}, "email": "email"}
DIALOGUE = ["/book", "Ada", "40", "4", "ada@example.com"]
UNCLAIMED = "who painted this picture"
SENTENCE = "My sister and I would like to come by on Friday with 4 people, because it is her birthday."
BY_SPELLING = LocalMatcher("off")


class AtOnce:
    """The model, the scripts and the action server."""

    async def send(self, request):
        return 200, '{"events": [], "responses": [{"text": "Done."}]}'

    async def stream(self, request):
        yield ["Hello ", "there."]
        yield Completion()

    async def call(self, job, host):
        if job.value == 40:
            raise Rejection("At most 12.")
        return job.value


def booking_bot(fields=BOOKING, others=None, **settings):
    book = flow(form(fields), text("Booked {{ guests }} for {{ name }}."), examples=["book a table"])
    flows = {"book": book, "chat": flow(llm(), examples=None), **(others or {})}
    return make_bot(flows, {"guests.py": "pass"}, **{"understanding": "rules", **settings})


def example(number, variant=0):
    return " ".join(["I want to", *WORDS[number * 8 + variant : number * 8 + variant + 3]])


@cache
def many_flows(count, **settings):
    others = {
        f"flow{n}": flow(form({f"field{n}": "text"}), examples=[example(n, variant) for variant in range(5)])
        for n in range(count - 2)
    }
    return booking_bot(others=others, **settings)


def with_model(count):
    return many_flows(count, understanding="auto", fallback_flow="chat")


def many_fields(count):
    fields = {f"field{n}": "integer" for n in range(count)}
    return booking_bot(fields), ["/book", *["4"] * count]


def many_options(count):
    return booking_bot({"seat": {"type": "choice", "choices": WORDS[:count]}}), ["/book", f"{WORDS[2]} please"]


def many_slots(count):
    slots = [{"name": f"slot{n}", "initial": WORDS[n]} for n in range(count)]
    return booking_bot(slots=slots), DIALOGUE


def with_action_server(count):
    slots = [{"name": f"slot{n}", "initial": WORDS[n]} for n in range(count)]
    others = {"act": flow({"type": "server_action", "action": "action_done"})}
    return booking_bot(others=others, slots=slots, action_server={"url": "https://example.com/webhook"}), ["/act"] * 9


def with_entities(count, values):
    entities = [{"name": f"kind{n}", "lookup": "|".join(WORDS[n::count][:values])} for n in range(count)]
    slots = [{"name": f"kind{n}", "mappings": [{"source": "entity", "entity": f"kind{n}"}]} for n in range(count)]
    return booking_bot(entities=entities, slots=slots), ["book a table", f"Ada of {WORDS[1]}", "4", "ada@example.com"]


def long_message(words):
    said = " ".join(islice(cycle(SENTENCE.split()), words))
    return booking_bot({"guests": "integer", "day": "date", "email": "email"}), ["/book", said, "/cancel"]


def converted(intents):
    written = rasa.project(random.Random(0), intents)
    contents = {PurePosixPath(path): content.encode() for path, content in written.items()}
    bot = runnable_bot("converted", convert("converted", contents, Report()).files)
    examples = {intent.name: intent.examples for intent in bot.settings.intents}
    return bot, [examples["intent_12"][0], f"{examples['intent_13'][0]} now", "/intent_0", UNCLAIMED, "/restart"]


CASES = {
    "flows: a command, then a form": (5, 500, lambda n: (many_flows(n), DIALOGUE)),
    "flows: an example": (5, 500, lambda n: (many_flows(n), [example(1), "/cancel"])),
    "flows: a near miss": (5, 500, lambda n: (many_flows(n), [f"{example(1)} now", "/cancel"])),
    "flows: nothing claims it": (5, 500, lambda n: (many_flows(n), [UNCLAIMED])),
    "flows: the model routes": (5, 500, lambda n: (with_model(n), [UNCLAIMED])),
    "flows: the model reads a form": (5, 500, lambda n: (with_model(n), ["/book", "I am Ada", "/cancel"])),
    "fields": (5, 50, many_fields),
    "options": (20, 200, many_options),
    "slots": (20, 200, many_slots),
    "slots, told to an action server": (20, 200, with_action_server),
    "entities": (10, 100, lambda n: with_entities(n, 20)),
    "values in a lookup": (1000, 10_000, lambda n: with_entities(2, n)),
    "words in a message": (15, 150, long_message),
    "intents of a converted bot": (20, 200, converted),
}


def conversation_with(bot, matcher=BY_SPELLING):
    return MemoryConversation(bot, Services(AtOnce(), AtOnce(), matcher, AtOnce(), None), Listener())


async def play(conversation, messages):
    """Milliseconds a turn."""
    began = time.process_time()
    for message in messages:
        turn = await conversation.send(message)
        assert not any(event.type == "FailureEvent" for event in turn.events), turn.events
    return (time.process_time() - began) * 1000 / len(messages)


async def first_and_usual(bot, messages):
    bot = bot.model_validate_json(bot.model_dump_json())  # a new snapshot, of which nothing is indexed
    matcher = LocalMatcher("off")
    first, *others = [await play(conversation_with(bot, matcher), messages) for _ in range(ROUNDS)]
    return first * len(messages), statistics.median(others)


async def long_conversation():
    conversation = conversation_with(with_model(5))
    times = [
        await play(conversation, ["/book", "Ada", "/cancel", UNCLAIMED, example(1), "/cancel"]) for _ in range(180)
    ]
    return statistics.median(times[5:15]), statistics.median(times[-10:])


async def main(wanted=""):
    gc.set_threshold(50_000, 20, 20)  # as the `talkloom` command does
    await play(conversation_with(many_flows(3)), [UNCLAIMED, *DIALOGUE])  # imports, and the embedding model
    print("| Case | Small | Large | ms a turn, small | ms a turn, large | Ratio | ms more on a new large snapshot |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, (small, large, scene) in CASES.items():
        if wanted in name:
            _, few = await first_and_usual(*scene(small))
            bot, messages = scene(large)
            first, many = await first_and_usual(bot, messages)
            once = max(0, first - many * len(messages))
            print(f"| {name} | {small:,} | {large:,} | {few:.2f} | {many:.2f} | {many / few:.1f} | {once:.0f} |")
    if wanted in "turns":
        early, late = await long_conversation()
        print(f"| turns | 50 | 1,000 | {early:.2f} | {late:.2f} | {late / early:.1f} | |")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
