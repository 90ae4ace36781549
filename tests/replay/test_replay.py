import json
import logging
from typing import get_args

import pytest
from asgiref.sync import sync_to_async
from django.apps import apps

from flows_editor.replay import replay, version_of
from runtime.bot.nodes import Node
from runtime.conversations import store, turns
from runtime.conversations.models import Turn
from runtime.conversations.stored_values import set_value
from runtime.replay.report import as_text
from tests.replay import shop
from tests.support.bots import action, flow, form, llm, make_bot, processor, run, text
from tests.support.kernel import needs_confinement

pytestmark = [needs_confinement, pytest.mark.usefixtures("db")]
ALL = len(shop.CONVERSATIONS)


@pytest.fixture(scope="module")
async def edited(bench):
    """Replays the shop's conversations against an edit of it. Leaves out the one turn that holds a PIN."""
    await bench.deploy("shop", shop.flows(), shop.SCRIPTS, shop.KNOWLEDGE, **shop.SETTINGS)
    for name, steps in shop.CONVERSATIONS.items():
        await bench.talk("shop", name, *steps)

    async def replayed(flows=None, scripts=(), knowledge=shop.KNOWLEDGE, **settings):
        scripts = shop.SCRIPTS | dict(scripts)
        report = await bench.replay("shop", flows or shop.flows(), scripts, knowledge, **shop.SETTINGS | settings)
        report.findings = [finding for finding in report.findings if finding.examples[0].message != "••••"]
        return report

    return replayed


def with_node(flow_id, index, **changes):
    flows = shop.flows()
    flows[flow_id]["nodes"][index] |= changes
    return flows


def summary(report):
    return [
        (f.verdict, f.place and f"{f.place.flow}/{f.place.node}", f.reason, f.conversations) for f in report.findings
    ]


def changes(finding):
    return {(c.aspect, c.name) if c.name else c.aspect: (c.before, c.after) for c in finding.examples[0].changes}


def rows():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_models()}


async def test_the_conversations_reach_all_that_a_bot_can_do(edited):
    log = [store.EVENTS.validate_json(row.events) async for row in Turn.objects.filter(conversation__bot="shop")]
    happened = [event for events in log for event in events]

    def seen(kind, key):
        return {getattr(event.payload, key) for event in happened if event.type == kind}

    bot = make_bot(shop.flows(), shop.SCRIPTS, **shop.SETTINGS)
    places = (event.payload for event in happened if event.type == "NodeEnteredEvent")
    assert {type(bot.flows[at.flow].by_id[at.node]) for at in places} == set(get_args(get_args(Node)[0]))
    assert seen("FailureEvent", "cause") == {"http", "model", "script"}
    assert seen("ModelCallEvent", "ending") == {"whole", "failed", "cut"}
    assert seen("IntentEvent", "by") == {"command", "example", "model", "similarity"}
    assert seen("HandoverEvent", "did") == {"began", "joined", "handed_back", "timed_out", "left"}
    assert seen("FormValidationSuccessEvent", "form_name") == {"details", "parcel"}
    assert seen("HttpCallEvent", "action") == {None, *shop.ACTIONS}
    assert seen("ReminderEvent", "did") == {"set", "due", "cancelled"}
    assert any(event.payload.sources for event in happened if event.type == "BotMessageEvent")


async def test_an_unchanged_draft_replays_all_the_same_and_leaves_no_trace(edited, bench, caplog):
    assert (await edited()).findings == []
    before = await sync_to_async(rows)()
    with caplog.at_level(logging.INFO, "runtime"):
        report = await replay("shop", 100, 60, shows_sensitive=True)
    assert (report.same, report.different, report.not_replayable) == (ALL - 1, 0, 1)
    assert report.turns == await Turn.objects.filter(conversation__bot="shop").acount()
    assert summary(report) == [("not_replayable", "login/details", "masked", 1)]
    assert await sync_to_async(rows)() == before
    assert caplog.records == []


async def test_the_log_gives_no_masked_value_away(edited, bench):
    await bench.deploy("twice", shop.flows(), shop.SCRIPTS, **shop.SETTINGS)
    for name in "ab":
        await bench.talk("twice", name, *shop.CONVERSATIONS["login"], "/order")
    logs = [row.events async for row in Turn.objects.filter(conversation__bot="twice")]
    assert not [value for value in (shop.PIN, shop.PIN[::-1], shop.TOKEN) if value in "".join(logs)]
    fingerprints = [
        e["payload"]["fingerprint"] for log in logs for e in json.loads(log) if "fingerprint" in e["payload"]
    ]
    assert len(set(fingerprints)) == len(fingerprints) == 6


async def test_new_names_and_positions_and_a_renewed_secret_change_nothing(edited):
    written = json.dumps(shop.flows()).replace('"details"', '"questions"').replace('"step', '"card')
    flows = json.loads(written.replace('"reserve.py"', '"moved.py"').replace('"sorry"', '"apology"'))
    for node in flows["book"]["nodes"]:
        node["position"] = {"x": 1, "y": 2}
    await sync_to_async(set_value)("shop", "secret", "TOKEN", "another-secret", "ada")
    assert (await edited(flows, {"moved.py": shop.SCRIPTS["reserve.py"]}, error_flow="apology")).findings == []


async def test_one_changed_greeting_is_one_line_and_later_prompts_still_replay(edited):
    report = await edited(with_node("welcome", 0, text="Hi {{ user.name }}, welcome.", buttons=[{"title": "Go"}]))
    assert summary(report) == [("different", "welcome/step0", None, 3)]
    assert changes(report.findings[0])["buttons"] == ("", "[Go]")
    assert ("Hello Bob, welcome.", "Hi Bob, welcome.") in [
        (example.changes[0].before, example.changes[0].after) for example in report.findings[0].examples
    ]
    assert (report.different, report.same) == (3, ALL - 4)
    assert "DIFFERENT at welcome/step0, in 3 conversations" in as_text(report)


@pytest.mark.parametrize(
    ("edit", "part", "after"),
    [({"prompt": "Answer in verse."}, "prompt", "Answer in verse."), ({"llm": {"model": "big"}}, "settings", "big")],
)
async def test_a_changed_prompt_is_not_replayable(edited, edit, part, after):
    report = await edited(with_node("chat", 0, **edit))
    assert summary(report) == [("not_replayable", "chat/step0", "prompt", 6)]
    ((aspect, (then, now)),) = changes(report.findings[0]).items()
    assert (aspect, after in then, after in now) == (part, False, True)


async def test_changed_functions_and_requests_and_new_calls_are_not_replayable(edited):
    flows = with_node("order", 0, url="{{ variables.SITE }}/orders")
    flows["login"]["nodes"][0]["fields"][1]["description"] = "Where they live"
    flows["person"]["nodes"][1] = llm(id="step1")
    flows["poem"]["nodes"][0]["llm"] = {"temperature": 1}
    found = {f"{f.place.flow} {f.reason}": f for f in (await edited(flows)).findings if f.place.flow != "chat"}
    assert {finding.verdict for finding in found.values()} == {"not_replayable"}
    assert found.keys() >= {"order request", "login prompt", "person model_call", "poem prompt"}
    assert "Where they live" in changes(found["login prompt"])["functions"][1]
    then, now = changes(found["order request"])["request"]
    assert (now.replace("/orders", "/order"), "Bearer ••••" in now) == (then, True)


async def test_another_way_is_different_even_if_it_cannot_be_followed_to_its_end(edited):
    flows = with_node("book", 1, branches=[{"when": "guests > 10", "next": "large"}])
    first = (await edited(flows)).findings[0]
    assert (first.verdict, first.reason, first.examples[0].message) == ("different", "action", "tomorrow")
    assert changes(first)["way"][1].endswith("book/size → book/reserve")


async def test_an_unchanged_action_never_runs_but_its_words_pass_the_drafts_stages(edited):
    report = await edited(scripts={"upper.py": processor("default", "return given.title()")}, redact=[])
    assert sorted(changes(finding)["text"][1].split("\n")[0] for finding in report.findings) == [
        "Reserving, internal only.",
        "Roses",
    ]


async def test_an_action_that_would_get_other_slots_has_no_result(edited):
    flows = shop.flows()
    flows["crash"] = flow(
        {"id": "new", "type": "set", "slots": [{"name": "n", "value": "1"}]}, {"id": "step0", **run("crash.py")}
    )
    (finding,) = (await edited(flows)).findings
    assert (finding.verdict, finding.reason, changes(finding)) == (
        "different",
        "action_input",
        {("slot", "n"): ("", '"1"')},
    )


async def test_the_action_servers_answers_hold_when_a_response_or_a_reminders_flow_is_edited(edited):
    responses = [{"name": "utter_sent", "variations": [{"text": "Parcel {{ number }}.", "image": "box.png"}]}]
    report = await edited(with_node("received", 0, text="Here it is."), responses=responses)
    assert summary(report) == [("different", "parcel/step1", None, 1), ("different", "received/step0", None, 1)]
    assert changes(report.findings[0]) == {"text": ("Parcel 7.\n\nparcel.png", "Parcel 7.\n\nbox.png")}
    report = await edited(with_node("parcel", 1, action="action_other"))
    assert summary(report) == [("not_replayable", "parcel/step1", "request", 1)]


async def test_changed_scripts_really_run(edited):
    scripts = {"crash.py": action("await api.utter('Mended.')"), "guests.py": "value = min(value, 20)"}
    found = {finding.place.flow: changes(finding) for finding in reversed((await edited(scripts=scripts)).findings)}
    assert found["crash"] == {
        "text": ("Sorry.", "Mended."),
        ("slot", "tried"): ("true", ""),
        "failure": ("crash.py: KeyError: 'gone'", ""),
    }
    assert found["book"][("slot", "guests")] == ("", "20")


async def test_a_change_in_an_imported_script_changes_the_action(edited):
    assert summary(await edited(scripts={"prices.py": "EACH = 13"})) == [
        ("not_replayable", "book/reserve", "network", 1)
    ]


def test_what_counts_as_the_same_code():
    scripts = {
        "a.py": "from scripts import b",
        "b.py": "import scripts.more.c",
        "more/__init__.py": "",
        "more/c.py": "x = 1",
        "hidden.py": "import importlib; importlib.import_module('scripts.' + 'other')",
        "other.py": "y = 1",
    }

    def changed_by(name):
        old, new = (version_of(make_bot({"go": flow(text("a"))}, s)).code for s in (scripts, scripts | {name: "z = 1"}))
        return {script for script in old if old[script] != new[script]}

    assert changed_by("more/c.py") == {"a.py", "b.py", "more/c.py", "hidden.py"}
    assert changed_by("more/__init__.py") == {"a.py", "b.py", "more/__init__.py", "hidden.py"}
    assert changed_by("other.py") == {"other.py", "hidden.py"}


async def test_the_drafts_knowledge_is_searched(edited):
    (finding,) = (await edited(knowledge={"times.md": shop.KNOWLEDGE["hours.md"]})).findings
    assert (finding.place.flow, finding.reason) == ("hours", "prompt")
    assert "times.md" in changes(finding)["prompt"][1]


async def test_who_cannot_deploy_cannot_have_a_draft_spell_out_a_pin(edited):
    flows = with_node("login", 2, text="{{ pin|list|join('-') }}")
    (shown,), (hidden,) = [(await edited(flows, shows_sensitive=shows)).findings for shows in (True, False)]
    assert changes(shown) == {"text": ("In.", "-".join(shop.PIN))}
    assert (hidden.aspects, hidden.examples[0].withheld, changes(hidden)) == (["text"], True, {})


async def test_no_script_runs_where_the_kernel_cannot_confine(edited, monkeypatch):
    monkeypatch.setattr(turns.toolbox().workers.warm_up(), "obstacle", "it takes Linux")
    report = await edited()
    assert {(finding.verdict, finding.reason) for finding in report.findings} == {("not_replayable", "unconfined")}
    assert report.same


async def test_a_replay_ends_at_its_time_limit(edited):
    report = await edited(scripts={"crash.py": action("await asyncio.sleep(9)")}, seconds=0.5)
    assert report.unfinished >= list(shop.CONVERSATIONS).index("failures") + 1
    assert report.same + report.not_replayable + report.unfinished == ALL


TRIES = {
    "socket": "socket.create_connection(ADDRESS)",
    "datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ADDRESS)",
    "message": "socket.socket(type=socket.SOCK_DGRAM).sendmsg([b'x'], [], 0, ADDRESS)",
    "loop": "await asyncio.open_connection(*ADDRESS)",
    "thread": "await asyncio.to_thread(socket.create_connection, ADDRESS)",
    "program": "subprocess.run([sys.executable, '-c', f'import socket; socket.create_connection({ADDRESS})'])",
    "loop's program": "await asyncio.create_subprocess_exec('true')",
}


async def test_a_script_that_tries_the_network_is_not_replayable_whatever_it_catches(bench):
    flows = {"go": flow(form({"how": {"type": "text", "validator": {"script": "v.py"}}}))}
    await bench.deploy("net", flows, {"v.py": "pass"}, understanding="rules")
    for how in (*TRIES, "not at all"):
        await bench.talk("net", how, "/go", how)
    tries = "".join(f"    if value == {how!r}: {code}\n" for how, code in TRIES.items())
    script = f"import asyncio, socket, subprocess, sys\nADDRESS = '127.0.0.1', {bench.site.port}\n"
    script += f"socket.socket().close()\nawait asyncio.to_thread(int)\ntry:\n{tries}except BaseException:\n    pass"
    report = await bench.replay("net", flows, {"v.py": script}, understanding="rules")
    assert (summary(report), report.same) == ([("not_replayable", "go/details", "network", len(TRIES))], 1)


async def test_chance_is_not_put_down_to_the_draft(bench):
    fields = {"a": {"type": "integer", "validator": {"script": "coin.py"}}}
    flows = {"go": flow(form(fields)), "hi": flow(text("{{ variables.MOOD }}"))}
    scripts = {"coin.py": "import random\nvalue = random.choice([1, 2])"}
    await bench.deploy("coin", flows, scripts)
    await sync_to_async(set_value)("coin", "variable", "MOOD", "good", "ada")
    for name in range(30):
        await bench.talk("coin", str(name), '/go{"a": 5}')
    await bench.talk("coin", "mood", "/hi")
    await sync_to_async(set_value)("coin", "variable", "MOOD", "bad", "ada")
    report = await bench.replay("coin", flows, scripts)
    assert {(verdict, place, reason) for verdict, place, reason, _ in summary(report)} == {
        ("not_replayable", "go/details", "varies"),
        ("not_replayable", "hi/step0", "varies"),
    }


async def test_the_agent_is_run_on_the_recorded_reply(bench):
    def agent(body):
        return {"agent.py": processor("default", body).replace("processor(Processor)", "agent(PostProcessingAgent)")}

    flows, settings = {"chat": flow(llm())}, {"fallback_flow": "chat", "post_processing_agent": {"script": "agent.py"}}
    judging = agent("return await api.a_call_llm([{'role': 'user', 'content': 'say: fine'}]) + given")
    await bench.deploy("judged", flows, judging, **settings)
    await bench.talk("judged", "one", "/chat")
    assert (await bench.replay("judged", flows, judging, **settings)).same == 1
    (finding,) = (await bench.replay("judged", flows, agent("return None"), **settings)).findings
    assert changes(finding)["text"] == ("fineHello from the scripted model.", "Hello from the scripted model.")


async def test_a_new_question_is_told_once_and_the_next_errand_is_still_compared(bench):
    def flows(bye, **fields):
        return {"go": flow(form({"a": "integer", **fields, "b": "integer", "c": "integer"})), "bye": flow(text(bye))}

    await bench.deploy("longer", flows("Bye."))
    await bench.talk("longer", "one", "/go", "1", "2", "3", "/bye")
    first, second = (await bench.replay("longer", flows("Ciao.", new="integer"))).findings
    assert changes(first) == {"text": ("b?", "new?"), "waits": ("go › details › b", "go › details › new")}
    assert [first.examples[0].turn, second.examples[0].turn] == [2, 5]


async def test_what_is_live_already_is_no_news(bench):
    def flows(greeting, prompt):
        return {"hi": flow(text(greeting)), "chat": flow(llm(prompt=prompt))}

    await bench.deploy("older", flows("One", "Old."))
    await bench.talk("older", "greeted", "/hi")
    await bench.talk("older", "answered", "/chat")
    await bench.deploy("older", flows("Two", "New."))
    report = await bench.replay("older", flows("Two", "New."))
    assert (report.same, summary(report)) == (1, [("not_replayable", "chat/step0", "outdated", 1)])
    assert changes((await bench.replay("older", flows("Three", "New."))).findings[0]) == {"text": ("Two", "Three")}
