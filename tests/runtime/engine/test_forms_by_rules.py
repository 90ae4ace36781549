from datetime import UTC, date, datetime

import pytest

from tests.support.bots import action, flow, form, form_validator, run, text, with_error_flow

AT_MOST_8 = "if value > 8:\n    raise ValueError('At most 8.')"
GUESTS = {"type": "integer", "validator": {"script": "field.py"}}
IN_ORDER = form_validator("""
    if slots["high"] < slots["low"] or slots.get("note") == "bad":
        raise ValueError("Out of order.")
    return slots
""")
RANGE = {"low": "integer", "high": "integer", "note": {"type": "text", "required": False}}


@pytest.fixture
def filling(chat_with):
    def start(fields, *, field=AT_MOST_8, whole=None, before=(), scripts=None, **settings):
        node = form(fields, **({"validator": {"script": "form.py"}} if whole else {}))
        flows = {"go": flow(*before, node, text("DONE")), "hours": flow(text("9 to 5"), examples=["opening hours"])}
        scripts = {"field.py": field, "form.py": whole or "", **(scripts or {})}
        return chat_with(with_error_flow(flows, scripts, **settings), model=False)

    return start


async def test_each_field_is_asked_in_turn_and_zero_and_no_are_answers(filling):
    chat = filling({"name": "text", "guests": GUESTS, "pets": "boolean", "note": {"required": False}})
    asked = [(await chat.send(message)).texts for message in ("/go", "Ada", "0")]
    assert asked == [["name?"], ["guests?"], ["pets?"]]
    reply = await chat.send("no")
    assert reply.texts == ["DONE"]
    assert reply.only("FormValidationSuccessEvent").validated_slots == {"name": "Ada", "guests": 0, "pets": False}


async def test_an_unclear_answer_is_asked_again_with_the_reason(filling):
    chat = filling({"day": "date"})
    reply = await chat.send("/go", "03/04/2031")
    assert reply.texts[0].startswith("I can read that in more than one way.")
    assert (reply.texts[1], reply.slots) == ("day?", {"day": None})


async def test_tomorrow_counts_from_the_message_in_the_bots_zone(filling):
    chat = filling({"day": "date"}, timezone="Pacific/Auckland", language="de")
    reply = await chat.send("/go", "morgen", sent_at=datetime(2031, 5, 1, 20, tzinfo=UTC))
    assert reply.slots["day"] == date(2031, 5, 3)


async def test_a_bad_value_costs_neither_its_neighbours_nor_the_value_it_was_to_replace(filling):
    chat = filling({"guests": GUESTS, "nights": "integer"})
    reply = await chat.send('/go{"guests": 3}', '/go{"guests": 30, "nights": 2, "is_admin": true}')
    assert (reply.texts, reply.slots) == (["At most 8.", "guests?"], {"guests": 3, "nights": 2})
    assert (await chat.send(reply.buttons["Keep my earlier answer"])).texts == ["DONE"]


async def test_a_refused_optional_value_can_be_left_out(filling):
    chat = filling({"name": "text", "guests": {**GUESTS, "required": False}})
    reply = await chat.send('/go{"name": "Ada", "guests": 30}')
    reply = await chat.send(reply.buttons["Leave it out"])
    assert reply.only("FormValidationSuccessEvent").validated_slots == {"name": "Ada"}


async def test_a_field_validator_runs_once_per_value_and_sees_the_others(filling):
    chat = filling(
        {"base": "integer", "guests": GUESTS, "name": "text"},
        field="print('ran')\nvalue += tracker_api.get_slot('base')",
    )
    first = await chat.send('/go{"guests": 2, "base": 10}')
    again = await chat.send('/go{"guests": 2, "name": "Ada"}')
    assert (len(first.payloads("ScriptLogEvent")), again.payloads("ScriptLogEvent")) == (1, [])
    assert again.slots["guests"] == 12


async def test_a_crashing_field_validator_stores_nothing_and_tells_the_user_nothing(filling):
    reply = await filling({"guests": GUESTS}, field="x = 1\n{}['inner']").send("/go", "2")
    assert (reply.texts, reply.slots) == (["Sorry, I could not check that just now.", "guests?"], {"guests": None})
    assert (reply.failure.script, reply.failure.line, reply.failure.message) == ("field.py", 2, "KeyError: 'inner'")


async def test_a_rejected_form_is_mended_by_changing_one_answer(filling):
    chat = filling(RANGE, whole=IN_ORDER)
    reply = await chat.send("/go", "5", "1")
    assert reply.texts == ["Out of order.", "Which answer would you like to change?"]
    assert reply.slots == dict.fromkeys(RANGE) | {"__form__": {"low": 5, "high": 1}, "form_failed_attempts": 1}
    assert list(reply.buttons) == ["low", "high", "note"]
    error = reply.only("FormValidationErrorEvent")
    assert (error.form_name, error.validation_status.type) == ("details", "ValidationFailureStatus")
    assert (error.failed_slots["__form__"], error.validation_status.value) == ("Out of order.", {"low": 5, "high": 1})

    assert (await chat.send(reply.buttons["high"])).texts == ["high?"]
    assert (await chat.send("2")).slots["form_failed_attempts"] == 2
    reply = await chat.send("High", "9")
    assert (reply.texts, reply.slots["low"], reply.slots["high"], reply.slots["__form__"]) == (["DONE"], 5, 9, None)
    assert (await chat.send("/go")).slots["form_failed_attempts"] == 0


async def test_a_value_that_fits_several_fields_of_a_rejected_form_is_not_guessed(filling):
    reply = await filling(RANGE, whole=IN_ORDER).send('/go{"low": 5, "high": 1}', "9")
    assert (reply.texts, reply.slots["__form__"]) == (["Which answer would you like to change?"], {"low": 5, "high": 1})


async def test_an_optional_answer_that_spoils_the_form_can_be_taken_back(filling):
    chat = filling(RANGE, whole=IN_ORDER)
    reply = await chat.send('/go{"low": 1, "high": 2, "note": "bad"}', "note")
    assert (await chat.send(reply.buttons["Leave it out"])).texts == ["DONE"]


async def test_a_field_error_asks_for_that_field_alone(filling):
    whole = form_validator("if slots['high'] < 5:\n    raise FieldError('high', 'Too low.')\nreturn slots")
    chat = filling(RANGE, whole=whole)
    reply = await chat.send('/go{"low": 5, "high": 1}')
    assert (reply.texts, reply.slots["low"], reply.slots["high"]) == (["Too low.", "high?"], 5, None)
    assert (await chat.send("9")).texts == ["DONE"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("raise KeyError('inner')", "KeyError: 'inner'"),
        ("pass", "must end with `return validated_slots`"),
        ("raise FieldError('nope', 'x')", "'nope', which is no field"),
        ("return {'a': object()}", "a slot cannot hold"),
    ],
)
async def test_a_faulty_form_validator_is_an_execution_error(filling, body, cause):
    reply = await filling({"city": "text"}, whole=form_validator(body)).send("/go", "Ulm")
    assert reply.only("FormValidationErrorEvent").validation_status.type == "ValidationExecutionErrorStatus"
    assert (reply.texts[0], reply.slots["city"]) == ("Sorry, I could not check that just now.", None)
    assert cause in reply.failure.message


async def test_after_a_crash_the_same_answers_can_be_tried_again(filling):
    whole = form_validator("1 / api.get_slot('form_failed_attempts', 0)\nreturn slots")
    chat = filling({"city": "text"}, whole=whole)
    assert (await chat.send("/go", "Ulm", "/hours", "try again")).slots["city"] == "Ulm"


async def test_the_form_validator_decides_what_is_stored(filling):
    whole = form_validator("return {'nights': (slots['end'] - slots['start']).days, 'start': slots['start']}")
    reply = await filling({"start": "date", "end": "date"}, whole=whole).send("/go", "2031-06-01", "4 June 2031")
    assert reply.slots == {"start": date(2031, 6, 1), "end": None, "nights": 3}


async def test_a_field_counts_only_while_its_condition_holds(filling):
    chat = filling(
        {"kind": {"when": "pets"}, "pets": "boolean", "food": {"when": "kind == 'cat'"}, "nights": "integer"}
    )
    reply = await chat.send('/go{"food": "fish", "kind": "cat", "pets": true}')
    assert (reply.texts, reply.slots["food"]) == (["nights?"], "fish")
    reply = await chat.send('/go{"pets": false, "nights": 1}')
    assert reply.slots == {"kind": None, "pets": False, "food": None, "nights": 1}


async def test_a_form_starts_empty_except_for_valid_prefills(filling):
    fields = {"name": {"prefill": True}, "guests": {**GUESTS, "prefill": True}, "city": "text"}
    earlier = {"set.py": action("api.slots.update(name='Ada', guests=30, city='Ulm')")}
    reply = await filling(fields, before=[run("set.py")], scripts=earlier).send("/go")
    assert (reply.texts, reply.slots) == (["At most 8.", "guests?"], {"name": "Ada", "guests": None, "city": None})


@pytest.mark.parametrize("aside", ["/hours", "Opening hours?"])
async def test_a_form_resumes_after_another_flow(filling, aside):
    reply = await filling({"name": "text", "city": "text"}).send("/go", "Ada", aside)
    assert (reply.texts, reply.slots) == (["9 to 5", "city?"], {"name": "Ada", "city": None})


@pytest.mark.parametrize(
    "message", ["/cancle", "/go{broken", '/go["list"]', "/sorry", "   ", '/_leave_out{"field": []}']
)
async def test_a_mistyped_command_is_no_answer(filling, message):
    reply = await filling({"name": "text"}).send("/go", message)
    assert (len(reply.texts), reply.texts[-1], reply.slots) == (2, "name?", {"name": None})


async def test_cancel_leaves_the_form_and_its_answers(filling):
    chat = filling(RANGE)
    assert (await chat.send("/go", "1", "/cancel")).slots == dict.fromkeys(RANGE)
    assert (await chat.send("/cancel")).texts == ["There is nothing to cancel."]


async def test_a_changed_bot_keeps_the_answers_that_still_fit(filling):
    chat = filling({"name": "text", "size": "text", "gone": "text", "last": "text"})
    await chat.send('/go{"name": "Ada", "size": "big", "gone": "x"}')
    chat.conversation.bot = filling({"name": "text", "size": "integer", "last": "text"}).conversation.bot
    reply = await chat.send("omega")
    assert (reply.texts, reply.slots["name"], reply.slots["size"]) == (["size?"], "Ada", None)


async def test_what_a_library_raises_is_not_shown_to_the_user(filling):
    reply = await filling({"guests": GUESTS}, field="int('inner')").send("/go", "2")
    assert reply.texts == ["Sorry, I cannot accept that.", "guests?"]
    assert "invalid literal" in reply.only("ScriptLogEvent").message


async def test_every_refused_correction_is_named_and_asked_again(filling):
    chat = filling({"a": "integer", "b": "integer", "c": "integer"})
    reply = await chat.send('/go{"a": 1, "b": 1}', '/go{"a": "x", "b": "y", "c": 1}')
    assert [text[:2] for text in reply.texts] == ["a:", "b:", "a?"]
    assert [(await chat.send(message)).texts for message in ("5", "keep my earlier answer")] == [["b?"], ["DONE"]]


@pytest.mark.parametrize("typed", ["no", "Skip it", "leave it out"])
async def test_an_optional_field_can_be_declined_in_words(filling, typed):
    chat = filling({"name": "text", "mail": {"type": "email", "required": False}})
    assert (await chat.send('/go{"name": "Ada", "mail": "x"}', typed)).texts == ["DONE"]


async def test_a_prefill_outlives_a_bad_value_and_a_cancel(filling):
    fields = {"guests": {**GUESTS, "prefill": True}, "city": "text"}
    chat = filling(fields, before=[{"type": "set", "slots": [{"name": "guests", "value": "{{ 4 }}"}]}])
    assert (await chat.send('/go{"guests": "lots"}')).slots["guests"] == 4
    assert (await chat.send("6", "/cancel")).slots == {"guests": 4, "city": None}


async def test_a_value_waits_for_its_condition_and_for_its_form(filling):
    first = form({"name": "text"}, id="first")
    chat = filling({"seat": "text", "heater": {"type": "boolean", "when": "seat == 'out'"}}, before=[first])
    reply = await chat.send('/go{"heater": true}', "Ada", "out")
    assert (reply.texts, reply.slots["heater"]) == (["DONE"], True)


async def test_a_choice_is_an_answer_even_if_it_is_an_example_of_a_flow(filling):
    chat = filling({"topic": {"type": "choice", "choices": ["Opening hours", "Other"]}})
    assert (await chat.send("/go", "opening hours")).slots == {"topic": "Opening hours"}
