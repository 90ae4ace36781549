"""The visitors' API, through the whole ASGI application."""

import asyncio
import json
import secrets
import time
from datetime import date
from types import SimpleNamespace

import httpx2
import jwt
import pytest
from asgiref.sync import sync_to_async

from flows_editor.bots import import_and_deploy
from runtime.conversations import store, tally, turns
from runtime.conversations.models import Conversation, Turn
from runtime.conversations.request_counts import request_counts
from runtime.engine.handover import Attend, HandBack
from runtime.engine.ports import Listener
from runtime.widget import limits, publishing
from runtime.widget.models import Widget
from runtime.widget.visits import name_for
from runtime.widget.vouching import renew_secret
from talkloom.asgi import application
from tests.support.bots import bot_files, flow, form, llm, text
from tests.support.model_server import text_reply

pytestmark = pytest.mark.django_db(transaction=True)

FIELDS = {
    "guests": {"type": "integer", "min": "1", "max": "{{ 2 * 6 }}"},
    "day": {"type": "date", "only": "past", "min": "2001-02-03", "max": "2020-01-01"},
    "pin": {"type": "integer", "sensitive": True, "min": "1000"},
}
FLOWS = {
    "hello": flow(
        {"type": "set", "slots": [{"name": "margin", "value": "INTERNAL"}]}, text("Hello {{ user.name or 'guest' }}")
    ),
    "book": flow(form(FIELDS), text("Booked")),
    "chat": flow(llm(prompt="INTERNAL")),
    "who": flow(text("{{ user.id }} {{ user.exp or '-' }}")),
    "ask": flow({"type": "handover"}, llm()),
    "help": flow({"type": "handover"}, text("Back")),
}


class Visitor:
    def __init__(self, address="192.0.2.1", signed=None, token=None):
        self.token = token or secrets.token_hex(32)
        self.address = store.Address("bot", "live", name_for(self.token))
        headers = {"Authorization": f"Bearer {self.token}", **({"Talkloom-User": signed} if signed else {})}
        transport = httpx2.ASGITransport(application, client=(address, 1))
        self.http = httpx2.AsyncClient(transport=transport, base_url="http://localhost", headers=headers)

    def read(self, bot="bot", **query):
        return self.http.get(f"/api/widget/{bot}/conversation", params=query)

    def post(self, text=None, **body):
        sent = json.dumps({"id": secrets.token_hex(4), "text": text, **body})
        return self.http.post("/api/widget/bot/conversation", content=sent)

    async def frames(self, text=None, **body):
        answer = (await self.post(text, **body)).raise_for_status()
        return [json.loads(event.removeprefix("data: ")) for event in answer.text.split("\n\n") if event]

    async def view(self, text=None, **body):
        return (await self.frames(text, **body))[-1]["view"]

    async def reply(self, text=None, **body):
        return (await self.view(text, **body))["turns"][-1]["entries"][-1]["text"]


async def change(**values):
    await sync_to_async(publishing.change)(Widget(bot_id="bot", title="Inn"), **values)


def refusal(answer):
    return answer.status_code, answer.json()["code"]


@pytest.fixture(autouse=True)
async def _published(transactional_db, monkeypatch, chat_model, model_server):
    async def scripted():
        return chat_model

    monkeypatch.setattr(turns, "current_model", scripted)
    monkeypatch.setattr(
        "runtime.conversations.request_counts.time", SimpleNamespace(time=lambda: 45)
    )  # so that no minute ends within a test
    request_counts.cache_clear()
    await sync_to_async(import_and_deploy)("bot", bot_files(FLOWS, start_flow="hello", fallback_flow="chat"), "ada")
    await change(published=True, sites=["https://example.com"])


async def test_an_unpublished_bot_answers_like_one_that_does_not_exist():
    await change(published=False)
    visitor = Visitor()
    for path in ("/chat/{}", "/api/widget/{}/conversation"):
        known, unknown = [await visitor.http.get(path.format(bot)) for bot in ("bot", "nobody")]
        assert (known.status_code, known.text, known.headers) == (404, unknown.text, unknown.headers)
    assert refusal(await visitor.post("Hi")) == (404, "off")


async def test_a_conversation_is_its_tokens_alone_and_has_no_row_before_a_turn():
    visitor, counted = Visitor(), tally.turns["bot", "answered"]
    assert (await visitor.read()).json()["turns"] == []
    assert not await Conversation.objects.aexists()
    assert await visitor.reply() == "Hello guest"
    assert (await visitor.view())["number"] == 1
    assert tally.turns["bot", "answered"] > counted
    name = (await Conversation.objects.aget()).name
    assert name.removeprefix("widget-") not in visitor.token
    assert (await Visitor().read()).json()["turns"] == []
    assert refusal(await Visitor(token=name).read()) == (401, "invalid")


async def test_visitors_get_what_is_listed_and_nothing_else(model_server):
    visitor = Visitor()
    frames = await visitor.frames()
    model_server.queue(text_reply("Half", finish=None))
    frames += await visitor.frames("Tell me", id="one", after=1)
    assert [frame["type"] for frame in frames] == [
        "delta",
        "message",
        "done",
        "delta",
        "abort",
        "delta",
        "message",
        "done",
    ]
    stored = (await Turn.objects.alatest("id")).events
    assert all(private in stored for private in ("INTERNAL", "FailureEvent", "Half"))

    def said(words):
        return {"from": "bot", "text": words, "buttons": [], "sources": [], "data": None}

    apology = said("Sorry, something went wrong on my side. Please try again.")
    first = {"number": 1, "id": None, "entries": [said("Hello guest")]}
    second = {"number": 2, "id": "one", "entries": [{"from": "visitor", "text": "Tell me"}, apology]}
    standing = {"number": 2, "input": None, "handover": None, "reminds": False, "lacks_consent": False}
    assert frames[-2:] == [
        {"type": "message", "entry": apology},
        {"type": "done", "spent": False, "view": {"after": 1, "turns": [second], **standing}},
    ]
    assert (await visitor.read()).json() == {"after": 0, "turns": [first, second], **standing}


async def test_a_message_that_is_sent_again_runs_once(model_server):
    visitor = Visitor()
    first, second = await asyncio.gather(*(visitor.view("say: a|b", id="same") for _ in range(2)))
    assert first == second
    assert [entry["text"] for turn in first["turns"] for entry in turn["entries"]] == ["say: a|b", "ab"]
    assert len(model_server.requests) == 1


async def test_the_asked_field_gives_its_kind_and_fixed_limits_and_a_sensitive_answer_is_not_given_back():
    visitor = Visitor()
    assert (await visitor.view("/book"))["input"] == {"kind": "integer", "min": "1"}
    assert (await visitor.view("4"))["input"] == {"kind": "date", "min": "2001-02-03", "max": "2020-01-01"}
    assert (await visitor.view("2010-04-03"))["input"] == {"kind": "masked"}
    assert await visitor.reply("471147") == "Booked"
    assert "471147" not in (await visitor.read()).text


async def test_an_erased_conversation_begins_anew():
    visitor = Visitor()
    await visitor.view("/book")
    await Conversation.objects.all().adelete()
    assert (await visitor.read(after=1, wait=True)).json()["after"] == 0
    assert [turn["number"] for turn in (await visitor.view("/hello", after=1))["turns"]] == [1]


async def test_nothing_runs_or_is_stored_before_consent_to_the_present_notice():
    earlier, visitor, terms = Visitor(), Visitor(), "We store it.\nhttps://example.com/privacy"
    await earlier.view()
    await change(needs_consent=True, notice="We store it.", privacy_url="https://example.com/privacy")
    for body in ({}, {"text": "Hi"}, {"consent": "An old notice"}, {"text": "Hi", "consent": terms}):
        assert refusal(await visitor.post(**body)) == (403, "consent")
    assert refusal(await visitor.post(id="widget:consent")) == (422, "invalid")
    assert refusal(await earlier.post("Hi")) == (403, "consent")
    assert await Turn.objects.acount() == 1
    assert [await visitor.reply(consent=terms) for _ in range(2)] == ["Hello guest"] * 2
    consent = json.loads((await Turn.objects.alatest("id")).events)[0]
    assert (consent["type"], consent["payload"]) == ("ConsentEvent", {"text": terms})
    assert await visitor.reply("/book") == "guests?"


async def test_a_users_conversation_needs_that_users_valid_jwt():
    assert refusal(await Visitor(signed="a.b.c").read()) == (401, "sign_in")
    secret, soon = await sync_to_async(renew_secret)(await Widget.objects.aget()), time.time() + 600

    def signed(key=secret, algorithm="HS256", **claims):
        return jwt.encode(claims, key, algorithm)

    guest = Visitor()
    await guest.view()
    ada = Visitor(signed=signed(sub=7, id="admin", name="Ada", exp=soon, aud="chat"), token=guest.token)
    assert [await ada.reply(text) for text in ("/who", "/restart", "/hello")][::2] == ["7 -", "Hello Ada"]
    for other in (guest, Visitor(signed=signed(sub="8", exp=soon), token=guest.token)):
        assert refusal(await other.read()) == refusal(await other.post("Hi")) == (403, "other_user")
    for bad in (
        signed(sub="7"),
        signed(exp=soon),
        signed(sub="7", exp=soon - 1200),
        signed(sub="7", exp=float("inf")),
        signed(sub=["7"], exp=soon),
        signed(sub="7", exp=soon, notes="x" * 5000),
        signed("another key, as long as a key should be", sub="7", exp=soon),
        signed(None, "none", sub="7", exp=soon),
    ):
        assert refusal(await Visitor(signed=bad, token=guest.token).read()) == (401, "sign_in")
    await sync_to_async(renew_secret)(await Widget.objects.aget())
    assert refusal(await ada.read()) == (401, "sign_in")


async def test_an_agents_messages_arrive_live_and_without_their_name(monkeypatch):
    visitor = Visitor()
    assert (await visitor.view("/help"))["handover"] == "waiting"
    monkeypatch.setattr(limits, "MOST_WAITING_AN_ADDRESS", 1)
    looks = [asyncio.create_task(visitor.read(after=1, wait=True)) for _ in range(2)]
    (turned_away,), (waiting,) = await asyncio.wait(looks, return_when=asyncio.FIRST_COMPLETED)
    assert turned_away.result().json()["turns"] == []

    def act(deed):
        return turns.start_turn(visitor.address, turns.Message(None, "grace:1", intervention=deed), Listener())

    await act(Attend("grace", "Yes?"))
    news = (await waiting).json()
    entries = [(entry["from"], entry["text"]) for entry in news["turns"][0]["entries"]]
    assert (news["handover"], entries) == ("joined", [("handover", "joined"), ("person", "Yes?")])
    await turns.start_turn(visitor.address, turns.Message(None, intervention=HandBack("grace")), Listener())
    whole = await visitor.read()
    assert (whole.json()["handover"], whole.json()["turns"][-1]["entries"][-1]["text"]) == (None, "Back")
    assert "grace" not in whole.text


async def test_once_the_days_budget_is_spent_forms_go_on_by_rules(model_server):
    await change(daily_calls=2)
    ends = [frames[-1] for frames in await asyncio.gather(*(Visitor().frames("say: Hi") for _ in range(5)))]
    assert sorted(end["spent"] for end in ends) == [False, False, True, True, True]
    visitor = Visitor()
    assert (await visitor.frames("say: Hi"))[-1]["spent"]
    await visitor.view("/book")
    assert await visitor.reply("we are 4 people") == "day?"
    assert len(model_server.requests) == (await Widget.objects.aget()).counted_calls == 2
    await change(counted_day=date(2020, 1, 1))
    assert await Visitor().reply("say: Again") == "Again"
    assert (await Widget.objects.aget()).counted_calls == 1


async def test_the_budget_counts_what_a_hand_back_starts(model_server):
    await change(daily_calls=1)
    for visitor in (Visitor(), Visitor()):
        await visitor.view("/ask")
        await turns.start_turn(visitor.address, turns.Message(None, intervention=HandBack("sam")), Listener())
    assert len(model_server.requests) == (await Widget.objects.aget()).counted_calls == 1


async def test_visitors_and_addresses_are_limited(settings, monkeypatch):
    settings.ANONYMOUS_RATE = 20
    monkeypatch.setattr(limits, "MESSAGES_A_VISITOR", 6)

    async def sending(visitor, count):
        return [(await visitor.post("/hello")).status_code for _ in range(count)]

    first, second = Visitor(), Visitor()
    assert await sending(first, 7) == [200] * 6 + [429]
    assert await sending(second, 1) == [200]
    refused = await Visitor().post("/hello")
    assert (refusal(refused), refused.headers["Retry-After"]) == ((429, "too_many_chats"), "15")
    assert await sending(second, 3) == [200, 200, 429]
    assert await sending(Visitor("192.0.2.2"), 1) == [200]
    # None of it counts against what other strangers at that address may ask.
    assert {(await first.read()).status_code for _ in range(21)} == {200}


async def test_bad_input_is_refused_with_its_cause():
    visitor = Visitor()
    assert "4000 characters" in (await visitor.post("x" * 4001)).json()["detail"]
    for body in (
        b"",
        b"[]",
        b"\xff",
        b"[" * 50_000,
        b"x" * 70_000,
        b'{"id": "a", "after": 1e999}',
        b'{"id": "\\u0000"}',
    ):
        assert (await visitor.http.post("/api/widget/bot/conversation", content=body)).status_code in (400, 413, 422)
    assert (await visitor.read(after="x")).status_code == 422
    assert (await visitor.read(after=10**40, wait=True)).status_code == 200
    assert (await visitor.view("say: a\0\ud800", after=10**40))["number"] == 1
    assert (await visitor.http.options("/api/widget/bot/conversation")).status_code == 404
