import ast
import io
import tokenize
import tomllib
from datetime import date
from typing import get_args

import pytest

from runtime.bot.documents import parse_bot
from runtime.sdk.kinds import ScriptKind, kind_by_shape
from runtime.testing.trials.bench import Bench, Trial
from runtime.testing.trials.once import try_once
from runtime.testing.trials.replies import try_reply
from runtime.testing.trials.roles import Role
from runtime.testing.trials.rows import try_rows
from runtime.testing.trials.samples import setups_of
from runtime.translation import author_language
from scripts_store.catalog import FOLDER, gallery, starters
from tests.support.bots import bot_files, flow, form, llm_bot, make_bot, run, text

RAW = "It costs 3.50. That is INTERNAL only! Keep the tail confidential"


async def test_the_form_validator_checks_two_fields(chat_with):
    node = form({"start_date": "date", "end_date": "date"}, validator={"script": "a.py"})
    chat = chat_with(make_bot({"go": flow(node, text("DONE"))}, {"a.py": starters()["form_validator"]}), model=False)
    assert (await chat.send("/go", "2031-02-02", "2031-01-01")).texts[0] == "The end cannot be before the start."
    assert (await chat.send('/go{"end_date": "2031-03-03"}')).texts == ["DONE"]


async def test_the_field_validator_fits_any_type_and_the_action_counts(chat_with):
    checked = {"validator": {"script": "field.py"}}
    nodes = form({"a": checked, "b": {"type": "integer", **checked}}), run("action.py")
    scripts = {"field.py": starters()["field_validator"], "action.py": starters()["action"]}
    reply = await chat_with(make_bot({"go": flow(*nodes)}, scripts), model=False).send("/go", "a   b", "1")
    assert reply.slots == {"a": "a b", "b": 1, "visits": 1}


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("default", f"{RAW}\n\n(Written by an AI.)"),
        ("stream", RAW.upper()),
        ("advanced_stream", "It costs 3.50. That is [REDACTED]! Keep the tail [REDACTED]"),
    ],
)
async def test_a_post_processor_gives_the_same_wherever_the_reply_is_cut(chat_with, mode, expected):
    chat = chat_with(llm_bot(mode, starters()[mode]))
    for chunks in ["|".join(RAW), *(f"{RAW[:cut]}|{RAW[cut:]}" for cut in range(1, len(RAW)))]:
        assert (await chat.send(f"say: {chunks}")).texts == [expected], chunks


async def test_the_hooks_of_a_form(chat_with):
    fields = {
        "order": {"mappings": [{"source": "script", "script": "extractor.py"}]},
        "hour": {"type": "choice", "choices_from": {"script": "choices.py"}},
    }
    scripts = {f"{kind}.py": starters()[kind] for kind in ("extractor", "choices", "required_fields")}
    bot = make_bot({"go": flow(form(fields, required_fields_script="required_fields.py"))}, scripts)
    assert (await chat_with(bot, model=False).send("/go", "it is #42", "11:00")).slots == {"order": "42", "hour": 11}


def points_in(language):
    token = author_language.set(language)
    try:
        return {point.id: point for point in gallery()}
    finally:
        author_language.reset(token)


ENGLISH, GERMAN = points_in("en"), points_in("de")
STAY = {"start_date": "date", "end_date": "date"}
CONTACT = {"name": "text", "email": {"type": "email", "required": False}, "phone": {"type": "phone", "required": False}}

# The form's fields, and for each row its answers and what it is changed to, or the field that is refused.
VALIDATORS = {
    "field_validator": ({"a": "text"}, [(["a  b"], {"a": "a b"}), (["x" * 201], ["a"])]),
    "postcode": ({"a": "text"}, [(["10 115"], {"a": "10115"}), (["01067"], {}), (["1011"], ["a"])]),
    "working_day": ({"a": "date"}, [(["2031-04-03"], {}), (["2031-04-05"], ["a"]), (["2031-12-25"], ["a"])]),
    "iban": (
        {"a": "text"},
        [(["de89 3704 0044 0532 0130 00"], {"a": "DE89370400440532013000"}), (["DE89370400440532013001"], ["a"])],
    ),
    "company_email": ({"a": "email"}, [(["Ada@example.com"], {"a": "ada@example.com"}), (["a@example.net"], ["a"])]),
    "form_validator": (STAY, [(["2031-04-03", "2031-04-03"], {}), (["2031-04-03", "2031-04-02"], [])]),
    "blame_one_field": ({"guests": "integer", "seat": "text"}, [(["7", "inside"], {}), (["7", "terrace"], ["guests"])]),
    "one_of_two": (CONTACT, [(["Ada", "", "+49 30 23125000"], {}), (["Ada", "", ""], [])]),
    "derived_values": (
        STAY,
        [(["2031-04-03", "2031-04-05"], {"nights": 2, "price": 160}), (["2031-04-03", "2031-04-03"], [])],
    ),
}
# A reply, the sample reply of the model, and what is sent.
REPLIES = {
    "default": [("Hi ", "", "Hi\n\n(Written by an AI.)")],
    "hide_contacts": [
        ("Ask a.b@example.com or +49 30 23125000.", "", "Ask [email hidden] or [number hidden]."),
        ("It is 2031-04-03.", "", "It is 2031-04-03."),
    ],
    "shorten": [("It is 3.50. Yes! No. Why?", "", "It is 3.50. Yes!"), ("One. Two. ", "", "One. Two. ")],
    "stream": [("Größe", "", "GRÖSSE")],
    "plain_text": [("Use `ls` **now**", "", "Use ls now")],
    "length_limit": [("ab " * 45, "", "ab " * 40 + "…"), ("ab " * 40, "", "ab " * 40)],
    "advanced_stream": [(RAW, "", "It costs 3.50. That is [REDACTED]! Keep the tail [REDACTED]")],
    "drop_sentences": [("As an AI, no. It is 3.50. Confidential! Bye", "", "It is 3.50. Bye")],
    "replace_words": [("Not cheaper, but cheap", "", "Not cheaper, but affordable")],
    "hide_notes": [("1 < 2<note>a <b></note>, so<note>c</note> <no", "", "1 < 2, so <no"), ("a<note>b", "", "a")],
    "agent": [("I guarantee it", "", "I cannot promise that. Please ask our team."), ("Hi", "", "Hi")],
    "judge": [
        ("Hi", "Ok.", "Hi"),
        ("Go away", "Rude. INSTEAD: Goodbye!", "Goodbye!"),
        ("Go away", "INSTEAD: Go away", "I cannot help with that. Please ask our team."),
        ("Hi", "Not OK", "I cannot help with that. Please ask our team."),
        ("Hi", "", None),
    ],
    "own_links": [
        ("See https://example.com/a, http://example.com.evil.test.", "", "See https://example.com/a, [link removed].")
    ],
}
# What the trial is given, and what the script returns, says and sets.
RUNS = {
    "action": [({"slots": {"visits": "2"}}, (None, [], {"visits": 3}))],
    "buttons": [({"slots": {"name": "Ada"}}, (None, ["Hello, Ada!"], {}))],
    "summary": [
        ({"message": "Help", "model_reply": "Wants help. "}, (None, [], {"summary": "Wants help."})),
        ({"message": "Help"}, (None, [], {"summary": "Help"})),
    ],
    "structured": [
        ({"model_reply": '{"title": "a", "urgent": true}'}, (None, [""], {"ticket": {"title": "a", "urgent": True}}))
    ],
    "extractor": [({"message": "it is #42"}, ("42", [], {}))],
    "choices": [({}, ({"9:00": 9, "11:00": 11, "14:00": 14}, [], {}))],
    "dependent_choices": [({"slots": {"city": "Berlin"}}, ({"Spree": "Spree", "Havel": "Havel"}, [], {}))],
    "required_fields": [({}, (["name"], [], {}))],
}


@pytest.fixture
def bench_for(toolbox):
    def make(point, fields=CONTACT, **given):
        bot = parse_bot("starters", bot_files({"go": flow(form(fields))}, {"a.py": point.code}))
        role = Role(kind=point.kind, flow="go", node="details", field=next(iter(fields)))
        return Bench(bot, Trial(script="a.py", role=role, **given), toolbox.services("trial", None))

    return make


def test_each_starting_point_is_listed_and_tested_and_each_kind_has_a_default():
    files = {file.stem for file in FOLDER.rglob("*.py")}
    assert ENGLISH.keys() == files == VALIDATORS.keys() | REPLIES.keys() | RUNS.keys()
    assert starters().keys() == set(get_args(ScriptKind))
    assert all(kind_by_shape(point.code) == point.kind for point in ENGLISH.values())


@pytest.mark.parametrize("points", [ENGLISH, GERMAN], ids=["en", "de"])
@pytest.mark.parametrize("name", VALIDATORS)
async def test_a_validator_of_the_gallery(bench_for, points, name):
    fields, cases = VALIDATORS[name]
    rows = [dict(zip(fields, answers, strict=True)) for answers, _ in cases]
    results = (await try_rows(bench_for(points[name], fields), rows)).rows
    assert all(row.reached and row.outcome in ("accepted", "changed", "rejected") for row in results)
    assert [row.fields if row.outcome == "rejected" else row.changes for row in results] == [then for _, then in cases]


def holds_at_every_cut(result, sample):
    if (chunks := result.chunks) is None:
        return True
    ways = [chunks.by_character, chunks.by_word, *chunks.at_each_position]
    return [way.verdict for way in ways] == ["same"] * (len(sample) + 1) and chunks.lost_from is None


@pytest.mark.parametrize("name", REPLIES)
async def test_a_post_processor_of_the_gallery(bench_for, name):
    for sample, model_reply, sent in REPLIES[name]:
        result = await try_reply(bench_for(ENGLISH[name], model_reply=model_reply), sample)
        assert result.sent == sent
        assert holds_at_every_cut(result, sample)


@pytest.mark.parametrize("name", RUNS)
async def test_an_action_or_hook_of_the_gallery(bench_for, name):
    for given, expected in RUNS[name]:
        result, german = [await try_once(bench_for(points[name], **given)) for points in (ENGLISH, GERMAN)]
        assert (result.returned, [said.text for said in result.report.said], result.report.slots) == expected
        assert (german.returned, german.report.slots, german.report.failure) == (expected[0], expected[2], None)


@pytest.mark.parametrize("name", REPLIES)
async def test_a_german_post_processor_works_on_the_german_sample(bench_for, name):
    bench, token = bench_for(GERMAN[name], model_reply="Unhöflich"), author_language.set("de")
    sample = setups_of(bench.bot, "a.py", date(2031, 1, 1)).reply + " <note>x</note> https://example.net"
    author_language.reset(token)
    result = await try_reply(bench, sample)
    assert result.sent not in (None, sample)
    assert holds_at_every_cut(result, sample)


def comments(code):
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    return {token.string for token in tokens if token.type == tokenize.COMMENT}


def logic(code):
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return ast.dump(tree)


@pytest.mark.parametrize("name", ENGLISH)
def test_the_german_changes_every_comment_and_no_logic(name):
    english, german = ENGLISH[name], GERMAN[name]
    words = tomllib.loads((FOLDER / "de.toml").read_text(encoding="utf-8"))[name]["words"]
    assert [word for word in words if word not in english.code] == []
    assert comments(english.code) & comments(german.code) == set()
    assert english.description != german.description
    assert logic(english.code) == logic(german.code)
