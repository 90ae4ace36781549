import pytest

from scripts_store.catalog import starters
from tests.support.bots import flow, form, llm_bot, make_bot, run, text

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
