"""From a stored turn to a real receiver, with the task run in place."""

import re
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from flows_editor.bots import import_and_deploy
from runtime.conversations import store
from runtime.conversations.models import Conversation
from runtime.engine.loop import run_turn
from runtime.engine.ports import Listener, Services
from runtime.engine.turn import Incoming, Turn
from runtime.webhooks import deliveries, tasks
from runtime.webhooks.models import Delivery, Webhook
from talkloom.teams.models import AuditEntry
from tests.docs.manual import block
from tests.support.bots import bot_files, flow, form, text
from tests.support.receiver import Receiver

FIELDS = {"day": "date", "pin": {"type": "text", "sensitive": True}}
FLOWS = {"book": flow(form(FIELDS), text("Done.")), "human": flow({"type": "handover"})}
BOOKING = '/book{"day": "2031-04-03", "pin": "4711"}'
BOTH = ["form.completed", "handover.started"]


def is_genuine(secret, received):
    """By the function in the docs, which shares no code with the sender."""
    exec(block("integrations#checking-the-signature"), names := {})
    return names["is_genuine"](secret, received.headers, received.body)


@pytest.fixture
def receiver(monkeypatch):
    receiver = Receiver()
    monkeypatch.setenv("TALKLOOM_ALLOWED_NETWORKS", receiver.address)
    yield receiver
    receiver.close()


@pytest.fixture
def api(admin_client, db, monkeypatch):
    monkeypatch.setattr(connection, "close", lambda: None)  # it holds the test's transaction
    for bot in ("bot", "other"):
        import_and_deploy(bot, bot_files(FLOWS, understanding="rules"), "ada")

    def call(method, path, status=200, /, **body):
        response = getattr(admin_client, method)(f"/api/editor/bots{path}", body, content_type="application/json")
        assert response.status_code == status, response.content
        return response.content and response.json()

    return call


@pytest.fixture
def add(api, receiver):
    def add_webhook(path="/a", bot="bot", events=BOTH, active=True):
        return api("post", f"/{bot}/webhooks", url=receiver.url + path, events=events, active=active)

    return add_webhook


@pytest.fixture
def listed(api):
    return lambda hook, **query: api("get", f"/bot/webhooks/{hook['id']}/deliveries", **query)["deliveries"]


def say(words, stage="live"):
    """Stores a turn on this thread, which alone sees the test's rows."""
    address = store.Address("bot", stage, "chat")
    [at], [live] = store._load([(address, None)]), store._load([(address._replace(stage="live"), None)])
    incoming = Incoming("chat", words, "key", datetime.now(UTC))
    turn = Turn(live.snapshot, at.state, incoming, Services(None, None, None, None, None), None, Listener())
    async_to_sync(run_turn)(turn)
    store._append([store.NewTurn(address, at, None, "api", False, turn.said, turn.state, turn.events, 1)])


def work(*, early=False):
    if early:
        Delivery.objects.exclude(due_at=None).update(due_at=timezone.now())
    while pending := deliveries.pending_webhooks():
        assert tasks.deliver(*pending[0])


def test_a_completed_form_arrives_signed_and_masked(add, receiver, listed, api):
    hook = add()
    say(BOOKING)
    work()
    [received] = receiver.got["/a"]
    assert is_genuine(hook["secret"], received)
    assert not is_genuine(hook["secret"], received._replace(body=received.body.replace(b"2031", b"2032")))
    place = {"bot": "bot", "conversation": "chat", "channel": "api", "user_id": None, "flow": "book", "form": "details"}
    assert received.json["type"] == "form.completed"
    assert received.json["data"] == place | {"values": {"day": "2031-04-03", "pin": "••••"}}
    [delivery] = listed(hook)
    assert (delivery["state"], delivery["status"], delivery["attempts"]) == ("delivered", 204, 1)
    assert api("get", f"/bot/deliveries/{delivery['id']}")["body"].encode() == received.body
    assert hook["secret"][6:] not in str([api("get", "/bot/webhooks"), *Webhook.objects.values()])


def test_each_webhook_gets_the_live_events_that_it_asks_for(add, receiver):
    add("/both"), add("/handover", events=BOTH[1:]), add("/off", active=False), add("/other", bot="other")
    say(BOOKING, "draft"), say(BOOKING), say("/human"), say("Anyone there?")
    work()
    got = {path: sorted(one.json["type"] for one in received) for path, received in receiver.got.items()}
    assert got == {"/both": BOTH, "/handover": BOTH[1:]}
    assert receiver.got["/handover"][0].json["data"]["slots"]["pin"] == "••••"


def test_a_turn_without_such_an_event_costs_no_query(add):
    add()
    with CaptureQueriesContext(connection) as queries:
        say("/book")
    assert queries
    assert not [query for query in queries if "webhooks_" in query["sql"]]


def test_a_cause_is_in_the_language_of_whoever_reads_it(add, listed, admin_client, monkeypatch):
    hook = add()
    monkeypatch.setenv("TALKLOOM_ALLOWED_NETWORKS", "")
    say(BOOKING)
    work()
    admin_client.cookies["talkloom_language"] = "de"
    assert re.match("Die Anfrage an 127.0.0.1 .*: 127.0.0.1 ist keine öffentliche", listed(hook)[0]["cause"])
    admin_client.cookies["talkloom_language"] = "en"
    assert re.match("The request to 127.0.0.1 failed: 127.0.0.1 is not a public", listed(hook)[0]["cause"])


def test_a_failure_is_retried_with_the_same_id_for_about_a_day(add, receiver, listed, api):
    hook, pauses = add(), []
    receiver.answers["/a"] += [500] * 10
    say(BOOKING)
    work()
    while due_at := Delivery.objects.get().due_at:
        pauses.append(due_at - timezone.now())
        work(early=True)
    assert pauses == sorted(pauses)
    assert timedelta(hours=23) < sum(pauses, timedelta()) < timedelta(hours=28)
    [delivery] = listed(hook, troubled=True)
    assert (delivery["state"], delivery["attempts"], "status 500" in delivery["cause"]) == ("failed", 10, True)
    api("post", f"/bot/deliveries/{delivery['id']}/again")
    work()
    assert (listed(hook)[0]["state"], listed(hook, troubled=True)) == ("delivered", [])
    assert [one.headers["webhook-id"] for one in receiver.got["/a"]] == [delivery["message_id"]] * 11


def test_a_receiver_can_ask_for_a_pause_or_an_end(add, receiver, api):
    add()
    receiver.answers["/a"] += [(429, {"Retry-After": "600"}), 410]
    say(BOOKING)
    work()
    assert Delivery.objects.get().due_at > timezone.now() + timedelta(minutes=5)
    say(BOOKING)
    work()
    assert not api("get", "/bot/webhooks")[0]["active"]
    assert list(Delivery.objects.values_list("due_at", flat=True)) == [None, None]


def test_no_redirect_is_followed_and_no_private_address_is_reached_unasked(add, receiver, api, listed, monkeypatch):
    hook = add()

    def cause():
        api("post", f"/bot/webhooks/{hook['id']}/test")
        work()
        assert listed(hook)[0]["state"] == "failed"
        return listed(hook)[0]["cause"]

    receiver.answers["/a"].append((307, {"Location": "/b"}))
    assert "redirects" in cause()
    monkeypatch.delenv("TALKLOOM_ALLOWED_NETWORKS")
    assert f"add {receiver.address} to TALKLOOM_ALLOWED_NETWORKS" in cause()
    assert {path: len(got) for path, got in receiver.got.items()} == {"/a": 1}


def test_an_old_secret_signs_too_for_a_day(add, receiver, api):
    hook = add()
    secrets = [hook["secret"], api("post", f"/bot/webhooks/{hook['id']}/secret")["secret"]]
    for valid in ([True, True], [False, True]):
        say(BOOKING)
        work()
        assert [is_genuine(secret, receiver.got["/a"][-1]) for secret in secrets] == valid
        Webhook.objects.update(old_secret_until=timezone.now())


def test_nothing_goes_out_unsigned_under_another_secret_key(add, receiver, api, listed):
    hook = add()
    Webhook.objects.update(encrypted_secret="of another key")
    say(BOOKING)
    work()
    assert api("get", "/bot/webhooks")[0]["secret_is_lost"]
    assert ("TALKLOOM_SECRET_KEY" in listed(hook)[0]["cause"], receiver.got) == (True, {})


def test_deliveries_go_with_their_conversation_or_with_age(add):
    add()
    say(BOOKING), say(BOOKING)
    work()
    say(BOOKING)
    old, recent, waiting = Delivery.objects.order_by("id")
    Delivery.objects.exclude(id=recent.id).update(created_at=old.created_at - timedelta(days=31))
    async_to_sync(deliveries.prune)()
    assert list(Delivery.objects.order_by("id")) == [recent, waiting]
    Conversation.objects.all().delete()
    assert not Delivery.objects.exists()


def test_changes_are_checked_and_audited_without_the_urls_token(add, api, listed):
    hook = add("/token-123")
    save = partial(api, "put", f"/bot/webhooks/{hook['id']}")
    for url in ("", "ftp://127.0.0.1/", "http://127.0.0.1/a b", "http://127.0.0.1:99999/"):
        assert re.match("This URL cannot be used: the URL", save(422, url=url, events=BOTH, active=True)["detail"])
    say(BOOKING)
    save(url=Webhook.objects.get().url, events=BOTH, active=False)
    [delivery] = listed(hook)
    assert (delivery["state"], delivery["cause"]) == ("failed", "The webhook was switched off.")
    api("post", f"/other/deliveries/{delivery['id']}/again", 404)
    api("delete", f"/other/webhooks/{hook['id']}", 404)
    api("delete", f"/bot/webhooks/{hook['id']}", 204)
    entries = AuditEntry.objects.filter(action__startswith="webhook.").order_by("id")
    assert [entry.action for entry in entries] == ["webhook.created", "webhook.changed", "webhook.deleted"]
    assert {entry.subject for entry in entries} == {f"#{hook['id']} 127.0.0.1"}
