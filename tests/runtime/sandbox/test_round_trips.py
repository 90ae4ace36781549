"""What a turn asks of its workers, counted: each message wakes a process."""

import json
from collections import Counter

import pytest

from runtime.sandbox.process import Worker
from tests.support.bots import flow, form, form_validator, llm_bot, make_bot, processor, text
from tests.support.model_server import Reply, text_reply


@pytest.fixture
def sent(monkeypatch):
    """The messages to workers, by type. A new worker gets a `load`."""
    counts, send = Counter(), Worker.send

    def counting(worker, message):
        counts[message.type] += 1
        send(worker, message)

    monkeypatch.setattr(Worker, "send", counting)
    return counts


async def test_a_form_turn_starts_only_the_validators_that_are_due_on_a_warm_worker(chat_with, sent):
    fields = {"guests": {"type": "integer", "validator": {"script": "guests.py"}}, "name": "text", "day": "date"}
    booking = flow(form(fields, validator={"script": "all.py"}), text("Booked"))
    bot = make_bot({"book": booking}, {"guests.py": "value = value", "all.py": form_validator("return slots")})
    await chat_with(bot, model=False).send("/book", "4")
    chat, counted = chat_with(bot, model=False), []
    for message in ("/book", "4", "Ada", "tomorrow"):
        sent.clear()
        reply = await chat.send(message)
        counted.append(dict(sent))
    assert reply.texts == ["Booked"]
    assert counted == [{}, {"start": 1}, {}, {"start": 1}]


@pytest.mark.parametrize(
    ("mode", "body"), [("stream", "return given.upper()"), ("advanced_stream", "async for e in given:\n  yield e")]
)
async def test_chunks_that_arrive_together_travel_together(chat_with, model_server, sent, mode, body):
    events = "".join(f"data: {json.dumps(item)}\n\n" for item in text_reply(*"A" * 200).items)
    model_server.queue(Reply([events.encode()]))
    reply = await chat_with(llm_bot(mode, processor(mode, body))).send("Hello")
    assert reply.texts == ["A" * 200]
    assert sent["start"] == 1
    assert sent["feed"] < 10
    assert len(reply.deltas) < 20
