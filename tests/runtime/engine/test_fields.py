"""Limits, choices, the read-back, and sensitive fields."""

import re
from datetime import UTC, date, datetime

import pytest

from runtime.engine.masking import MASK, shown_slots
from tests.support.bots import action, flow, form, form_validator, hook, llm, run, text, with_error_flow
from tests.support.model_server import text_reply

NOON = datetime(2031, 6, 4, 12, tzinfo=UTC)


@pytest.fixture
def filling(chat_with):
    def start(fields, *after, scripts=None, model=False, **settings):
        flows = {"go": flow(form(fields, **settings), *after, text("DONE"))}
        return chat_with(with_error_flow(flows, scripts), model=model)

    return start


@pytest.mark.parametrize(
    ("field", "bad", "message", "good"),
    [
        ({"type": "integer", "min": 1, "max": 8}, "0", "It must be at least 1.", "1"),
        ({"type": "number", "max": 2.5}, "2.6", "It can be at most 2.5.", "2.5"),
        ({"type": "time", "min": "9:00"}, "8:59 am", "It cannot be before 09:00.", "9am"),
        ({"type": "date", "max": "2031-06-05"}, "Friday", "It cannot be after Thursday, 05 June 2031.", "tomorrow"),
        ({"type": "date", "only": "future"}, "2031-06-03", "It cannot be in the past.", "today"),
        ({"type": "datetime", "only": "past"}, "today at 1pm", "It cannot be in the future.", "today at 11am"),
        ({"min_length": 2}, "a", "It needs at least 2 characters.", "ab"),
        ({"type": "list", "max_length": 2}, "a, b, c", "Please name at most 2.", "a and b"),
        ({"pattern": r"\d{5}"}, "123456", "That does not have the right form.", "12345"),
        ({"pattern": "(a|aa)+"}, "a" * 5000 + "!", "That does not have the right form.", "aaa"),
    ],
    ids=lambda value: str(value)[:24],
)
async def test_limits_need_no_code(filling, field, bad, message, good):
    chat = filling({"a": {key: str(value) for key, value in field.items()}})
    assert (await chat.send("/go", bad, sent_at=NOON)).texts == [message, "a?"]
    assert (await chat.send(good, sent_at=NOON)).texts == ["DONE"]


async def test_a_limit_can_name_another_field_and_holds_when_that_one_changes(filling):
    chat = filling({"low": "integer", "high": {"type": "integer", "min": "{{ low }}"}, "last": "text"})
    assert (await chat.send("/go", "5", "4")).texts == ["It must be at least 5.", "high?"]
    assert (await chat.send("6", '/go{"low": 7}', "x")).texts == ["high: It must be at least 7.", "high?"]


async def test_a_choice_shows_its_label_and_stores_its_value(filling):
    chat = filling({"size": {"type": "choice", "choices": [{"label": "Small", "value": "s"}, "Large"]}})
    assert list((await chat.send("/go")).buttons) == ["Small", "Large"]
    for answer in ("the small one", '/go{"size": "s"}'):
        assert (await chat.send("/go", answer)).slots == {"size": "s"}


FREE = hook(
    "choices",
    """
    print("fetched")
    day = api.get_slot("day")
    return [] if day.day == 13 else [{"label": f"{hour}:00", "value": (day, hour)} for hour in (day.day, 20)]
""",
)
APPOINTMENT = {
    "day": "date",
    "at": {"type": "choice", "choices_from": {"script": "free.py", "depends_on": ["day"]}},
    "name": "text",
}


async def test_choices_from_a_script_are_fetched_once_and_anew_when_their_basis_changes(filling):
    chat = filling(APPOINTMENT, scripts={"free.py": FREE})
    assert list((await chat.send("/go", "2031-06-10")).buttons) == ["10:00", "20:00"]
    reply = await chat.send("20:00")
    assert (reply.slots["at"], reply.payloads("ScriptLogEvent")) == ((date(2031, 6, 10), 20), [])
    reply = await chat.send("day: 2031-06-11")
    assert (reply.texts, list(reply.buttons), reply.slots["at"]) == (["at?"], ["11:00", "20:00"], None)


async def test_a_choice_that_comes_early_waits_for_its_basis(filling):
    reply = await filling(APPOINTMENT, scripts={"free.py": FREE}).send('/go{"at": "20:00"}', "2031-06-10")
    assert (reply.texts, reply.slots["at"]) == (["name?"], (date(2031, 6, 10), 20))


async def test_with_nothing_to_choose_from_the_basis_is_asked_again(filling):
    reply = await filling(APPOINTMENT, scripts={"free.py": FREE}).send("/go", "2031-06-13")
    assert reply.texts == ["There is nothing to choose from for that.", "day?"]


async def test_choices_from_a_slot(chat_with):
    nodes = run("fill.py"), form({"rooms": {"type": "list", "choices_from": {"slot": "free"}}})
    scripts = {"fill.py": action("api.set_slot('free', [('Blue', 1), ('Red', 2)] if not api.get_slot('free') else [])")}
    chat = chat_with(with_error_flow({"go": flow(*nodes)}, scripts), model=False)
    assert (await chat.send("/go", "red and blue")).slots["rooms"] == [2, 1]
    assert (await chat.send("/go")).texts == ["There is nothing to choose from for that.", "SORRY"]


@pytest.fixture
def confirming(filling):
    scripts = {"whole.py": form_validator("print('checked')\nreturn {**slots, 'name': slots['name'].title()}")}
    fields = {"name": "text", "day": {"type": "date", "label": "Arrival"}, "guests": "integer", "nights": "integer"}

    async def start(**options):
        chat = filling(fields, scripts=scripts, confirm=True, validator={"script": "whole.py"}, **options)
        return chat, await chat.send('/go{"name": "ada", "day": "2031-06-06", "guests": 2, "nights": 1}')

    return start


@pytest.mark.parametrize("yes", ["yes", "Yes, that's right", "/_keep"])
async def test_a_form_reads_its_answers_back_and_ends_on_a_yes(confirming, yes):
    chat, reply = await confirming()
    lines = ["Here is what I have:", "- name: Ada", "- Arrival: Friday, 06 June 2031", "- guests: 2", "- nights: 1"]
    assert (reply.texts, reply.payloads("FormValidationSuccessEvent")) == (["\n".join([*lines, "Is that right?"])], [])
    reply = await chat.send(yes)
    assert (reply.texts, reply.slots["name"], reply.payloads("ScriptLogEvent")) == (["DONE"], "Ada", [])


@pytest.mark.parametrize(
    ("messages", "changed"),
    [
        (["no", "guests", "3"], "- guests: 3"),
        (["no, 3 guests"], "- guests: 3"),
        (["change the name to bob"], "- name: Bob"),
        (["make it 7 June 2031"], "- Arrival: Saturday"),
        (["no", "nothing"], "- guests: 2"),
        (["banana"], "- guests: 2"),
        (["yes, 3 nights"], "- nights: 3"),
    ],
)
async def test_a_correction_during_the_read_back_is_read_back(confirming, messages, changed):
    chat, _ = await confirming()
    reply = await chat.send(*messages)
    assert (changed in reply.texts[-1], list(reply.buttons)) == (True, ["Yes", "No"])


async def test_a_model_confirms_only_what_has_been_read_back(confirming, model_server):
    chat, _ = await confirming(model=True)
    assert "- guests: 3" in (await chat.send('call: {"guests": 3, "_wish": "keep"}')).texts[0]
    assert (await chat.send('call: {"guests": 3, "_wish": "keep"}')).texts == ["DONE"]
    assert len(model_server.requests) == 2


@pytest.mark.parametrize(
    "messages",
    [
        ["/go", "Ada", "1 2 3", "4711-0815"],
        ['/go{"name": "Ada", "pin": "4711-0815"}'],
        ["/go", 'call: {"name": "Ada", "pin": "4711-0815"}'],
    ],
)
async def test_a_sensitive_value_reaches_scripts_and_nothing_else(filling, model_server, caplog, messages):
    scripts = {
        "pin.py": "print(value)\nif ' ' in value:\n    raise ValueError(f'{value} has spaces')",
        "use.py": action("pin = api.get_slot('pin')\napi.slots.update(copy=[pin], end=pin[-4:])\nraise KeyError(pin)"),
    }
    fields = {"name": "text", "pin": {"sensitive": True, "validator": {"script": "pin.py"}}}
    after = text("{{ pin }} ends in {{ pin[-4:] }}"), llm(), run("use.py")
    chat = filling(fields, *after, scripts=scripts, model=True, confirm=True)
    replies = [
        await chat.send(message if message != "Ada" else 'call: {"name": "Ada"}') for message in [*messages, "yes"]
    ]
    assert replies[-1].texts[0] == f"{MASK} ends in 0815"
    assert f"- pin: {MASK}" in replies[-2].texts[-1]
    slots = shown_slots(chat.conversation.state)
    assert (slots["pin"], slots["copy"], slots["end"], slots["name"]) == (MASK, [MASK], "0815", "Ada")
    everything = str([(reply.events, reply.deltas) for reply in replies]) + caplog.text + str(model_server.requests[-1])
    everything = re.sub(r"fingerprint='\w+'", "", everything)  # a hash may hold any digits
    assert ("4711" in everything, "1 2 3" in everything) == (False, False)


@pytest.mark.parametrize(
    ("field", "answer", "expected"),
    [
        ({"only": "past"}, "April 20", date(2031, 4, 20)),
        ({"only": "past"}, "Friday", date(2031, 5, 30)),
        ({"only": "past"}, "the 20th", date(2031, 5, 20)),
        ({"only": "past"}, "25/12/35", date(1935, 12, 25)),
        ({"min": "{{ first }}"}, "the 7th", date(2032, 8, 7)),
        ({"min": "{{ first }}"}, "5 August", date(2032, 8, 5)),
        ({}, "until the 7th", None),
        ({}, "the 7th", None),
        ({}, "tomorrow", date(2031, 6, 5)),
    ],
)
async def test_the_form_says_which_occurrence_of_a_date_is_meant(filling, field, answer, expected):
    chat = filling({"first": "date", "day": {"type": "date", **field}})
    assert (await chat.send("/go", "3 August 2032", answer, sent_at=NOON)).slots["day"] == expected


@pytest.mark.parametrize("message", ["yes, see you tomorrow", "1 sec"])
async def test_small_talk_at_the_read_back_changes_nothing(filling, message):
    chat = filling({"day": "date", "n": "integer"}, confirm=True)
    reply = await chat.send('/go{"day": "2031-08-01", "n": 4}', message)
    assert (reply.slots["day"], reply.slots["n"]) == (date(2031, 8, 1), 4)


async def test_keeping_everything_runs_no_validator_again(confirming):
    chat, _ = await confirming()
    assert (await chat.send("no", "nothing")).payloads("ScriptLogEvent") == []


@pytest.mark.parametrize(
    ("changed", "question"), [({"n": {"type": "integer", "max": "4"}}, "n?"), ({"n": "integer", "m": "text"}, "m?")]
)
async def test_a_bot_that_changes_during_the_read_back_completes_no_invalid_form(filling, changed, question):
    chat = filling({"n": "integer"}, confirm=True)
    await chat.send("/go", "9")
    chat.conversation.bot = filling(changed, confirm=True).conversation.bot
    assert (await chat.send("yes")).texts[-1] == question


async def test_after_its_script_has_failed_a_choice_is_fetched_again(filling):
    failing = hook(
        "choices", "api.set_slot('n', api.get_slot('n', 0) + 1)\nreturn ['a'] if api.get_slot('n') > 2 else 1 / 0"
    )
    chat = filling(APPOINTMENT, scripts={"free.py": failing})
    assert (await chat.send("/go", "2031-06-10")).texts == ["SORRY"]
    assert list((await chat.send("try again")).buttons) == ["a"]


async def test_a_sensitive_value_is_masked_in_a_stream_and_goes_to_no_model_from_a_wait_node(chat_with, model_server):
    wait = {"type": "wait", "slot": "card", "options": [{"intent": "go"}]}
    bot = with_error_flow({"go": flow(wait, llm())}, slots=[{"name": "card", "sensitive": True}])
    model_server.queue(text_reply("Card 55", 0.1, "5566", 0.1, "66 it is, then"))
    reply = await chat_with(bot).send("/go", "55556666")
    assert ("".join(reply.deltas), "5555" in str(model_server.requests)) == (f"Card {MASK} it is, then", False)
