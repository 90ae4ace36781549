import asyncio
import json
import logging
from contextlib import closing
from datetime import UTC, datetime, timedelta

import httpx2
import pytest
from asgiref.sync import sync_to_async

from runtime.conversations import turns
from runtime.conversations.keys import create_key
from runtime.engine import reminders as engine_reminders
from runtime.engine.handover import Attend
from runtime.reminders.models import NextReminder
from runtime.reminders.schedule import reminders
from talkloom import asgi, logs
from talkloom.teams.keys import KeyTerms, issue_key
from tests.support.bots import flow, form, text
from tests.support.canned_actions import CannedActions, reminder_event, server_action
from tests.support.insights import deploy, talk

pytestmark = pytest.mark.django_db(transaction=True)

WEBHOOK = "/webhooks/rest/webhook"
CARD = {"text": "One\n\nTwo", "data": '{"a": null}', "image": "https://example.com/i.png", "attachment": "menu.pdf"}
FLOWS = {
    "card": flow({"type": "response", "response": "card"}, text("A\n\nB", buttons=[{"title": "Go", "payload": "/go"}])),
    "ask": flow(form({"name": "text"}), text("Hello {{ name }}")),
    "echo": flow(server_action("echo")),
    "later": flow(server_action("later")),
    "ring": flow(text("Ring")),
    "person": flow({"type": "handover"}),
}


@pytest.fixture
async def http(toolbox, monkeypatch):
    monkeypatch.setattr(turns, "toolbox", lambda: toolbox)
    monkeypatch.setattr(engine_reminders, "SOONEST", timedelta(0))
    actions = CannedActions(
        echo=lambda tracker: {"responses": [{"custom": [tracker["sender_id"], tracker["latest_message"]["metadata"]]}]},
        later={"events": [reminder_event("ring", datetime.now(UTC))]},
    )
    with closing(actions):
        await deploy(FLOWS, responses=[{"name": "card", "variations": [CARD]}], action_server=actions.settings)
        key = await sync_to_async(create_key)("ada")
        transport = httpx2.ASGITransport(asgi.application)
        async with httpx2.AsyncClient(transport=transport, base_url="http://localhost/api/v1/bots/bot") as client:
            client.params, client.bearer = {"token": key}, {"Authorization": f"Bearer {key}"}
            yield client


async def say(http, message, status=200, **others):
    response = await http.post(WEBHOOK, json={"message": message, "sender": "ada", **others})
    assert (response.status_code, response.headers["Access-Control-Allow-Origin"]) == (status, "*"), response.text
    return response.json()


async def texts(http, message, **others):
    return [item["text"] for item in await say(http, message, **others)]


async def test_messages_become_items_whole_or_line_by_line(http):
    items = [
        {"text": "One"},
        {"text": "Two"},
        {"custom": {"a": None}},
        {"image": CARD["image"]},
        {"attachment": "menu.pdf"},
        {"text": "A\n\nB", "buttons": [{"title": "Go", "payload": "/go"}]},
    ]
    expected = [{"recipient_id": "ada", **item} for item in items]
    assert await say(http, "/card", input_channel="any") == expected
    body = {"sender": "ada", "message": "/card"}
    streamed = await http.post(WEBHOOK, json=body, params={"stream": "true", "token": ""}, headers=http.bearer)
    assert [json.loads(line) for line in streamed.text.splitlines()] == expected


async def test_the_sender_names_the_conversation_and_metadata_reaches_the_action(http):
    senders = [(None, "default", "default"), (7, "7", "7"), ("a/b", "a/b", "a%2Fb"), ("a%2Fb", "a%2Fb", "a%252Fb")]
    for sender, recipient, name in senders:
        answer = await say(http, "/echo", sender=sender, metadata={"page": 1})
        assert answer == [{"recipient_id": recipient, "custom": [name, {"page": 1}]}]
    assert (await http.get("/conversations/a%252Fb", headers=http.bearer)).status_code == 200
    assert "16000 bytes" in (await say(http, "/echo", 422, metadata={"page": "x" * 16_000}))["detail"]
    assert "200 printable" in (await say(http, "/echo", 422, sender="x" * 201))["detail"]


async def test_a_sender_reaches_no_conversation_of_a_visitor_or_a_signed_in_user(http):
    await talk("/ask", name="known", user={"id": "1"})
    await say(http, "Eve", 409, sender="known")
    for channel in ("widget", "openai"):
        await say(http, "Eve", 403, sender=f"{channel}-{'0' * 32}")


async def test_the_token_counts_on_this_channel_alone_and_not_as_a_strangers_request(http, settings):
    assert (await http.post("/conversations/ada/messages", json={"text": "hi"})).status_code == 401
    settings.ANONYMOUS_RATE = 0
    assert (await http.get("/webhooks/rest/")).json() == {"status": "ok"}
    assert await texts(http, "/ask") == ["name?"]
    assert (await http.get("/webhooks/rest/", params={"token": "wrong"})).status_code == 429
    preflight = (await http.options(WEBHOOK, params={"token": ""})).raise_for_status().headers
    assert (preflight["Access-Control-Allow-Origin"], preflight["Access-Control-Allow-Methods"]) == ("*", "POST")
    assert "Access-Control-Allow-Credentials" not in preflight


async def test_a_key_for_web_pages_opens_nothing_else(http):
    await say(http, "/person")
    http.params = {"token": (key := await sync_to_async(issue_key)("ada", ["bot"], KeyTerms(rest_only=True)))}
    assert await texts(http, "/ask") == ["name?"]
    bearer = {"Authorization": f"Bearer {key}"}
    for method, path in [("POST", "/conversations/ada/messages"), ("GET", "/conversations/ada/news?after=0")]:
        assert (await http.request(method, path, json={"text": "hi"}, headers=bearer)).status_code == 401


@pytest.mark.parametrize("formatter", [logs.TextFormatter(), logs.JsonFormatter()])
def test_no_log_entry_holds_a_token(formatter):
    entry = formatter.format(logging.makeLogRecord({"msg": "<WebRequest uri=/webhook?token=tl_a-b&stream=true>"}))
    assert "?token=-&stream=true" in entry


async def test_what_a_person_has_said_goes_out_once_with_the_next_answer(http):
    await say(http, "/person")
    await talk(Attend("bo", "Hello"), Attend("bo", "Still there?"), name="ada")
    assert await texts(http, "yes") == ["Hello", "Still there?"]
    assert await texts(http, "yes") == []


async def test_a_due_reminder_is_one_turn_whose_message_callers_can_wait_for(http):
    answer = await http.post("/conversations/ada/messages", json={"text": "/later"}, headers=http.bearer)
    after = answer.json()["reminder"]["turn"]
    waiting = asyncio.create_task(http.get("/conversations/ada/news", params={"after": after}, headers=http.bearer))
    for _ in range(2):
        await reminders.meet()
        await asyncio.gather(*reminders.under_way.values())
    assert (await waiting).json() == {"messages": [{"text": "Ring", "buttons": []}], "handover": None}
    assert not await NextReminder.objects.aexists()
    assert await texts(http, "/ask") == ["Ring", "name?"]


async def test_a_reminder_that_a_message_cancels_leaves_no_row(http):
    await say(http, "/later")
    assert await NextReminder.objects.aexists()
    await say(http, "/ask")
    assert not await NextReminder.objects.aexists()
