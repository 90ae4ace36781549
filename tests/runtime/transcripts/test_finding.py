import json
from datetime import timedelta

from django.utils import timezone

from flows_editor.api import transcripts
from runtime.transcripts import indexing
from runtime.transcripts.models import Summary
from tests.support.bots import flow, text


async def test_a_search_finds_words_in_any_spelling_and_turn_and_reads_no_syntax(live):
    await live.deploy("elsewhere")
    await live.say("foreign", "Straße", bot="elsewhere")
    await live.say("order-17", "Ich wohne in der MÜLLERSTRASSE, bei Søren", user="ada@example.org")
    await live.say("two", "Crème brûlée OR tea", "東京に行きます")
    assert await live.names(q="tea") == ["two"]
    await live.say("two", "/order", "scones", "secretpin")
    expected = {
        "müllerstraße soren": ["order-17"],
        "muller": ["order-17"],
        "mu": [],
        "strasse": [],
        "creme ordered SCONES": ["two"],
        "creme soren": [],
        "東京": ["two"],
        "order-17": ["order-17"],
        "ada@example.org": ["order-17"],
        "secretpin": [],
        "pardon": ["two", "order-17"],
        "soren OR tea": [],
        "\"tea\" * (creme:*) & !'brulee' \\ \0": ["two"],
        "*": [],
    }
    assert {query: await live.names(q=query) for query in expected} == expected
    [found] = (await live.get("/conversations", q="brul tea"))["conversations"]
    assert found["excerpt"] == ["Crème ", "brûlée", " OR ", "tea", ""]


async def test_words_past_the_limit_do_not_stop_the_indexing(live, monkeypatch):
    monkeypatch.setattr(indexing, "MOST_BYTES", 30)
    await live.say("one", "first " + "ü" * 5000, "last")
    assert (await live.names(q="first"), await live.names(q="last")) == (["one"], [])


async def test_filters_combine_and_pages_leave_nothing_out(live, monkeypatch):
    await live.say("done", "/order", "tea", channel="widget")
    await live.deploy(extra=flow(text("New")))
    await live.say("done", "1234", "hm", user="u1")
    await live.say("left", "/order", user="u1")
    await live.say("broken", "/fail")
    await live.say("waiting", "/person")
    now = timezone.now()
    await Summary.objects.aupdate(last_at=now)
    old = Summary.objects.filter(conversation__name="done")
    await old.aupdate(started_at=now - timedelta(days=9), last_at=now - timedelta(days=7))

    flags = {"completed_form": "done", "unclaimed": "done", "open_form": "left", "failed": "broken"}
    for flag, name in (flags | {"handed_over": "waiting"}).items():
        assert await live.names(flag=flag) == [name]
    assert await live.names(channel="widget") == await live.names(deployment=1) == ["done"]
    assert await live.names(deployment=2, user="u1") == ["left", "done"]
    assert await live.names(flag=["failed", "open_form"]) == await live.names(deployment=3) == []
    assert await live.names(since=now - timedelta(days=9), until=now - timedelta(days=8)) == ["done"]
    assert await live.get("/conversation-count", since=now - timedelta(days=1), flag="wrote") == {"count": 3}

    monkeypatch.setattr(transcripts, "CONVERSATIONS_A_PAGE", 2)
    first = await live.get("/conversations")
    second = await live.get("/conversations", after=first["next"])
    rows = first["conversations"] + second["conversations"]
    assert [row["name"] for row in rows] == ["waiting", "broken", "left", "done"]
    assert (second["next"], rows[-1]["deployments"], rows[-1]["turns"]) == (None, [1, 2], 4)


async def test_a_transcript_pages_becomes_a_test_and_shows_agents_no_trace(live, monkeypatch):
    await live.deploy("elsewhere")
    await live.get(f"/conversations/{await live.say('one', 'hi', bot='elsewhere')}", 404)
    await live.get(f"/conversations/{10**30}", 404)
    path = f"/conversations/{await live.say('one', '/order', 'tea', 'secretpin', '/fail')}"
    steps = (await live.get(f"{path}/test"))["test"]["steps"]
    assert [step["user"] for step in steps] == ["/order", "tea", "••••", "/fail"]
    assert "FailureEvent" in json.dumps(await live.get(path))

    await live.sign_in("agent")
    monkeypatch.setattr(transcripts, "TURNS_A_PAGE", 2)
    page = await live.get(path, after=1)
    assert [turn["number"] for turn in page["turns"]] == [2, 3]
    assert {event["type"] for turn in page["turns"] for event in turn["events"]} == {
        "UserMessageEvent",
        "BotMessageEvent",
    }
    assert (page["slots"]["item"], page["slots"]["pin"]) == ("tea", "••••")
    await live.get(f"{path}/export", 403)
