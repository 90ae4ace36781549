import pytest

from runtime.bot.model import Flow
from runtime.bot.problems import FaultyBot
from tests.support.bots import action, flow, form, form_validator, llm, make_bot, processor, run, text


def faults(flows, scripts=None, **settings):
    with pytest.raises(FaultyBot) as fault:
        make_bot(flows, scripts, **settings)
    return str(fault.value)


def branch(when, target=None):
    return {"type": "condition", "branches": [{"when": when, "next": target}]}


@pytest.mark.parametrize(
    ("node", "cause"),
    [
        (text("x", next="gone"), "node 'step0': next: there is no node 'gone' in this flow"),
        (branch("a", "gone"), "branches[0].next: there is no node 'gone'"),
        (branch("a >"), "branches[0].when: syntax error"),
        (branch(""), "the condition is empty"),
        (branch("{{ a }}"), "without {{ }}"),
        (text("{{ a"), "text: syntax error"),
        (text("{{ a | tojson(9) }}"), "there is no filter 'tojson'"),
        (text(" "), "the response is empty"),
        (text("x", prompt="y"), "either `text` or `prompt`"),
        (text("x", post_processing={"script": "post.py"}), "only an LLM response"),
        (run("absent.py"), "script: there is no script scripts/absent.py"),
        (form({"a": {"min": "3"}}), "fields[0].min: `min` is for the types integer"),
        (form({"a": {"type": "date", "max": "1.2.2031"}}), "write it like 2031-04-03"),
        (form({"a": {"type": "number", "min": "3", "max": "2"}}), "`max` is less than `min`"),
        (form({"a": {"pattern": "("}}), "not a valid pattern"),
        (form({"a": {"pattern": "(?:a{1000}){1000}"}}), "20,000 repeats"),
        (form({"a": {"type": "choice", "choices_from": {"slot": "s", "depends_on": ["a"]}}}), "no earlier field"),
        (form({"a": {"mappings": [{"source": "entity", "entity": "x"}]}}), "mappings[0].entity: there is no entity"),
        (form({"a": {"mappings": [{"source": "intent", "intents": ["go"]}]}}), "from intent needs `value`"),
        (form({"a": "text"}, ignored_intents=["chat"]), "there is no intent 'chat'"),
        (form({"a": "text"}, on_give_up="gone"), "on_give_up: there is no node"),
        ({"type": "call", "flow": "gone"}, "there is no flow 'gone'"),
        ({"type": "reask", "form": "step0", "field": "a"}, "there is no form 'step0'"),
        ({"type": "wait", "options": [{}]}, "needs a `title` or an `intent`"),
        ({"type": "http", "url": "https://{{ host }}/a"}, "a slot cannot choose it"),
        ({"type": "http", "url": "https://example.com{{ rest }}"}, "a slot cannot choose it"),
        ({"type": "http", "url": "https://example.com", "headers": [{"name": "Host"}]}, "no header that a request"),
        ({"type": "http", "method": "post", "url": "http://a", "body": [{"name": "a"}, {"name": "a.b"}]}, "'a' cannot"),
        (form({}), "the form has no fields"),
        (form({"first name": "text"}), "'first name' is no slot name"),
        (form({"_hidden": "text"}), "'_hidden' is no slot name"),
        (form({"a": "text", "b": {"name": "a"}}), "two fields are named 'a'"),
        (form({"a": "choice"}), "has no choices"),
        (form({"a": "text"}, post_processing={"script": "post.py", "mode": "advanced_stream"}), "not support advanced"),
    ],
)
def test_a_faulty_node_is_named_with_its_file_and_cause(node, cause):
    found = faults({"go": flow(node)}, {"post.py": processor("default", "pass")})
    assert found.startswith("flows/go.yaml: ")
    assert cause in found


@pytest.mark.parametrize(
    ("node", "source", "cause"),
    [
        (run("post.py"), "x = 1\ndef (:", "scripts/post.py:2: syntax error"),
        (run("post.py"), "await x()", "scripts/post.py:1: syntax error"),
        (run("post.py"), "class action: pass", "must define `class action(Action)`"),
        (
            run("post.py"),
            "from scripts import gone\n" + action("pass"),
            "post.py:1: there is no script scripts/gone.py",
        ),
        (form({"a": {"validator": {"script": "post.py"}}}), "def run(value): raise ValueError", "nothing calls"),
        (run("post.py"), "x = 1", "must define `class action(Action)`"),
        (llm("stream"), processor("default", "pass"), "the mode stream needs `class processor(StreamProcessor)`"),
        (form({"a": {"validator": {"script": "post.py"}}}), "return value", "'return' outside function"),
        (form({"a": {"validator": {"script": "post.py"}}}), form_validator("pass"), "bare statements"),
        (run("post.py"), "from scripts import broken\n" + action("pass"), "scripts/broken.py:1: syntax error"),
    ],
)
def test_a_faulty_script_is_named_with_its_line(node, source, cause):
    assert cause in faults({"go": flow(node)}, {"post.py": source, "broken.py": "def (:"})


def test_every_fault_is_reported_at_once():
    twins = {"nodes": [text("a", id="same"), text("b", id="same")]}
    found = faults({"cancel": flow(text("x")), "twins": twins, "bare": {}}, timezone="Mars/Base", error_flow="gone")
    assert found.splitlines() == [
        "bot.yaml: timezone: there is no time zone 'Mars/Base'; write it like Europe/Berlin",
        "bot.yaml: error_flow: there is no flow 'gone'",
        "flows/bare.yaml: the flow has no nodes",
        "flows/cancel.yaml: /cancel is a built-in command; give the flow another id",
        "flows/twins.yaml: node 'same': id: another node has the same id",
    ]


def test_a_flow_that_runs_inside_a_step_cannot_wait():
    flows = {"hook": flow({"type": "call", "flow": "go"}), "go": flow(form({"a": "text"}))}
    assert "listen_flow: this flow cannot wait for the user, as go/details does" in faults(flows, listen_flow="hook")


def test_an_intents_name_can_stand_in_a_command():
    assert "'two words' is no name" in faults({}, intents=[{"name": "two words"}, {"name": "faq/open-hours"}])


def test_an_inactive_or_unused_script_may_be_broken():
    node = form({"a": "text"}, validator={"script": "off.py", "active": False})
    assert len(make_bot({"go": flow(node)}, {"off.py": "def (:", "unused.py": "def (:"}).scripts) == 2


def test_checking_runs_no_code(tmp_path):
    make_bot({"go": flow(run("a.py"))}, {"a.py": f"open({str(tmp_path / 'ran')!r}, 'w')\n{action('pass')}"})
    assert not list(tmp_path.iterdir())


def test_the_package_of_an_imported_script_is_checked_too():
    scripts = {"a.py": action("from scripts.lib import prices"), "lib/prices.py": "", "lib/__init__.py": "def (:"}
    with pytest.raises(FaultyBot, match=r"scripts/lib/__init__\.py:1: syntax error"):
        make_bot({"go": flow(run("a.py"))}, scripts)


def test_a_form_can_be_walked_while_a_turn_first_uses_it():
    node = Flow.model_validate(flow(form({"day": "date", "guests": "integer"}))).nodes[0]
    parts = (part for _, part in node.with_inner_parts())
    assert [next(parts), next(parts)] == [node, node.fields[0]]
    assert node.field("guests") in list(parts)
