"""A converted project talks to the real rasa-sdk."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from runtime.bot.checks import runnable_bot
from runtime.engine.loop import run_turn
from runtime.engine.ports import Listener
from runtime.engine.state import State
from runtime.engine.turn import Incoming, Turn
from runtime.rasa.conversion import convert
from runtime.rasa.files import in_folder
from runtime.rasa.report import Report
from tests.support.rasa_sdk import action_server, free_port, needs_rasa_sdk

pytestmark = needs_rasa_sdk
FERRY = Path(__file__).parent / "ferry"
CALM, HELLO, SORRY = "Calm seas.", "Pier North, visit 1.", "Sorry, something went wrong on my side. Please try again."


@pytest.fixture(scope="module")
def ferry():
    """Makes the bot, with these replacements in its bot.yaml."""
    files = convert("ferry", in_folder(FERRY, Report()), Report()).files
    with action_server(FERRY) as running:

        def bot(*replacements, port=running):
            settings = files["bot.yaml"].replace("localhost:5055", f"127.0.0.1:{port}")
            for old, new in replacements:
                assert old in settings
                settings = settings.replace(old, new)
            return runnable_bot("ferry", {**files, "bot.yaml": settings})

        yield bot


@pytest.fixture
def chat(ferry, chat_with, model_server):
    yield chat_with(ferry())
    assert model_server.requests == []


def command(intent, **entities):
    return f"/{intent}{json.dumps(entities)}"


def port(name):
    return command("tell", port=name)


DIALOGUES = {
    "in plain words": [
        ("book me a ferry", ["From where?"]),
        ("it is Holm", ["From Holm to where?"]),
        ("Skarvik", ["On foot or by car?"]),
        ("on foot", ["A cabin?"]),
        ("/no", ["Holm Skarvik foot None False None None"]),
    ],
    "a dynamic slot with an ask action and a hyphen": [
        (command("book", fare="car"), ["From where?"]),
        (port("Holm"), ["From Holm to where?"]),
        (port("Skarvik"), ["Your number-plate?"]),
        ("how is the sea today", [CALM, "Your number-plate?"]),
        ("AB 12", ["Holm Skarvik car AB12 None None None"]),
    ],
    "the first message is read again for slots outside the form": [
        (command("book_return", port="Holm", fare="foot", extra=["bike", "dog"]), ["A cabin?"]),
        (command("weather", extra="boat"), [CALM, "A cabin?"]),
        ("/yes", ["Holm Holm foot None True True ['bike', 'dog']"]),
    ],
    "a refused value": [
        ("/book", ["From where?"]),
        (port("Oslo"), ["No ferry calls at Oslo.", "From where?"]),
    ],
    "an extractor keeps the message for the form": [
        ("/book", ["From where?"]),
        (command("hello", stay="overnight"), ["From where?"]),
        (command("tell", port="Holm", fare="foot"), ["From Holm to where?"]),
        (port("Skarvik"), ["Holm Skarvik foot None True None None"]),
    ],
    "a validator ends the form": [
        ("/book", ["From where?"]),
        (port("Ice"), ["Nothing sails.", "None None None None None None None"]),
    ],
    "rejections": [
        ("/book", ["From where?"]),
        ("may my dog come along", ["Dogs travel free.", "From where?"]),
        ("/yes", ["Pardon?"]),
        (port("Refuse"), ["Pardon?"]),
        (port("Holm"), ["From Holm to where?"]),
    ],
    "answers outlast a form that is left": [
        ("/book", ["From where?"]),
        (port("Holm"), ["From Holm to where?"]),
        ("/quit", ["Left."]),
        ("/book", ["From Holm to where?"]),
    ],
    "slots outside forms": [
        ("/status", ["Ticket None, 1 words."]),
        (command("status", ticket="t7"), ["Ticket T7, 2 words."]),
        (command("status", ticket="x"), ["Ticket None, 2 words."]),
        ("/hello{not: json}", [HELLO]),
    ],
    "a form without a validator": [
        ("/parcel", ["Your coupon?"]),
        (command("tell", coupon="red"), ["What is on the RED label?"]),
        ("nothing", ["How heavy is nothing?"]),
        ("12", ["Pardon?"]),  # no mapping, so nothing reads it
    ],
    "a new session is no answer": [
        (command("parcel", coupon="red"), ["What is on the RED label?"]),
        ("/session_start", []),
        ("/hello", ["Pier North, visit 2."]),
    ],
    "an overridden form": [("/complain", ["What went wrong?"]), ("Cold tea", ["Noted: Cold tea"]), ("/hello", [HELLO])],
}


@pytest.mark.parametrize("name", DIALOGUES)
async def test_dialogue(chat, name):
    for message, texts in DIALOGUES[name]:
        reply = await chat.send(message)
        assert (message, reply.texts, reply.payloads("FailureEvent")) == (message, texts, [])


ASKED = "From Holm to where?"


@pytest.mark.parametrize(
    ("case", "texts", "slots", "requested"),
    [
        ("slot", [CALM, ASKED], {"pier": "South", "extras": ["bike"], "user_slot": "T1"}, "end"),
        ("reset", [CALM, "From where?"], {"pier": "North", "start": None, "visits": None, "user_slot": "T2"}, "start"),
        ("restart", [], {"pier": "North", "start": None, "user_slot": None}, None),
        ("session", [CALM], {"start": None, "user_slot": "T3"}, None),
        ("rewind", [], {"start": "Holm", "user_slot": None}, "end"),
        ("undo", [CALM, ASKED], {"pier": "North"}, "end"),
        ("bot", ["As an event.", CALM, ASKED], {}, "end"),
        ("user", [HELLO, ASKED], {}, "end"),
        ("follow_response", [HELLO, CALM, ASKED], {}, "end"),
        ("follow_action", ["Second.", CALM, ASKED], {}, "end"),
        ("follow_form", ["Your coupon?"], {"start": "Holm"}, "coupon"),
        ("open_form", ["Your coupon?"], {}, "coupon"),
        ("close_form", [CALM], {"start": "Holm"}, None),
        ("listen", [], {}, "end"),
        ("resume", [CALM, ASKED], {}, "end"),
        ("rejected", ["Pardon?"], {}, "end"),
        ("refuse", ["Pardon?"], {}, "end"),
        ("interrupted", [CALM, ASKED], {}, "end"),
    ],
)
async def test_an_event_while_a_form_is_open(chat, case, texts, slots, requested):
    reply = await chat.send("/book", port("Holm"), command("do", case=case, ticket="t9"))
    assert (reply.texts, reply.requested, reply.payloads("FailureEvent")) == (texts, requested, [])
    assert {name: reply.slots.get(name) for name in slots} == slots


async def test_a_paused_conversation_is_silent_until_a_restart(chat):
    assert (await chat.send(command("do", case="pause"), "/hello")).texts == []
    assert (await chat.send("/restart", "/hello")).texts == [HELLO]


async def test_reminders_are_set_and_cancelled(chat):
    for case, did in (("remind", "set"), ("forget", "cancelled")):
        assert (await chat.send(command("do", case=case))).only("ReminderEvent").did == did


async def test_an_actions_messages(chat):
    price, data, image, card, _ = (await chat.send(command("do", case="messages"))).payloads("BotMessageEvent")
    assert price.text == "40.0 crowns from North."
    assert [button.payload for button in price.buttons] == ['/tell{"ticket": "North"}', "/no"]
    assert (data.data, image.image, card.text) == ({"deck": 2}, "https://example.com/deck.png", "Holm : 8:00")


async def test_what_an_action_is_told(chat):
    told = (await chat.send("book me a ferry", command("do", case="tracker"))).payloads("BotMessageEvent")[0]
    assert told.data == ["book me a ferry", "do", "crossing_form", "{price} crowns from {pier}."]


async def test_the_overridden_session_start_runs_again_after_the_expiry(chat):
    await chat.send("/book")
    reply = await chat.send("/hello", sent_at=datetime.now(UTC) + timedelta(minutes=31))
    assert reply.texts == ["Pier North, visit 2."]


async def test_the_session_start_is_told_the_clients_metadata(ferry, toolbox):
    message = Incoming("c", "/hello", "k", datetime.now(UTC), metadata={"pier": "West"})
    turn = await run_turn(Turn(ferry(), State(), message, toolbox.services("test", None), None, Listener()))
    assert (turn.said[-1]["content"], turn.state.slots.get("session_started_metadata")) == ("Pier West, visit 1.", None)


async def test_a_crashed_validator_leaves_no_value_and_is_not_called_again(chat):
    reply = await chat.send("/book", port("Crash"))
    assert (reply.texts, reply.slots["start"]) == ([SORRY, "From where?"], None)
    assert [call.action for call in reply.payloads("HttpCallEvent")].count("validate_crossing_form") == 1
    assert "status 500" in reply.failure.message


@pytest.mark.parametrize("opening", [[], ["/book"]])
@pytest.mark.parametrize("checks_all_slots", [True, False])
async def test_a_server_that_is_down_runs_the_error_flow(ferry, chat, opening, checks_all_slots):
    changes = [("format: 1", "format: 1\nerror_flow: weather")]
    changes += [] if checks_all_slots else [("slot_validation_action: action_validate_slot_mappings", "")]
    await chat.send("/hello", *opening)
    chat.conversation.bot = ferry(*changes, port=free_port())
    reply = await chat.send(command("book", port="Oslo"))
    assert (reply.texts, reply.failure.cause) == ([CALM, *["From where?"] * len(opening)], "http")
    assert "Oslo" not in reply.slots.values()
    chat.conversation.bot = ferry(*changes)
    assert (await chat.send("/book", port("Holm"))).slots["start"] == "Holm"


async def test_a_form_that_is_switched_to_a_model_is_filled_by_it_and_checked_by_the_server(
    ferry, chat_with, model_server
):
    chat = chat_with(ferry(("understanding: rules", "understanding: auto")))
    reply = await chat.send("/book", 'call: {"start": "Oslo", "fare": "foot"}')
    assert (reply.texts, reply.slots["fare"]) == (["No ferry calls at Oslo.", "From where?"], "foot")
    assert (await chat.send('call: {"start": "Holm", "end": "Skarvik"}')).texts == ["A cabin?"]
    parameters = model_server.requests[-1]["tools"][0]["function"]["parameters"]["properties"]
    assert (parameters["fare"]["enum"], parameters["cabin"]["type"]) == (["foot", "car"], "boolean")
    assert "From where?" in parameters["start"]["description"]
    assert (await chat.send("no")).texts == ["Holm Skarvik foot None False None None"]
