"""Whatever an action server answers, nothing leaks and the conversation stays whole."""

import json
from contextlib import closing

import pytest

from runtime.engine.masking import MASK
from runtime.engine.turn import MAX_MESSAGE_CHARACTERS
from tests.support.bots import flow, form, hook, text, with_error_flow
from tests.support.canned_actions import CannedActions, server_action, slot_event

FLOWS = {
    "act": flow(server_action("act")),
    "ask": flow(form({"name": "text"}, validation_action="act", understanding="rules"), text("Done")),
}
PIN = {"name": "pin", "type": "text", "sensitive": True, "mappings": [{"source": "entity", "entity": "digits"}]}
SETTINGS = {
    "slots": [PIN],
    "intents": [{"name": "tell.it"}],
    "entities": [{"name": "digits"}],
    "responses": [{"name": "utter_it", "variations": [{"text": "It is {{ it }}"}]}],
}


@pytest.fixture
def actions():
    with closing(CannedActions(act={})) as running:
        yield running


@pytest.fixture
def answered_with(chat_with, actions):
    def opened(answer, **settings):
        actions.answers["act"] = answer
        server = actions.settings | {"slot_names": {"pin": "the-pin"}}
        return chat_with(with_error_flow(FLOWS, action_server=server, **SETTINGS, **settings), model=False)

    return opened


def logged(chat, reply):
    return "".join(event.model_dump_json() for event in reply.events) + json.dumps(chat.conversation.state.trail)


@pytest.mark.parametrize(
    "answer",
    [
        {"events": [slot_event("the-pin", "QZ")]},
        {"events": [slot_event("the-pin", "QZ77"), {"event": "reset_slots"}]},
        {"events": [slot_event("the-pin", "QZ77"), {"event": None}]},
        {"events": [{"name": "the-pin", "value": "QZ" * 40}]},
        {"events": [{"event": "cancel_reminder", "entities": [{"entity": "digits", "value": "QZ"}]}]},
        {"responses": [{"response": "utter_it", "the-pin": "QZ"}]},
    ],
)
async def test_a_sensitive_value_in_an_answer_is_not_recorded(answered_with, answer):
    chat = answered_with(answer)
    reply = await chat.send("/act")
    assert MASK in reply.only("HttpCallEvent").text
    assert "QZ" not in logged(chat, reply)


async def test_a_sensitive_value_that_the_server_refuses_is_not_recorded(chat_with, actions):
    flows = {"ask": flow(form({"pin": {"type": "text", "as_given": True}}, follows_mappings=True))}
    bot = with_error_flow(flows, action_server=actions.settings, slot_validation_action="act", **SETTINGS)
    chat = chat_with(bot, model=False)
    await chat.send("/ask")
    actions.answers["act"] = {"events": [slot_event("pin", None)], "responses": [{"text": "QZ77 is wrong"}]}
    reply = await chat.send('/tell.it{"digits": "QZ77"}')
    assert f"{MASK} is wrong" in reply.texts
    assert "QZ" not in logged(chat, reply)


async def test_a_command_with_the_entity_of_a_sensitive_slot_is_not_recorded(answered_with):
    chat = answered_with({"events": [{"event": "pause"}]})
    reply = await chat.send("/act", '/tell.it{"digits": "QZ"}')
    assert reply.only("UserMessageEvent").text == MASK
    assert "QZ" not in logged(chat, reply)


async def test_an_action_that_carries_slots_over_from_the_events_gets_no_masked_value(answered_with, actions):
    chat = answered_with({})
    await chat.send('/act{"digits": "4711"}', "/act")
    assert len(actions.calls) == 2
    for call in actions.calls:
        assert {event["value"] for event in call["tracker"]["events"] if event.get("name") == "the-pin"} == {"4711"}


@pytest.mark.parametrize(
    "message",
    [
        {"custom": {"rows": [{"note": "a Falcon"}]}},
        {"custom": {"Falcon": 1}},
        {"text": "A Falcon", "buttons": [{"title": "Falcon", "payload": "Falcon!"}]},
        {"elements": [{"title": "Falcon"}]},
        {"image": "https://example.com/Falcon.png"},
        {"attachment": {"title": "Falcon"}},
        {"response": "utter_it", "it": ["Falcon"]},
    ],
)
async def test_every_part_of_a_message_is_redacted(answered_with, message):
    reply = await answered_with({"responses": [message]}, redact=[{"phrase": "Falcon"}]).send("/act")
    sent = reply.only("BotMessageEvent").model_dump_json()
    assert "[REDACTED]" in sent
    assert "Falcon" not in sent


@pytest.mark.parametrize(
    "event",
    [
        slot_event("user", {"id": "boss"}),
        slot_event("requested_slot", "user"),
        {"event": "user", "text": "a" * (MAX_MESSAGE_CHARACTERS + 1)},
    ],
)
async def test_an_answer_that_cannot_be_followed_does_nothing(answered_with, event):
    reply = await answered_with({"responses": [{"text": "Hi"}], "events": [event]}).send("/ask")
    assert reply.failure.cause == "http"
    assert "Hi" not in reply.texts
    assert "user" not in reply.slots


async def test_a_value_does_not_stay_unchecked_when_a_script_fails_before_the_server_is_asked(chat_with, actions):
    flows = {
        "ask": flow(
            form({"name": "text"}, required_fields_script="required.py", validation_action="act", understanding="rules")
        )
    }
    scripts = {
        "required.py": hook(
            "required_fields", "if api.get_slot('requested_slot'):\n    raise KeyError\nreturn ['name']"
        )
    }
    chat = chat_with(with_error_flow(flows, scripts, action_server=actions.settings), model=False)
    reply = await chat.send("/ask", "Bo")
    assert reply.texts == ["SORRY"]
    assert chat.conversation.state.stack[0].form.answers == {}
