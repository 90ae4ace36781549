"""What the model returns for a message, and what is stored of it."""

import json
from datetime import UTC, date, datetime, time

import pytest

from tests.support.bots import flow, form, make_bot
from tests.support.model_server import call_reply

WEDNESDAY = datetime(2031, 6, 4, 10, tzinfo=UTC)
FIELDS = {
    "name": "text",
    "city": "text",
    "start": "date",
    "end": "date",
    "at": "time",
    "pickup": "datetime",
    "guests": "integer",
    "nights": "integer",
    "price": "number",
    "email": "email",
    "phone": "phone",
    "pets": "boolean",
    "extras": "list",
    "seat": {"type": "choice", "choices": ["inside", "roof terrace"]},
    "last": "text",
}


@pytest.mark.parametrize(
    ("asked", "message", "returned", "stored"),
    [
        ("name", "I'm Ada", {"name": "Ada", "city": "London", "guests": 2, "pets": False}, {"name": "Ada"}),
        ("name", "Ada", {"name": "Ada", "city": "Ada", "seat": "inside", "extras": ["cot"]}, {"name": "Ada"}),
        ("name", "Ada L.", {"name": "John Doe"}, {"name": "Ada L."}),
        ("name", "who wants to know?", {"name": "John Doe"}, {}),
        ("name", "we go to Munchen", {"city": "München", "email": "a@example.com"}, {"city": "München"}),
        ("start", "likely on June 20th", {"_wish": "question"}, {"start": date(2031, 6, 20)}),
        ("name", "get one at the corner", {"guests": 1}, {}),
        ("guests", "two of us", {"guests": 2, "nights": 2}, {"guests": 2}),
        ("guests", "2 people, 2 nights, up to $79.50", {"guests": 2, "nights": 2, "price": 79.5}, None),
        ("guests", "we arrive on June 6", {"guests": 6, "start": "2031-06-06"}, {"start": date(2031, 6, 6)}),
        ("guests", "I guess we will be 4 or 5 people", {"guests": 4}, {}),
        ("guests", "there are twelve in our group", {"guests": 10}, {"guests": 12}),
        ("start", "from Friday, for 3", {"start": "2023-01-01", "guests": 3}, {"start": date(2031, 6, 6), "guests": 3}),
        ("start", "let us say next Monday then", {"start": "2031-06-02"}, {"start": date(2031, 6, 9)}),
        ("start", "we come next Friday", {"start": "2031-06-06"}, {}),
        ("start", "we come on 03/04/2032", {"start": "2032-03-04"}, {}),
        ("start", "arriving tomorrow", {"start": "2031-06-05", "end": "2031-06-06"}, {"start": date(2031, 6, 5)}),
        (
            "start",
            "from tomorrow until the 9th",
            {"start": "2031-06-05", "end": "2031-07-09"},
            {"start": date(2031, 6, 5), "end": date(2031, 6, 9)},
        ),
        ("at", "4 of us at 7 in the evening", {"at": "07:00", "guests": 4}, {"at": time(19), "guests": 4}),
        ("at", "a table at 7 for 2", {"at": "19:00", "guests": 2}, {"guests": 2}),
        (
            "pickup",
            "tomorrow, if you can, at 9 pm",
            {"pickup": "2031-06-05T21:00"},
            {"pickup": datetime(2031, 6, 5, 21, tzinfo=UTC)},
        ),
        ("name", "call +44 20 7946 0000, no pets", {"phone": "+442079460000", "pets": False}, None),
        ("seat", "outside would be nice", {"seat": "roof terrace"}, None),
        ("seat", "on the roof terrace I think", {"seat": "inside"}, {"seat": "roof terrace"}),
        ("name", "add a cot and towels", {"extras": ["cot", "towels"]}, None),
    ],
)
async def test_only_what_the_user_gave_is_stored(chat_with, model_server, asked, message, returned, stored):
    model_server.queue(call_reply("fill_details", json.dumps(returned)))
    chat = chat_with(make_bot({"go": flow(form({asked: FIELDS[asked]} | FIELDS))}))
    reply = await chat.send("/go", message, sent_at=WEDNESDAY)
    expected = returned if stored is None else stored
    assert {name: value for name, value in reply.slots.items() if value is not None} == expected
    assert len(model_server.requests) == 1


async def test_a_value_that_the_model_only_repeats_takes_nothing_from_the_message(chat_with, model_server):
    model_server.queue(call_reply("fill_details", '{"start": "2031-06-05"}'))
    chat = chat_with(make_bot({"go": flow(form({"start": "date", "name": "text", "end": "date"}))}))
    reply = await chat.send('/go{"start": "2031-06-05"}', "we leave on the 9th", sent_at=WEDNESDAY)
    assert reply.slots["start"] == date(2031, 6, 5)
