import random
from datetime import UTC, datetime
from unittest import mock

import pytest
from asgiref.sync import sync_to_async
from django.test import Client

from flows_editor.bots import delete_bot
from runtime.conversations.models import Conversation
from runtime.engine.handover import Attend, HandBack, TimeOut
from runtime.engine.ports import Completion
from runtime.insights import latency
from runtime.insights.models import Count, Dismissal, Sighting
from talkloom.teams.models import Membership
from tests.support.bots import action, flow, form, form_validator, llm, run, text
from tests.support.insights import deploy, reader_for, talk

FIELDS = {
    "low": {"type": "integer", "max": "{{ high }}"},
    "high": {"type": "integer", "validator": {"script": "high.py"}},
}
SCRIPTS = {
    "high.py": "if value > 50: raise ValueError(f'{value} is internal.')",
    "whole.py": form_validator(
        """
        if slots['high'] == 13: raise ValueError('Unlucky.')
        if slots['high'] == 14: raise FieldError('low', 'Other low.')
        return {'ratio': 1 / (slots['high'] - 15)}
        """
    ),
    "broken.py": action("api.slots[api.get_latest_user_message()]"),
}
FLOWS = {
    "book": flow(form(FIELDS, validator={"script": "whole.py"}), examples=["book a table"]),
    "crash": flow(run("broken.py"), examples=["crash"]),
    "ask": flow(llm()),
}


def using(*usages):
    """Stands a model that reports these tokens, one call after another, in for the server's."""
    left = list(usages)

    class Model:
        async def stream(self, request):
            yield ["Hello."]
            yield Completion([], *left.pop(0))

    async def current_model():
        return Model()

    return current_model


async def unclaimed(read, **query):
    return (await read("/unclaimed", **query))["messages"]


def texts(listed):
    return [(seen["text"], seen["count"]) for seen in listed]


async def test_days_are_those_of_the_bot_also_when_the_clocks_change(read):
    await deploy({"hi": flow(text("hi"))}, timezone="Europe/Berlin")
    for moment in ("03-27 23:00", "03-28 22:59", "03-28 23:00", "03-29 21:59", "03-29 22:00"):
        at = datetime.fromisoformat(f"2026-{moment}").replace(tzinfo=UTC)
        with mock.patch("django.utils.timezone.now", return_value=at):
            await talk("/hi", "/hi")
    found = await read(until="2026-03-30", days=2)
    days = [(span["first"], span["conversations"], span["messages"]) for span in found["spans"]]
    assert (days, found["previous"]["conversations"]) == ([("2026-03-29", 2, 4), ("2026-03-30", 1, 2)], 2)
    weeks = [
        (span["first"], span["last"], span["conversations"])
        for span in (await read(until="2026-03-31", days=200))["spans"]
    ]
    assert weeks[-2:] == [("2026-03-23", "2026-03-29", 4), ("2026-03-30", "2026-03-31", 1)]


async def test_tokens_are_unknown_where_no_usage_was_reported(read, monkeypatch):
    monkeypatch.setattr("runtime.conversations.turns.current_model", using((100, 7), (10**30, -1), *[(None, None)] * 2))
    await deploy(FLOWS, SCRIPTS)
    await talk("/ask", "/ask", "/ask")
    await deploy(FLOWS, SCRIPTS, name="Second")
    await talk("/ask")
    keys = ("number", "model_calls", "calls_without_usage", "prompt_tokens", "completion_tokens")
    found = await read(deployment=2)
    assert [[row[key] for key in keys] for row in found["deployments"]] == [
        [2, 1, 1, None, None],
        [1, 3, 1, 10**9 + 100, 7],
    ]
    assert (found["total"]["model_calls"], found["total"]["prompt_tokens"]) == (1, None)
    await read(status=404, deployment=10**30)


async def test_a_handover_counts_once_and_its_turns_have_no_reply_time(read):
    await deploy({"help": flow({"type": "handover"}, text("back"))})
    await talk("/help", "hello?", Attend("bo"), Attend("bo", "Hi"), "hi", Attend("bo", "Bye"), HandBack("bo"))
    await talk("/help", TimeOut(early=True))
    total = (await read())["total"]
    assert [total[key] for key in ("handovers_began", "handovers_answered", "handovers_timed_out")] == [2, 1, 1]
    assert (total["messages"], total["unclaimed"]) == (4, 0)
    assert sum([count.amount async for count in Count.objects.filter(kind="latency")]) == 2
    assert 0 < total["median_milliseconds"] <= total["p95_milliseconds"]


@pytest.mark.parametrize("percent", [50, 95])
def test_a_percentile_is_within_five_percent(percent):
    chance = random.Random(percent)
    for size in (1, 2, 20, 1000):
        times = sorted(chance.lognormvariate(5, 2) for _ in range(size))
        buckets = [latency.bucket_of(time) for time in times]
        found = latency.percentile({bucket: buckets.count(bucket) for bucket in buckets}, percent)
        assert found == pytest.approx(times[-(-size * percent // 100) - 1], rel=0.05)


async def test_each_rejection_counts_once_and_a_crash_is_none(read):
    await deploy(FLOWS, SCRIPTS, redact=[{"phrase": "internal"}])
    await talk("/book", "what", "5", "60", "60", "70")
    for high in (2, 13, 14, 15):
        await talk(f'/book{{"low": 5, "high": {high}}}')
    found = {(row["field"], row["by"]): row for row in await read("/rejections")}
    assert {key: row["count"] for key, row in found.items()} == {
        ("high", "field_validator"): 3,
        ("low", "type"): 1,
        ("low", "limit"): 1,
        ("low", "form_validator"): 1,
        (None, "form_validator"): 1,
    }
    assert {(row["flow"], row["node"]) for row in found.values()} == {("book", "details")}
    assert texts(found["high", "field_validator"]["messages"]) == [("60 is [REDACTED].", 2), ("70 is [REDACTED].", 1)]
    assert [(row["script"], row["exception"]) for row in await read("/failures")] == [("whole.py", "ZeroDivisionError")]


async def test_failures_are_grouped_by_line_whatever_they_quote(read):
    await deploy(FLOWS, SCRIPTS)
    await talk("crash", "Crash!", "/ask", name="one")
    await talk("/crash", name="two")
    script, other = await read("/failures")
    assert [script[key] for key in ("script", "line", "exception")] == ["broken.py", 5, "KeyError"]
    assert texts([script["latest"]]) == [("KeyError: '/crash'", 3)]
    assert script["conversations"] == [row.id async for row in Conversation.objects.order_by("-name")]
    assert [other[key] for key in ("cause", "flow", "node")] == ["no_model", "ask", "step0"]
    assert (await read())["failures"] == {"script": 3, "no_model": 1}


async def test_unclaimed_messages_are_grouped_and_can_be_dismissed(read):
    pin = {"type": "wait", "text": "PIN?", "slot": "pin"}
    await deploy(FLOWS | {"pin": flow(pin)}, SCRIPTS, slots=[{"name": "pin", "sensitive": True}])
    await talk("Parking?", "  parking ", "/nothing", "/pin", "4711", "was 4711 right", "👍", "nul\0", "long " * 3000)
    listed = await unclaimed(read)
    assert texts(listed) == [("parking", 2), ("long " * 100 + "…", 1), ("nul\ufffd", 1), ("👍", 1)]
    assert texts(await unclaimed(read, shelf="latest")) == texts([*listed[1:], listed[0]])
    dismissal = f"/unclaimed/{listed[0]['id']}/dismissal"
    for _ in range(2):
        await read(dismissal, 204, "put")
    await talk("PARKING")
    assert (await unclaimed(read), texts(await unclaimed(read, shelf="dismissed"))) == (
        listed[1:],
        [("PARKING", 3)],
    )
    await read(dismissal, 204, "delete")
    assert texts(await unclaimed(read))[0] == ("PARKING", 3)
    with mock.patch("runtime.insights.sightings.WINDOW", 2):
        found = await read("/unclaimed")
    assert ([seen["count"] for seen in found["messages"]], found["among_latest"]) == ([1, 1], 2)


async def test_advice_names_the_likeliest_target_and_known_examples(read):
    await deploy(FLOWS, SCRIPTS)
    targets = [
        {"name": "book", "examples": ["Book a table"]},
        {"name": "park", "description": "Parking", "examples": []},
    ]
    asked = {"texts": ["book a TABLE!", "any parking?", "zzz", "👍"], "targets": targets, "language": "en"}
    found = [tuple(advice.values()) for advice in await read("/advice", method="post", body=asked)]
    assert found == [(True, 0, 0), (True, None, 1), (True, None, None), (False, None, None)]
    assert len(await read("/advice", method="post", body=asked | {"targets": []})) == 4


async def test_words_go_with_their_conversation_and_figures_stay(read):
    await deploy(FLOWS, SCRIPTS)
    await talk("Lovelace", "crash", "/book", "5", "4711")
    await read(f"/unclaimed/{(await unclaimed(read))[0]['id']}/dismissal", 204, "put")
    before = (await read())["total"]
    await Conversation.objects.all().adelete()
    assert (await read())["total"] == before | {"forms_in_progress": 0, "forms_stopped": 1}
    assert (await Sighting.objects.acount(), await Dismissal.objects.acount()) == (0, 0)
    assert not [count async for count in Count.objects.all() if "4711" in count.name or "Lovelace" in count.name]
    await sync_to_async(delete_bot)("bot", "ada")
    assert await Count.objects.acount() == 0


async def test_a_viewer_gets_no_words_and_an_agent_no_errors(read, django_user_model):
    await deploy(FLOWS, SCRIPTS)
    await talk("/book", "5", "60")
    client, user = Client(), await django_user_model.objects.acreate(username="vi")
    await client.aforce_login(user)
    membership, theirs = await Membership.objects.acreate(user=user, bot_id="bot", role="viewer"), reader_for(client)
    assert [(row["count"], row["messages"]) for row in await theirs("/rejections")] == [(1, [])]
    await theirs("/unclaimed", 403)
    membership.role = "agent"
    await membership.asave()
    assert texts((await theirs("/rejections"))[0]["messages"]) == [("60 is internal.", 1)]
    await theirs("/failures", 403)


async def test_a_message_that_a_validator_declines_is_unclaimed_and_no_rejection(read):
    scripts = {"a.py": "from shared import RejectMessage\nraise RejectMessage"}
    await deploy({"go": flow(form({"a": {"type": "text", "validator": {"script": "a.py"}}}))}, scripts)
    await talk("/go", "the weather")
    assert (texts(await unclaimed(read)), await read("/rejections")) == ([("the weather", 1)], [])
