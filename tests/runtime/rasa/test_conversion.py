"""Projects as people have them, and what their domains become."""

import os
import random
from pathlib import Path, PurePosixPath

import pytest
import yaml

from runtime.bot.checks import runnable_bot
from runtime.bot.expressions import render
from runtime.bot.problems import FaultyBot
from runtime.rasa.conversion import convert
from runtime.rasa.declarations import declarations_of
from runtime.rasa.domain import domain_of
from runtime.rasa.files import in_folder
from runtime.rasa.known import Known, KnownSlot
from runtime.rasa.reading import load
from runtime.rasa.report import Report
from runtime.rasa.templates import Templates
from talkloom.cli import CommandError
from talkloom.cli.rasa import from_rasa
from tests.support.bots import write_files

FERRY = Path(__file__).parent / "ferry"
DOMAIN = "intents: [hi]\nresponses:\n  utter_hi:\n  - text: Ahoy.\n"
RULES = "rules:\n- rule: hi\n  steps:\n  - intent: hi\n  - action: utter_hi\n"


def converted(files):
    """The bot, which has passed its checks, and the report's lines."""
    report = Report()
    contents = {PurePosixPath(path): text.encode() for path, text in files.items()}
    bot = runnable_bot("test", convert("test", contents, report).files)
    return bot, [f"{found.kind} {found.where.file}:{found.where.line} {found.message}" for found in report.in_order()]


def places(lines, kind="left_out"):
    return [line.split()[1] for line in lines if line.startswith(kind)]


def test_yaml_is_read_as_version_1_2_with_its_lines():
    text = "a: [yes, no, true, 007, 1.50, 12:30, ~, '1']\nb: &b\n  c: |\n    x\nd:\n  <<: *b\n  1: 2\n  1: 3\n"
    item = load(text, "f.yml", report := Report())
    assert repr(item["a"]) == "['yes', 'no', True, 7, 1.5, '12:30', None, '1']"
    assert (item["d"], item["b"].at("c").line, item.at("d").line) == ({"1": 3, "c": "x\n"}, 4, 5)
    assert [found.where for found in report.findings] == [("f.yml", 7)]


@pytest.mark.parametrize(
    "files",
    [
        {"domain.yml": DOMAIN, "data/rules.yml": RULES},
        {"top/bot/domain.yaml": "\ufeff" + DOMAIN.replace("\n", "\r\n"), "top/bot/data/a/b.yaml": f"---\n{RULES}"},
        {"domain.yml": DOMAIN, "data/a.yml": RULES.replace("rules", "version: '3.1'\nrules").replace("\n", "\r")},
        {"domain/a.yml": "intents: [hi]", "domain/b/c.yml": DOMAIN, "training/rules.yml": RULES},
        {"domain.yml": "intents: [hi]", "data/all.yml": RULES + DOMAIN.removeprefix("intents: [hi]\n")},
        {"config.yml": "language: en-GB", "skills/hi/words.yml": DOMAIN, "skills/hi/rules.yml": RULES},
        {"words/general.yml": DOMAIN, "data/rules.yml": RULES, "chart/values.yml": "a: {{ b }"},
    ],
)
async def test_layouts(files, chat_with):
    bot, lines = converted(files)
    assert ((await chat_with(bot).send("/hi")).texts, places(lines)) == (["Ahoy."], [])


def test_files_that_rasa_would_not_read_are_named():
    others = {
        "backup/rules.yml": RULES,
        "config_old.yml": "pipeline: []",
        "data/nlu.md": "## intent:hi",
        "data/prices.yml": "ferry: 40",
        "examples/config.yml": "pipeline: []",
        "examples/domain.yml": DOMAIN.replace("Ahoy", "Other"),
        "tests/test_hi.yml": "stories: []",
    }
    files = {"domain.yml": DOMAIN, "data/rules.yml": RULES, "config.yml": "language: de", **others}
    bot, lines = converted(files | {"credentials.yml": "rest:\nslack:\n  slack_token: hush"})
    assert places(lines) == sorted([*(f"{path}:1" for path in others), "credentials.yml:2"])
    assert bot.settings.language == "de"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"data/rules.yml": RULES}, "no Rasa domain"),
        ({"a/domain.yml": DOMAIN, "b/domain.yml": DOMAIN}, "several projects (a, b)"),
        ({"domain.yml": "intents:\n- a\n b: [\n"}, "domain.yml:3: not valid YAML"),
        ({"domain.yml": f"intents: [&a {'a' * 999}{', *a' * 99}]"}, "over 20 times as long"),
        ({"domain.yml": "forms:\n  f:\n    required_slots:\n      a: [{type: from_text}]"}, "rasa data migrate"),
        ({"domain.yml": "version: '2.0'\nslots:\n  a: {type: text}"}, "rasa data migrate"),
        ({"domain.yml": DOMAIN, "data/flows.yml": "flows:\n  a: {steps: []}"}, "Rasa Pro"),
    ],
)
def test_refusals(files, cause):
    with pytest.raises(FaultyBot) as fault:
        converted(files)
    assert cause in str(fault.value)


@pytest.mark.parametrize(
    ("endpoint", "url", "advice"),
    [
        ("# url: http://a/webhook", "http://localhost:5055/webhook", "TALKLOOM_ALLOWED_NETWORKS=127.0.0.1:5055,"),
        ("url: http://10.1.2.3/webhook", "http://10.1.2.3/webhook", "TALKLOOM_ALLOWED_NETWORKS=10.1.2.3:80,"),
        ("url: ${ACTIONS}/webhook", "{{ variables.ACTIONS }}/webhook", "variable ACTIONS "),
        ("url: http://${HOST}:5055/webhook", "{{ variables.ACTION_SERVER_URL }}", "variable ACTION_SERVER_URL"),
        ("url: https://me:hush@example.com/", "{{ secrets.ACTION_SERVER_URL }}", "secret ACTION_SERVER_URL"),
        ("url: http://a/w\n  token: hush", "http://a/w?token={{ secrets.ACTION_SERVER_TOKEN }}", "SERVER_TOKEN"),
    ],
)
def test_endpoints(endpoint, url, advice):
    bot, lines = converted({"domain.yml": "actions: [action_a]", "endpoints.yml": f"action_endpoint:\n  {endpoint}"})
    assert bot.settings.action_server.url == url
    assert any(advice in line for line in lines if line.startswith("to_do endpoints.yml"))
    assert "hush" not in f"{bot}{lines}"


FAULTY = """\
intents:
- hi: {triggers: action_a}
slots:
  size:
    type: my.Size
    auto_fill: true
    mappings:
    - {type: from_entity, entity: missing}
    - {type: from_intent, intent: missing, value: 1}
    - {type: from_llm}
    - {type: custom, action: action_missing}
    - {type: from_text, conditions: [{active_loop: missing}]}
forms:
  order:
    required_slots:
    - missing
    - size
responses:
  utter_empty: []
  utter_hi:
  - {text: Slack., channel: slack}
  - {text: Never., condition: [{type: slot, name: missing, value: 1}]}
  - {text: Ahoy., buttons: [{payload: /hi}]}
  - text: ""
e2e_actions: [Ahoy.]
"""


def test_what_would_not_pass_the_checks_is_left_out_with_its_line():
    bot, lines = converted({"domain.yml": FAULTY, "data/rules.yml": RULES})
    left_out = {int(place.removeprefix("domain.yml:")) for place in places(lines)}
    assert left_out == {2, 6, 8, 9, 10, 11, 12, 16, 19, 22, 23, 24, 25}
    assert {"domain.yml:5", "domain.yml:17", "domain.yml:21"} <= set(places(lines, "changed"))
    assert [(one.when, one.text) for one in bot.responses["utter_hi"].variations] == [
        ("channel == 'slack'", "Slack."),
        (None, "Ahoy."),
    ]


def test_stories_learn_which_slots_an_entity_always_fills():
    report = Report()
    documents = [load(path.read_text(), path.name, report) for path in (FERRY / "domain").iterdir()]
    filled = declarations_of(domain_of(documents, report), report).known.slots_of_entity
    assert filled == {"port": ["start", "end"], "fare": ["fare"], "ticket": ["user"], "coupon": ["coupon"]}


def test_names_that_templates_cannot_hold():
    names = ["a-b", "a_b", "user", "größe", "2nd", "not", "active_form", "名前"]
    text = " ".join(f"{{{name}}}" for name in names)
    slots = {name: {"type": "any", "initial_value": number} for number, name in enumerate(names)}
    domain = {"slots": slots, "actions": ["action_a"], "responses": {"utter_all": [{"text": text}]}}
    bot, _ = converted({"domain.yml": yaml.safe_dump(domain)})
    assert render(bot.responses["utter_all"].variations[0].text, bot.initial_slots()) == "0 1 2 3 4 5 6 7"
    assert set(bot.settings.action_server.slot_names.values()) == set(names) - {"a_b"}


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("{size}!", "big!"),
        ('/a{{"size": "{size}"}}', '/a{"size": "big"}'),
        ('/a{"size": {"is": "big"}}', '/a{"size": {"is": "big"}}'),
        ("{{{size}}} {{size}} {unknown}", "{big} {size} {unknown}"),
        ("{{% raw %}} {{# no #}} {{{{ 7*7 }}}}", "{% raw %} {# no #} {{ 7*7 }}"),
        ("{% if %} {#", "{% if %} {#"),
    ],
)
def test_braces(text, sent):
    known = Known(slots={"size": KnownSlot("size", "text", False)}, actions={"action_a"})
    assert render(Templates(known).of_text(text), {"size": "big"}) == sent


@pytest.mark.parametrize(
    ("wanted", "value", "fits"),
    [("Big", "bIG", True), ("true", True, False), (True, "true", False), (2, 2.0, True), (2, "2", False),
     ("2", 2, False), (None, None, True), ("", None, False), (False, None, False), ("it's", "IT'S", True)],
)  # fmt: skip
async def test_a_variations_condition_compares_as_rasa_does(chat_with, wanted, value, fits):
    variations = [{"text": "Else."}, {"text": "Fits.", "condition": [{"type": "slot", "name": "a", "value": wanted}]}]
    slots = {"a": {"type": "any", "initial_value": value}}
    domain = yaml.safe_dump({"intents": ["hi"], "slots": slots, "responses": {"utter_hi": variations}})
    bot, _ = converted({"domain.yml": domain, "data/rules.yml": RULES})
    assert (await chat_with(bot).send("/hi")).texts == ["Fits." if fits else "Else."]


async def test_all_parts_of_a_response(chat_with):
    domain = """\
intents: [hi]
slots: {n: {type: list, initial_value: [a]}}
responses:
  utter_hi:
  - text: Plain.
  - channel: collector
    text: 12
    quick_replies: [{title: "{n}", payload: /hi}]
    custom: {list: ["{n}", 1]}
    image: https://example.com/a.png
    attachment: {type: video}
    elements: [{title: A, subtitle: B, buttons: [{title: Open, url: "https://example.com"}]}]
"""
    reply = await chat_with(converted({"domain.yml": domain, "data/rules.yml": RULES})[0]).send("/hi", "/hi")
    assert [message.model_dump(exclude_defaults=True) for message in reply.payloads("BotMessageEvent")] == [
        {"text": "12", "buttons": [{"title": "['a']", "payload": "/hi"}]},
        {"text": "", "data": {"list": ["['a']", 1]}},
        {"text": "", "image": "https://example.com/a.png"},
        {"text": "", "attachment": {"type": "video"}},
        {"text": "A : B", "buttons": [{"title": "Open", "payload": "https://example.com"}]},
    ]


def spots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from spots(value[key])


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_EXAMPLES", "4"))))
def test_a_mangled_project_gives_a_bot_that_runs_or_a_clear_refusal(seed):
    chance = random.Random(seed)
    files = {str(path): yaml.load(text, yaml.CBaseLoader) for path, text in in_folder(FERRY, Report()).items()}
    odd = [None, "", " ", 3, True, [], {}, ["a", ["b"]], {"a": {"b": 1}}, "{{ a", "a'b\\", "hello", "a b/{c}"]
    for holder, key in chance.sample([spot for document in files.values() for spot in spots(document)], 15):
        holder[key] = chance.choice(odd)
    report = Report()
    contents = {PurePosixPath(path): yaml.dump(data, Dumper=yaml.CDumper).encode() for path, data in files.items()}
    try:
        made = convert("test", contents, report)
    except FaultyBot as fault:
        assert "Rasa 2" in str(fault)  # noqa: PT017 (most are not refused)
    else:
        runnable_bot("test", made.files)


def test_the_command_reports_last_and_overwrites_nothing(tmp_path, capsys):
    from_rasa(FERRY, tmp_path / "ferry")
    lines = capsys.readouterr().out.splitlines()
    assert [line.split(" (")[0] for line in lines[1:] if line[:1].isalpha()] == [
        "To do",
        "Left out",
        "Changed on purpose",
    ]
    assert lines[3].startswith("  endpoints.yml:2: Start Talkloom with TALKLOOM_ALLOWED_NETWORKS=127.0.0.1:5055")
    (tmp_path / "ferry/bot.yaml").write_text("mine")
    with pytest.raises(CommandError, match="nothing is overwritten"):
        from_rasa(FERRY, tmp_path / "ferry")
    assert (tmp_path / "ferry/bot.yaml").read_text() == "mine"


def test_links_out_of_the_project_are_named_and_not_followed(tmp_path):
    write_files(tmp_path, {"project/domain.yml": DOMAIN, "outside/rules.yml": RULES, "project/env/pyvenv.cfg": ""})
    for name, target in {"data": "../outside", "rules.yml": "../outside/rules.yml", "again": "."}.items():
        (tmp_path / "project" / name).symlink_to(target)
    os.mkfifo(tmp_path / "project/pipe.yml")
    assert list(map(str, in_folder(tmp_path / "project", report := Report()))) == ["domain.yml"]
    assert sorted(found.where.file for found in report.findings) == ["data", "rules.yml"]
