from datetime import date
from typing import get_args

import pytest

from runtime.bot.documents import parse_bot
from runtime.bot.problems import FaultyBot
from runtime.bot.slots import FieldType
from runtime.engine.masking import MASK
from runtime.testing.trials import bench as bench_module
from runtime.testing.trials import replies
from runtime.testing.trials.bench import Bench, Trial
from runtime.testing.trials.once import try_once
from runtime.testing.trials.replies import try_reply
from runtime.testing.trials.roles import NotTriable, Role, roles_of
from runtime.testing.trials.rows import try_rows
from runtime.testing.trials.samples import setups_of
from runtime.translation import author_language
from tests.support.bots import action, bot_files, flow, form, form_validator, hook, llm, processor, run

CHECKED = {"validator": {"script": "a.py"}}
BY_SENTENCE = """
held = ''
async for event in given:
    held += event.payload.text or ''
    while '.' in held:
        sentence, _, held = held.partition('.')
        yield sentence.upper() + '.'
"""


def draft(source, *nodes, scripts=None, **settings):
    """The tried script is a.py. Another flow, another script and the settings are broken."""
    flows = {"broken": flow(run("broken.py"), {"type": "jump", "flow": "gone"})} | (
        {"go": flow(*nodes)} if nodes else {}
    )
    faults = {"timezone": "Nowhere", "error_flow": "gone", "post_processing_agent": {"script": "broken.py"}}
    return parse_bot(
        "test", bot_files(flows, {"a.py": source, "broken.py": "(", **(scripts or {})}, **faults | settings)
    )


@pytest.fixture
def bench(toolbox):
    def make(bot, **given):
        trial = Trial(script="a.py", **{"role": roles_of(bot, "a.py")[0], **given})
        return Bench(bot, trial, toolbox.services("trial", None))

    return make


@pytest.fixture
def chunks_of(bench):
    async def cut(mode, body, sample):
        return (await try_reply(bench(draft(processor(mode, body))), sample)).chunks

    return cut


def positions(chunks, verdict):
    return [way.cuts[0] for way in chunks.at_each_position if way.verdict == verdict]


async def test_each_row_of_a_field_validator_has_its_outcome(bench):
    source = """\
from shared import RejectMessage
print('got', value)
if value == 3: raise ValueError('Not three.')
if value == 4: value = 4.0
if value == 5: 1 / 0
if value == 6: raise RejectMessage
"""
    bot = draft(source, form({"n": {"type": "integer", "max": "9", "when": "other", **CHECKED, "ask": "{{"}}))
    answers = ["two, please", "3", "4", "5", "6", "10", "many", ""]
    rows = (await try_rows(bench(bot), [{"n": answer} for answer in answers])).rows
    outcomes = ["accepted", "rejected", "changed", "crashed", "declined", "rejected", "rejected", "incomplete"]
    assert [row.outcome for row in rows] == outcomes
    assert [row.reached for row in rows] == [True] * 5 + [False] * 3
    assert (rows[0].given, [(log.line, log.message) for log in rows[0].report.logs]) == ({"n": 2}, [(2, "got 2")])
    assert (rows[1].message, rows[2].changes) == ("Not three.", {"n": 4.0})
    assert (rows[3].report.failure.script, rows[3].report.failure.line) == ("a.py", 5)


async def test_a_form_validator_gets_what_the_fields_and_their_validators_make_of_a_row(bench):
    fields = {
        "price": {"type": "number", "validator": {"script": "double.py"}},
        "hour": {"type": "choice", "choices_from": {"script": "hours.py"}, "validator": {"script": "broken.py"}},
        "note": {"required": False, "when": "hour == 9"},
    }
    scripts = {"double.py": "value *= 2", "hours.py": hook("choices", "return [('früh', 9), ('spät', 17)]")}
    body = "if slots['hour'] > 12: raise FieldError('hour', f'{list(slots)}')\napi.set_slot('seen', 1)\n"
    source = form_validator(body + "return {'price': slots['price'], 'hour': 8}")
    bot = draft(source, form(fields, validator={"script": "a.py", "active": False}), scripts=scripts, language="de")
    table = [
        {"price": "1.200", "hour": "früh", "note": "x"},
        {"price": "1", "hour": "spät", "note": "x"},
        {"price": "1"},
    ]
    changed, refused, incomplete = (await try_rows(bench(bot), table)).rows
    assert (changed.given, changed.changes) == ({"price": 2400, "hour": 9, "note": "x"}, {"hour": 8, "note": None})
    assert changed.report.slots == {"seen": 1}
    assert (refused.outcome, refused.fields, refused.message) == ("rejected", ["hour"], "['price', 'hour']")
    assert (incomplete.outcome, incomplete.fields) == ("incomplete", ["hour"])


async def test_sensitive_values_are_masked_in_all_results(bench):
    source = "print(value, tracker_api.get_slot('key'))\nif value == 'wrong': raise ValueError(value)\nvalue += '!'"
    bot = draft(source, form({"pin": {"sensitive": True, **CHECKED}}), slots=[{"name": "key", "sensitive": True}])
    results = await try_rows(bench(bot, slots={"key": "sesame"}), [{"pin": "swordfish"}, {"pin": "wrong"}])
    assert (results.rows[0].changes, results.rows[1].message) == ({"pin": MASK}, MASK)
    assert not any(secret in results.model_dump_json() for secret in ("swordfish", "wrong", "sesame"))

    bot = draft(processor("stream", "return given"), slots=[{"name": "key", "sensitive": True}])
    chunks = (await try_reply(bench(bot, slots={"key": "sesame"}), "a sesame b")).chunks
    assert {"".join(way.sent) for way in chunks.at_each_position} == {f"a {MASK} b"}


@pytest.mark.parametrize("language", ["en", "de"])
async def test_the_first_samples_fit_every_type_and_its_limits(bench, language):
    fields = {name: {"type": name} for name in get_args(FieldType)} | {"choice": {"type": "choice", "choices": ["a"]}}
    fields |= {"few": {"type": "number", "min": "0.5", "max": "4"}, "born": {"type": "date", "only": "past"}}
    bot = draft(form_validator("return slots"), form(fields, **CHECKED), language=language)
    (setup,) = setups_of(bot, "a.py", date.today()).setups  # noqa: DTZ011
    assert [row.outcome for row in (await try_rows(bench(bot), setup.rows)).rows] == ["accepted"] * 3


def test_a_script_is_tried_as_it_is_used_or_else_as_its_shape_allows():
    kept = llm(post_processing={"script": "b.py", "other_modes": {"stream": "a.py"}}, id="talk")
    bot = draft("pass", form({"x": CHECKED}), kept, slots=[{"name": "y", "ask_script": "a.py"}])
    assert roles_of(bot, "a.py") == [
        Role(kind="action", field="y"),
        Role(kind="field_validator", flow="go", node="details", field="x"),
        Role(kind="stream", flow="go", node="talk"),
    ]
    unused_validator = draft(form_validator("return ("), form({"x": "text"}))
    assert roles_of(unused_validator, "a.py") == [Role(kind="form_validator", flow="go", node="details")]
    assert Role(kind="field_validator", type="date") in roles_of(draft("assert value"), "a.py")
    assert roles_of(draft("def double(value):\n    return 2 * value"), "a.py") == []


async def test_a_fault_of_the_script_itself_is_named_with_its_line(bench):
    with pytest.raises(FaultyBot, match=r"scripts/a\.py:2: syntax error"):
        bench(draft("x = 1\nx = = 2", form({"x": CHECKED})))


async def test_an_action_runs_once_with_typed_slots_a_message_and_a_sample_reply(bench):
    body = """
    await api.utter(repr([api.slots, api.get_entities(), api.get_history()[0].content]), ['OK'])
    api.set_slot('sent', await api.stream_utter([]))
    """
    known = {"slots": [{"name": "n", "type": "integer"}], "entities": [{"name": "count", "type": "integer"}]}
    bot = draft(action(body), run("a.py"), **known)
    slots = {"n": "four", "day": "2031-04-03", "items": '["a"]', "zip": "007", "unset": " "}
    report = (await try_once(bench(bot, slots=slots, message="3 please", model_reply="Sure"))).report
    seen = [{"n": 4, "day": date(2031, 4, 3), "items": ["a"], "zip": "007"}, {"count": [3]}, "3 please"]
    assert ([said.text for said in report.said], report.slots) == ([repr(seen), "Sure"], {"sent": "Sure"})

    report = (await try_once(bench(bot, message="hi"))).report
    assert (report.asked_model, report.failure.line) == (True, 6)
    assert "A trial calls no model" in report.failure.message
    with pytest.raises(NotTriable, match="slot n cannot be read as integer"):
        bench(bot, slots={"n": "many"})


@pytest.mark.parametrize("text", ["1e999", "NaN", "[" * 300 + "]" * 300, "9" * 5000, "{"], ids=lambda text: text[:5])
async def test_a_slot_that_is_no_usable_json_is_text(bench, text):
    bot = draft(hook("extractor", "return api.get_slot('x')"))
    assert (await try_once(bench(bot, slots={"x": text}))).returned == text


async def test_a_hook_is_held_to_what_the_form_expects(bench):
    source = hook("required_fields", "return [api.get_slot('x')]")
    bot = draft(source, form({"x": "text", "y": "text"}, required_fields_script="a.py"))
    assert (await try_once(bench(bot, slots={"x": "y"}))).returned == ["y"]
    assert "names of this form's fields" in (await try_once(bench(bot, slots={"x": "z"}))).report.failure.message


async def test_a_whole_reply_is_tried_once(bench):
    source = processor("default", "await api.utter('note')\nreturn given[::-1]")
    result = await try_reply(bench(draft(source)), "abc")
    assert (result.sent, [said.text for said in result.report.said], result.chunks) == ("cba", ["note"], None)


async def test_the_cuts_that_change_the_result_are_found(chunks_of):
    chunks = await chunks_of("stream", "return given.replace('key', '***')", "😀 key b")
    assert (positions(chunks, "differs"), positions(chunks, "same")) == ([3, 4], [1, 2, 5, 6])
    assert (chunks.by_character.verdict, chunks.by_word.verdict) == ("differs", "same")
    assert (chunks.at_each_position[2].sent, chunks.by_word.sent) == (["😀 k", "ey b", ""], ["😀", " ***", " b", ""])
    assert (chunks.lost_from, max(chunks.held)) == (None, 0)


async def test_a_buffer_that_is_never_flushed_loses_its_tail_even_uncut(chunks_of):
    chunks = await chunks_of("advanced_stream", BY_SENTENCE, "Ab. Cd. The end")
    assert (chunks.lost_from, len(positions(chunks, "same"))) == (7, 14)
    assert (await chunks_of("advanced_stream", BY_SENTENCE + "yield ' Bye'", "Ab. The end")).lost_from == 4
    assert (await chunks_of("advanced_stream", BY_SENTENCE, "No stop")).lost_from == 0
    window = (
        "held = ''\nasync for e in given:\n    held += e.payload.text or ''\n    yield held[:-3]\n    held = held[-3:]"
    )
    assert (await chunks_of("advanced_stream", window, "Hello world")).lost_from == 8


async def test_a_tail_that_is_dropped_on_purpose_is_not_lost(chunks_of):
    assert (await chunks_of("stream", "return given.replace('*', '')", "a **b**")).lost_from is None


async def test_a_tail_that_only_some_cuts_lose(chunks_of):
    chunks = await chunks_of("advanced_stream", "async for e in given:\n    yield e\n    return", "ab ")
    assert (chunks.lost_from, positions(chunks, "loses_tail"), positions(chunks, "differs")) == (None, [1], [2])


async def test_what_is_held_back_and_until_when_even_if_the_script_waits(chunks_of):
    body = BY_SENTENCE.replace("    while", "    await asyncio.sleep(0.001)\n    while") + "yield held"
    chunks = await chunks_of("advanced_stream", body, "Ab. Cd")
    assert (chunks.released, chunks.held) == ([3, 3, 3, 7, 7, 7], [1, 2, 0, 1, 2, 3])
    assert (chunks.at_each_position[3].sent, chunks.lost_from) == (["AB.", "", " Cd"], None)


async def test_a_crash_at_one_cut_has_its_line_and_the_others_go_on(chunks_of):
    chunks = await chunks_of("stream", "return given[0] + given[1] + given[2:]", "abcd")
    assert (positions(chunks, "crashed"), positions(chunks, "same")) == ([1, 3], [2])
    assert (chunks.at_each_position[2].failure.line, chunks.at_each_position[2].sent) == (5, ["abc", "", ""])


@pytest.mark.parametrize("stuck", ["while True: pass", "os._exit(0)"])
@pytest.mark.usefixtures("_one_second_a_script")
async def test_a_script_that_is_stuck_ends_the_trial(bench, chunks_of, stuck):
    chunks = await chunks_of("stream", f"if len(given) < 9:\n    {stuck}\nreturn given", "123456789")
    assert (chunks.stopped, chunks.by_character.verdict, chunks.at_each_position) == ("stuck", "crashed", [])
    results = await try_rows(bench(draft(f"import os\nif value == 'b':\n    {stuck}")), [{"value": v} for v in "abc"])
    assert (results.stopped, [row.outcome for row in results.rows]) == ("stuck", ["accepted", "crashed"])


async def test_a_trial_ends_with_what_it_has_when_its_time_is_up(bench, monkeypatch):
    bot = draft("import asyncio\nawait asyncio.sleep(float(value))")
    await try_rows(bench(bot), [{"value": "0"}])
    monkeypatch.setattr(bench_module, "MAX_SECONDS", 1)
    results = await try_rows(bench(bot), [{"value": "0.3"}] * 200)
    assert (results.stopped, results.rows[-1].report.failure.cause) == ("time", "limit")


async def test_results_cannot_grow_without_bounds(chunks_of, monkeypatch):
    monkeypatch.setattr(replies, "MAX_RESULT_CHARACTERS", 50)
    chunks = await chunks_of("stream", "return given", "0123456789")
    assert (chunks.stopped, len(chunks.at_each_position)) == ("size", 3)


async def test_samples_past_the_limits_are_refused(bench):
    with pytest.raises(NotTriable, match="at most 200 rows, not 201"):
        await try_rows(bench(draft("assert value")), [{}] * 201)
    with pytest.raises(NotTriable, match="at most 20,000 characters"):
        await try_rows(bench(draft("assert value")), [{"value": "x" * 20_001}])
    with pytest.raises(NotTriable, match="at most 1,000 characters, not 1,001"):
        await try_reply(bench(draft(processor("stream", "return given"))), "x" * 1001)


async def test_samples_name_computed_choices_by_their_place(bench):
    room = {"type": "choice", "choices_from": {"script": "rooms.py"}}
    scripts = {"rooms.py": hook("choices", "return ['Garden', 'Attic']")}
    bot = draft(form_validator("return slots"), form({"room": room}, **CHECKED), scripts=scripts)
    [setup] = setups_of(bot, "a.py", date(2031, 1, 1)).setups
    results = await try_rows(bench(bot), setup.rows)
    assert [row.given["room"] for row in results.rows] == ["Garden", "Attic", "Attic"]


async def test_one_worker_words_a_fault_in_each_authors_language(bench):
    bot = draft(form_validator("pass"), form({"name": "text"}, **CHECKED))
    for language, words in (("de", "hat aber None zurückgegeben"), ("en", "but it returned None")):
        author_language.set(language)
        [row] = (await try_rows(bench(bot), [{"name": "Ada"}])).rows
        assert words in row.report.failure.message
