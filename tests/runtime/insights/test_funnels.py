import random
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime, timedelta
from unittest import mock

from asgiref.sync import sync_to_async

from runtime.conversations.deployments import roll_back_to
from runtime.conversations.models import Conversation
from runtime.engine.handover import Attend, HandBack, TimeOut
from runtime.insights.models import Count, OpenForms
from tests.support.bots import flow, form, form_validator, text
from tests.support.canned_actions import CannedActions, slot_event
from tests.support.insights import deploy, talk

ENDINGS = ("in_progress", "silent", "cancelled", "attempts", "failed")
FIELDS = {
    "a": "integer",
    "note": {"type": "text", "required": False},
    "extra": {"type": "integer", "when": "a == 2"},
    "b": "integer",
}
NO_13 = {"check.py": form_validator("if slots['b'] == 13: raise ValueError('Unlucky.')\nreturn slots")}
FLOWS = {
    "book": flow(form(FIELDS, max_attempts=2), text("done")),
    "sure": flow(form(FIELDS, confirm=True, max_attempts=2, validator={"script": "check.py"}), text("done")),
    "loop": flow(form({"a": "integer"}, max_attempts=1, on_give_up="details", next="details")),
    "again": flow(form({"a": "integer", "b": "integer"}), {"type": "reask", "form": "details", "field": "a"}),
    "left": flow({"type": "call", "flow": "shared"}, text("done")),
    "right": flow({"type": "call", "flow": "shared"}, text("done")),
    "shared": flow(form({"x": "integer", "y": "integer"}), examples=None),
    "help": flow({"type": "handover", "timeout_minutes": 600}, text("back")),
}
LATER = datetime.now(UTC) + timedelta(hours=2)


async def stops(read, name, **query):
    """The runs begun and completed, and where the others are."""
    (funnel,) = [funnel for funnel in await read("/funnels", **query) if funnel["flow"] == name]
    where = {f"{step['name']} {how}": step[how] for step in funnel["steps"] for how in ENDINGS if step[how]}
    return funnel["begun"], funnel["completed"], where


async def test_a_slot_that_the_action_server_asks_for_is_a_step_too(read, toolbox, monkeypatch):
    monkeypatch.setattr("runtime.conversations.turns.toolbox", lambda: toolbox)
    with closing(CannedActions(validate={"events": [slot_event("requested_slot", "extra")]})) as actions:
        await deploy({"book": flow(form({"a": "text"}, validation_action="validate"))}, action_server=actions.settings)
        await talk('/book{"a": "1"}')
        await talk('/book{"a": "1"}', "/cancel")
    assert await stops(read, "book") == (2, 0, {"extra in_progress": 1, "extra cancelled": 1})


async def test_a_run_is_counted_where_its_user_stopped(read):
    await deploy(FLOWS, NO_13)
    await talk('/book{"a": 1, "b": 1}', '/book{"a": 1}', "5")
    await talk("/book", "2")
    await talk("/book", "1", "/cancel")
    await talk("/book", "/restart")
    await talk("/book", "1", "what", "what")
    ended = {"a cancelled": 1, "b cancelled": 1, "b attempts": 1}
    assert await stops(read, "book") == (6, 2, {**ended, "extra in_progress": 1})
    (funnel,) = await read("/funnels")
    steps = [(step["name"], step["reached"], step["asked"], step["conditional"]) for step in funnel["steps"]]
    assert steps == [("a", 6, 4, False), ("extra", 5, 1, True), ("b", 4, 3, False)]
    with mock.patch("django.utils.timezone.now", return_value=LATER):
        assert await stops(read, "book") == (6, 2, {**ended, "extra silent": 1})


async def test_confirming_and_correcting_are_steps(read):
    await deploy(FLOWS, NO_13)
    await talk('/sure{"a": 1, "b": 1}')
    await talk('/sure{"a": 1, "b": 1}', "yes")
    await talk('/sure{"a": 1, "b": 13}')
    await talk('/sure{"a": 1, "b": 13}', '/sure{"a": 3}')
    await talk('/sure{"a": 1, "b": 1}', '/_change{"field": "a"}')
    where = {"a in_progress": 1, "_correcting in_progress": 1, "_correcting attempts": 1, "_confirming in_progress": 1}
    assert await stops(read, "sure") == (5, 1, where)


async def test_a_form_that_ends_and_begins_in_one_turn_has_two_runs(read):
    await deploy(FLOWS, NO_13, session={"expires_after_minutes": 5})
    await talk("/loop", "1", "what")
    assert await stops(read, "loop") == (3, 1, {"a attempts": 1, "a in_progress": 1})
    await talk("/again", "1", "2", "3")
    assert await stops(read, "again") == (3, 2, {"a in_progress": 1})
    await talk("/book", "1", name="returns")
    await talk("/book", name="returns", sent_at=LATER)
    assert await stops(read, "book") == (2, 0, {"b silent": 1, "a in_progress": 1})


async def test_digressions_leave_a_run_open(read):
    await deploy(FLOWS, NO_13)
    await talk("/book", "1", "/left", "1", "/right", "/cancel", "/help")
    assert await stops(read, "shared") == (2, 0, {"x cancelled": 1, "y in_progress": 1})
    with mock.patch("django.utils.timezone.now", return_value=LATER):  # the user is still waiting for a person
        assert await stops(read, "book") == (1, 0, {"b in_progress": 1})


async def test_a_run_stays_with_the_day_and_the_deployment_of_its_beginning(read):
    first = await deploy({"book": flow(form({"a": "integer", "old": "integer", "b": "integer"}))})
    await talk("/book", "1")
    await deploy({"book": flow(form({"b": "integer", "a": "integer"})), "new": flow(form({"a": "integer"}))})
    with mock.patch("django.utils.timezone.now", return_value=LATER - timedelta(days=3)):
        await talk("/book", "1", name="moved")
    await talk("/new", name="dropped")
    await sync_to_async(roll_back_to)(first)
    await talk("1", "1", name="moved")
    await talk("1", name="dropped")
    assert await stops(read, "book", deployment=2) == (1, 1, {})
    assert await stops(read, "book", days=2) == (1, 0, {"old in_progress": 1})
    assert await stops(read, "new") == (1, 0, {"a failed": 1})
    assert [step["name"] for step in (await read("/funnels"))[0]["steps"]] == ["b", "a", "old"]
    await Conversation.objects.all().adelete()
    assert await stops(read, "book") == (2, 1, {"old silent": 1})


async def test_every_run_of_random_conversations_is_counted_once(read):
    chance, clock = random.Random(7), datetime.now(UTC)
    settings = {"session": {"expires_after_minutes": 60}, "error_flow": "book"}
    fewer = {name: content for name, content in FLOWS.items() if name != "sure"}
    deployments = [await deploy(flows, NO_13, **settings) for flows in (fewer, FLOWS)]
    texts = ["1", "1", "2", "2", "13", "yes", "no", "what", "/cancel", "/restart", '/sure{"a": 1, "b": 13}']
    texts += [f"/{name}" for name in FLOWS] + ['/book{"a": 2, "note": "x"}', '/again{"a": 1, "b": 1}']
    states, events = {}, Counter()
    for number in range(700):
        name, clock = f"c{number // 100}-{chance.randrange(6)}", clock + timedelta(minutes=3)
        step = chance.choice(texts)
        if name in states and states[name].handover:
            step = chance.choice([step, Attend("bo", "hi"), HandBack("bo"), TimeOut(early=True)])
        if number % 50 == 49:
            await sync_to_async(roll_back_to)(deployments[number % 150 != 49])
        (outcome,) = await talk(step, name=name, sent_at=clock)
        states[name] = outcome.state
        for event in outcome.events:
            events[event.type, getattr(event.payload, "did", getattr(event.payload, "node", None))] += 1

    funnels = await read("/funnels")
    ended = Counter()
    for funnel in funnels:
        ended.update(own := {how: sum(step[how] for step in funnel["steps"]) for how in ENDINGS})
        assert funnel["begun"] == funnel["completed"] + sum(own.values())
    assert min(ended.values()) > 0
    assert sum(funnel["completed"] for funnel in funnels) == events["FormValidationSuccessEvent", None] > 20
    assert ended["attempts"] == events["FormEvent", "gave_up"]
    waiting = [(frame.flow, frame.form.asked) for state in states.values() for frame in state.stack if frame.form]
    shown = [(f["flow"], step["name"]) for f in funnels for step in f["steps"] for _ in range(step["in_progress"])]
    assert Counter(waiting) == Counter((name, None if step[0] == "_" else step) for name, step in shown)
    (again,) = [funnel for funnel in funnels if funnel["flow"] == "again"]
    assert sum(funnel["begun"] for funnel in funnels) == events["FormEvent", "began"] + again["completed"]
    assert not await Count.objects.filter(amount__lt=0).aexists()
    assert await OpenForms.objects.acount() == sum(any(f.form for f in state.stack) for state in states.values())
    total = (await read())["total"]
    assert (total["forms_in_progress"], total["forms_stopped"]) == (len(shown), ended.total() - len(shown))
