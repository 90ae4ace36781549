"""NLU data and pipelines."""

import pytest

from runtime.bot import documents
from runtime.bot.model import FORMAT, Settings
from runtime.bot.patterns import spans_in
from runtime.rasa.known import Known, KnownSlot
from runtime.rasa.language import language_of, room
from runtime.rasa.reading import load
from runtime.rasa.report import Report
from tests.support.bots import flow, make_bot, text

NLU = """\
nlu:
- intent: travel
  examples: |
    - from [Bonn]{"entity": "city", "role": "origin"} to [NYC]{"entity": "city", "role": "goal", "value": "New York"}
    - a flight to [Rome]{"entity": "city", "role": "goal"}

    no dash
    - a [big](size:large) seat, and the bill
    - a [small](size) seat with the bill
    - [broken]{entity}
- intent: inform
  metadata: {a: b}
  examples:
  - text: |
      my name is [Ada](name)
    metadata: {a: b}
  - text: "[Bill](name)"
  - text: 'I live in [Paris][{"entity": "city"}, {"entity": "home"}]'
- intent: faq/hours
  examples: |
    - when do you open
- synonym: New York
  examples: |
    - Big Apple
- synonym: Los Angeles
  examples: |
    - LAX
- lookup: city
  examples: |
    - Oslo
- lookup: nothing
  examples: |
    - x
- regex: ticket
  examples: |
    - (AB|CD)-(\\d)\\2
    - T\\d+
    - (
- regex: hint
  examples: |
    - hey.*
- colour: red
"""
PIPELINE = """\
pipeline:
- name: WhitespaceTokenizer
- name: DIETClassifier
- name: RegexEntityExtractor
- name: DucklingEntityExtractor
  dimensions:
  - time
  - volume
- name: SpacyEntityExtractor
  dimensions: [PERSON, NORP]
- name: sentiment.Analyzer
"""


def convert(nlu=NLU, pipeline=PIPELINE, entities=("ticket", "unused")):
    report = Report()
    known = Known(
        slots={"size": KnownSlot("size", "categorical", True)},
        intents={"say hi": "say_hi"},
        entities={name: name for name in entities},
    )
    parts = load(nlu, "nlu.yml", report)["nlu"], load(pipeline, "config.yml", report).get("pipeline", [])
    return language_of(*parts, known, report), report


def by_name(parts):
    return {part["name"]: part for part in parts}


def test_every_intent_and_entity_exists():
    language, _ = convert()
    intents, entities = by_name(language["intents"]), by_name(language["entities"])
    assert set(intents) == {"say_hi", "travel", "inform", "faq", "faq/hours"}
    assert intents["inform"]["examples"] == ["my name is Ada", "Bill", "I live in Paris"]
    assert set(entities) == {"ticket", "unused", "city", "size", "name", "home", "time", "PERSON"}
    assert entities["time"] == {"name": "time", "dimension": "time"}


def test_what_is_left_out_has_its_line():
    _, report = convert()
    left_out = [finding.where for finding in report.in_order() if finding.kind == "left_out"]
    assert left_out == [("config.yml", n) for n in (8, 10, 11)] + [("nlu.yml", n) for n in (7, 10, 12, 31, 38, 39, 42)]


@pytest.mark.parametrize(
    ("message", "wanted"),
    [
        ("to the big apple from oslo", [("city", "New York", None), ("city", "oslo", "origin")]),
        ("a flight to La Paz", [("city", "La Paz", "goal")]),
        ("a flight to LAX", [("city", "Los Angeles", "goal")]),
        ("LAX rules", []),
        ("a BIG seat", [("size", "large", None)]),
        ("a wobbly seat", []),
        ("where is my bill", []),
        ("about cd-77, cd-78 and t5", [("ticket", "cd-77", None), ("ticket", "t5", None)]),
    ],
)
async def test_a_converted_bot_finds_them(chat_with, message, wanted):
    bot = make_bot({"main": flow(text("HI"), examples=None)}, **convert()[0])
    turn = await chat_with(bot, model=False).conversation.send(message)
    assert [(found.entity, found.value, found.role) for found in turn.mentions] == wanted


def test_a_regex_that_is_only_a_feature_finds_its_entity_unless_it_finds_much_else():
    nlu = """\
nlu:
- {intent: a, examples: "- I live at [12345](zip)\\n- I am [Ada](name)"}
- {regex: zip, examples: '- \\d{5}'}
- {regex: name, examples: '- \\w+'}
"""
    language, report = convert(nlu, "")
    entities = by_name(language["entities"])
    assert spans_in(entities["zip"]["pattern"], "54321 1234567") == [(0, 5)]
    assert "pattern" not in entities["name"]
    assert [(finding.kind, finding.where.line) for finding in report.in_order()] == [("left_out", 4), ("changed", 3)]


def test_a_few_words_that_recur_are_all_that_there_is():
    examples = [f"[{word}]({name})" for name in ("level", "dish") for word in ("low", "high")] + ["[low](level)"] * 2
    language, _ = convert(f"nlu: [{{intent: a, examples: {examples}}}]", "")
    assert [entity["name"] for entity in language["entities"] if entity.get("open")] == ["dish"]


def test_nothing_is_open_without_an_extractor_that_learns():
    language, _ = convert(pipeline="pipeline: [{name: KeywordIntentClassifier}]")
    assert [entity for entity in language["entities"] if entity.get("open")] == []


def test_what_does_not_fit_into_the_file_is_cut_and_reported(monkeypatch):
    monkeypatch.setattr(room, "ROOM", 9000)
    lines = "".join(f"    - number {n} of them\n" for n in range(600))
    nlu = f"nlu:\n- intent: short\n  examples: '- hi'\n- intent: long\n  examples: |\n{lines}"
    nlu += f"- lookup: ticket\n  examples: |\n{lines}"
    language, report = convert(nlu, "pipeline: [{name: RegexEntityExtractor}]")
    written = documents.write(Settings(format=FORMAT, name="a", **language), documents.SETTINGS_PATH)
    assert 7000 < len(written) < 9000
    assert by_name(language["intents"])["short"]["examples"] == ["hi"]
    assert by_name(language["entities"])["ticket"]["lookup"].startswith("number 0 of them|number 1 of them|")
    assert [finding.where.line for finding in report.in_order()] == [4, 606]
