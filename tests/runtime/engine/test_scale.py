"""A turn's work, counted in function calls, does not grow with what the turn has no use for."""

import cProfile
from functools import cache

import pytest

from runtime.engine.answers import mentions, messages
from runtime.engine.answers.expected import Expected
from tests.support.bots import flow, form, make_bot, text

BOOKING = ["/book", "Ada", "4"]


@cache
def bot_of(flows=3):
    others = {f"other{n}": flow(text("HI"), examples=[f"I want thing{n}"]) for n in range(flows)}
    book = flow(form({"name": "text", "guests": "integer"}), text("Booked {{ guests }}."), examples=["book a table"])
    return make_bot({"book": book, **others})


async def calls_in(chat, *said):
    with cProfile.Profile() as profile:
        for message in said:
            await chat.conversation.send(message)
    # The event loop's own calls depend on when the matcher's thread answers.
    return sum(entry.callcount for entry in profile.getstats() if "/runtime/" in getattr(entry.code, "co_filename", ""))


@pytest.mark.parametrize("said", [BOOKING, ["I want thing2"], ["who painted this"], ["/book", "Ada", "I want a horse"]])
async def test_a_turn_does_not_walk_all_flows(chat_with, said):
    counts = []
    for bot in (bot_of(flows=120), bot_of(flows=240)):
        await calls_in(chat_with(bot, model=False), *said)  # which indexes the snapshot
        counts.append(await calls_in(chat_with(bot, model=False), *said))
    assert 0 < counts[1] < counts[0] + 120


async def test_a_changed_slot_does_not_have_the_others_encoded(chat_with):
    counts = []
    for slots in ({}, {f"slot{n}": [n] for n in range(200)}):
        await (chat := chat_with(bot_of(), model=False)).send("/book")
        chat.conversation.state.slots |= slots
        counts.append(await calls_in(chat, "Ada", "4"))
    assert 0 < counts[1] < counts[0] + 200


async def test_the_state_does_not_grow_with_the_turns(chat_with):
    chat, sizes = chat_with(bot_of(), model=False), set()
    for _ in range(5):
        await chat.send(*BOOKING, "I want thing2", "/book", "/cancel")
        sizes.add(len(chat.conversation.state.model_dump_json(exclude={"last_active"})))
    assert len(sizes) == 1


def test_a_reader_is_not_tried_on_every_run_of_words_in_a_sentence(monkeypatch):
    tried, read = [], messages.READERS["integer"]
    monkeypatch.setitem(messages.READERS, "integer", lambda *given: tried.append(given) or read(*given))
    said = "I think we would like to come with twenty one people, if that is possible for you"
    assert [found.value for found in mentions.mentions(said, Expected("integer", "en", None))] == [21]
    assert len(tried) < 2 * len(said.split())
