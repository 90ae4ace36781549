from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from runtime.engine import reminders
from runtime.engine.handover import HandBack
from runtime.engine.loop import run_turn
from runtime.engine.ports import Impossible, Listener
from runtime.engine.reminders import Remind
from runtime.engine.turn import Incoming, Turn
from tests.support.bots import flow, form, text, with_error_flow
from tests.support.canned_actions import CannedActions, reminder_event, server_action

NOW = datetime(2031, 6, 1, 12, tzinfo=UTC)
SOON = NOW + timedelta(minutes=5)
FLOWS = {
    "set": flow(server_action("set")),
    "call": flow(text("Call {{ who }}!")),
    "nag": flow(server_action("set")),
    "ask": flow(form({"name": "text"}, follows_mappings=True, understanding="rules"), text("Hello {{ name }}")),
    "person": flow({"type": "handover"}),
}
SLOTS = [
    {"name": "who", "type": "text", "mappings": [{"source": "entity", "entity": "who"}]},
    {"name": "name", "type": "text", "sensitive": True, "mappings": [{"source": "entity", "entity": "name"}]},
]


@pytest.fixture
def chat(chat_with):
    with closing(CannedActions(set={})) as actions:
        settings = {"entities": [{"name": "who"}, {"name": "name"}], "slots": SLOTS, "timezone": "Europe/Berlin"}
        opened = chat_with(with_error_flow(FLOWS, action_server=actions.settings, **settings), model=False)

        async def set_(*events):
            actions.answers["set"] = {"events": events}
            return await opened.send("/set", sent_at=NOW)

        opened.set, opened.actions = set_, actions
        yield opened


def lasting(name=None, who="Bo", intent="call", due=SOON):
    return reminder_event(intent, due, name=name, entities=[{"entity": "who", "value": who}], kill_on_user_msg=False)


def names(chat):
    return [reminder.name for reminder in chat.conversation.state.reminders]


async def test_a_reminder_handles_its_intent_and_entities_once_it_is_due(chat):
    await chat.set(lasting(due=datetime(2031, 6, 1, 14, 5)))  # noqa: DTZ001 (in the bot's time zone)
    with pytest.raises(Impossible):
        await chat.send(Remind(), sent_at=SOON - timedelta(seconds=1))
    assert (await chat.send(Remind(), sent_at=SOON)).texts == ["Call Bo!"]
    with pytest.raises(Impossible):
        await chat.send(Remind(), sent_at=SOON)


async def test_a_message_ends_those_that_ask_for_it_and_a_restart_all(chat):
    await chat.set(reminder_event("call", SOON, name="brief"), lasting("long"))
    assert names(chat) == ["brief", "long"]
    await chat.send("/call", sent_at=NOW)
    assert names(chat) == ["long"]
    await chat.send("/restart", sent_at=NOW)
    assert names(chat) == []


@pytest.mark.parametrize(
    ("by", "left"),
    [
        ({"name": "a"}, "bc"),
        ({"intent": "call"}, "c"),
        ({"entities": {"who": "Al"}}, "a"),
        ({"intent": "nag", "name": "a"}, "abc"),
        ({"name": None, "intent": None, "entities": None}, ""),
    ],
)
async def test_cancelling_takes_those_that_have_all_that_is_given(chat, by, left):
    await chat.set(lasting("a", "Al"), lasting("a"), lasting("b", "Al"), lasting("c", "Al", "nag"))
    assert len({reminder.due for reminder in chat.conversation.state.reminders}) == 3
    await chat.set({"event": "cancel_reminder", **by})
    assert sorted(names(chat)) == list(left)


async def test_it_is_no_answer_to_an_open_form_and_waits_for_a_handover_to_end(chat):
    await chat.set(lasting(), lasting())
    assert (await chat.send("/ask", Remind(), sent_at=SOON)).texts == ["Call Bo!", "name?"]
    await chat.send("/cancel", "/person", sent_at=SOON)
    with pytest.raises(Impossible):
        await chat.send(Remind(early=True), sent_at=SOON)
    assert (await chat.send(HandBack("ada"), Remind(early=True), sent_at=SOON)).texts == ["Call Bo!"]


async def test_faults_and_limits(chat, monkeypatch):
    assert "cannot be read" in (await chat.set({**lasting(), "date_time": "soon"})).failure.message
    await chat.set(lasting(intent="unknown"))
    reply = await chat.send(Remind(early=True), sent_at=NOW)
    assert (reply.texts, "'unknown'" in reply.failure.message) == ([], True)
    monkeypatch.setattr(reminders, "MOST_UNPROMPTED", 2)
    await chat.set(lasting(intent="nag"))
    assert (await chat.send(Remind(early=True), Remind(early=True), sent_at=NOW)).failure.cause == "limit"
    assert names(chat) == []
    assert "at most 20" in (await chat.set(*[lasting()] * 21)).failure.message


async def test_the_trail_keeps_neither_metadata_nor_a_sensitive_value(chat):
    talk = chat.conversation
    message = Incoming("c", '/set{"name": "Zebedee", "who": "Bo"}', "key", NOW, metadata={"login": "open-sesame"})
    await run_turn(Turn(talk.bot, talk.state, message, talk.services, None, Listener()))
    assert chat.actions.calls[0]["tracker"]["latest_message"]["metadata"] == {"login": "open-sesame"}
    kept = repr(talk.state.trail)
    assert ("Zebedee" in kept, "open-sesame" in kept, "'name': 'action_listen'" in kept) == (False, False, True)
