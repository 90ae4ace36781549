"""What the model returns for a message, and what is stored of it."""

import json
from datetime import UTC, date, datetime, time

import pytest

from tests.support.bots import flow, form, make_bot
from tests.support.model_server import call_reply, text_reply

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
        ("name", "我叫王伟", {"name": "王伟"}, None),
        ("name", "I am Christine", {"name": "Christina"}, {"name": "Christine"}),
        ("name", "Guten Morgen, ich bin Ada", {"name": "Ada", "start": "2031-06-04"}, {"name": "Ada"}),
        (
            "name",
            'set {"at": "10:30", "price": -1.234}',
            {"at": "10:30", "price": -1.234},
            {"at": time(10, 30), "price": -1.234},
        ),
        ("pets", "no, I would rather go alone", {"pets": True}, {"pets": False}),
        ("pets", "hmm I am not sure", {"pets": True}, {}),
        ("name", "Ada, no pets", {"name": "Ada", "pets": True}, {"name": "Ada"}),
        ("seat", "we are 4", {"seat": "inside", "guests": 4}, {"guests": 4}),
        ("start", "not tomorrow, I am busy", {"start": "2031-06-05"}, {}),
        (
            "start",
            "from August 3rd to the 5th",
            {"start": "2031-08-03", "end": "2031-08-05"},
            {"start": date(2031, 8, 3), "end": date(2031, 8, 5)},
        ),
        ("name", "who wants to know?", {"name": "John Doe"}, {}),
        ("name", "we go to Munchen", {"city": "München", "email": "a@example.com"}, {"city": "Munchen"}),
        ("start", "likely on June 20th", {"_wish": "question"}, {"start": date(2031, 6, 20)}),
        ("name", "get one at the corner", {"guests": 1}, {}),
        ("guests", "Four of us, I guess", {"guests": 2, "at": "08:30"}, {"guests": 4}),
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
            {"start": "2031-06-05", "end": "2023-07-09"},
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


@pytest.mark.parametrize(
    ("asked", "message", "value", "question", "stored"),
    [
        ("guests", "me and my wife", 2, "guests: 2", 2),
        ("seat", "outside would be nice", "roof terrace", "seat: roof terrace", "roof terrace"),
        ("at", "a table at 7 please", "19:00", "at: 19:00", time(19)),
        ("start", "it happened on April 20", "2031-04-20", "start: Sunday, 20 April 2031", date(2031, 4, 20)),
        (
            "start",
            "I can't do Friday, so the day after",
            "2031-06-07",
            "start: Saturday, 07 June 2031",
            date(2031, 6, 7),
        ),
        ("name", "Ada L.", "John Doe", "name: Ada L.", "Ada L."),
    ],
)
@pytest.mark.parametrize("agrees", [True, False])
async def test_a_value_that_the_message_may_mean_is_put_as_a_question(
    chat_with, model_server, asked, message, value, question, stored, agrees
):
    model_server.queue(call_reply("fill_details", json.dumps({asked: value})))
    chat = chat_with(make_bot({"go": flow(form({asked: FIELDS[asked], "last": "text"}))}))
    reply = await chat.send("/go", message, sent_at=WEDNESDAY)
    assert (reply.texts, reply.slots[asked]) == ([f"{question}\nIs that right?"], None)
    reply = await chat.send("yep" if agrees else "No", sent_at=WEDNESDAY)
    assert (reply.texts, reply.slots[asked]) == ((["last?"], stored) if agrees else ([f"{asked}?"], None))
    assert len(model_server.requests) == 1


@pytest.mark.parametrize(
    ("message", "returned", "line"),
    [
        ("yes, and add onions", {"extras": ["ham", "olives", "onions"]}, "- extras: ham, olives, onions"),
        ("remove the olives", {"extras": ["ham"]}, "- extras: ham\n"),
        ("make it 8pm instead", {"pickup": "2031-08-05T20:00"}, "- pickup: Tuesday, 05 August 2031, 20:00"),
        ("sorry, the 7th instead", {"start": "2031-08-07"}, "- start: Thursday, 07 August 2031"),
        ("Yes, and my son is joining too", {"guests": 3}, "guests: 3\nIs that right?"),
    ],
)
async def test_a_read_back_does_not_pass_over_a_change(chat_with, model_server, message, returned, line):
    given = {"extras": ["ham", "olives"], "pickup": "2031-08-05T19:00", "start": "2031-08-05", "guests": 2}
    model_server.queue(call_reply("fill_details", json.dumps(given | returned | {"_wish": "keep"})))
    chat = chat_with(make_bot({"go": flow(form({name: FIELDS[name] for name in given}, confirm=True))}))
    reply = await chat.send(f"/go{json.dumps(given)}", message, sent_at=WEDNESDAY)
    assert (line in reply.texts[-1], reply.payloads("FormValidationSuccessEvent")) == (True, [])


@pytest.mark.parametrize(
    ("message", "reply"),
    [
        ("Ada Lovelace", text_reply("I have booked it!")),
        ("Ada Lovelace", call_reply("fill_details", '{"_wish": "question"}')),
        ("we are 9 people", call_reply("fill_details", '{"name": "we are 9 people"}')),
    ],
)
async def test_a_text_that_the_model_misses_or_misplaces_is_put_as_a_question(chat_with, model_server, message, reply):
    model_server.queue(reply)
    answered = await chat_with(make_bot({"go": flow(form({"name": "text", "guests": "integer"}))})).send("/go", message)
    assert (answered.texts, answered.slots["name"]) == ([f"name: {message}\nIs that right?"], None)


@pytest.mark.parametrize("message", ["yes", "we are 9 people", "the lake view one please"])
async def test_a_date_that_nothing_in_the_message_implies_is_not_even_suggested(chat_with, model_server, message):
    model_server.queue(call_reply("fill_details", '{"start": "2031-06-12"}'))
    reply = await chat_with(make_bot({"go": flow(form({"start": "date"}))})).send("/go", message)
    assert reply.texts == ["I need one date, such as 3 April or tomorrow.", "start?"]


async def test_an_answer_that_the_model_only_talks_about_is_read_by_rules(chat_with, model_server):
    model_server.queue(text_reply("Lovely, you are booked!"))
    reply = await chat_with(make_bot({"go": flow(form({"n": "integer", "name": "text"}))})).send("/go", "we are 4")
    assert (reply.texts, reply.slots["n"], len(model_server.requests)) == (["name?"], 4, 1)
