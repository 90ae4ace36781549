"""Whatever a user sends, a form loses no valid value, completes with no invalid one, and can still be finished."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.bots import flow, form, form_validator, text, with_error_flow

FIELDS = {
    "low": {"type": "integer", "min": "1", "max": "9"},
    "high": {"type": "integer", "validator": {"script": "even.py"}},
    "pets": "boolean",
    "kind": {"type": "choice", "choices": ["cat", "dog"], "when": "pets"},
    "floor": {"type": "integer", "required": False, "max": "3"},
}
SCRIPTS = {
    "even.py": "if value % 2:\n    raise ValueError('Even, please.')",
    "order.py": form_validator("if slots['high'] < slots['low']:\n    raise ValueError('Out of order.')\nreturn slots"),
}
IS_VALID = {
    "low": lambda value: type(value) is int and 1 <= value <= 9,
    "high": lambda value: type(value) is int and value % 2 == 0,
    "pets": lambda value: type(value) is bool,
    "kind": lambda value: value in ("cat", "dog"),
    "floor": lambda value: type(value) is int and value <= 3,
}
GOOD = {"low": "2", "high": "10", "pets": "no", "kind": "cat", "floor": "1"}

numbers = st.integers(0, 12) | st.just("lots")
values = st.fixed_dictionaries(
    {},
    optional={
        "low": numbers,
        "high": numbers,
        "floor": numbers,
        "pets": st.booleans(),
        "kind": st.sampled_from(["cat", "dog", "eel"]),
    },
)
noise = st.sampled_from(
    ["banana", "", "why?", "4 or 5", "/hours", "/broken", "/side", "/nope", "/go", "/go{", "/_keep", "/_change"]
)
# A dict is offered by command or by the model; a number presses that button.
steps = st.lists(
    values | noise | st.integers(0, 5) | st.sampled_from(["3", "4", "12", "yes", "no", "dog"]), max_size=14
)


def bot(confirm):
    node = form(FIELDS, validator={"script": "order.py"}, confirm=confirm, max_attempts=0)
    flows = {"go": flow(node, text("DONE")), "hours": flow(text("9 to 5")), "broken": flow(text("{{ 1 + 'a' }}"))}
    return with_error_flow(flows | {"side": flow(form({"other": "boolean"}, id="side"))}, SCRIPTS)


def answers(chat):
    frame = next((frame for frame in chat.conversation.state.stack if frame.flow == "go"), None)
    return frame and {name: answer.value for name, answer in frame.form.answers.items()}


def outcome(reply):
    done = [event for event in reply.payloads("FormValidationSuccessEvent") if event.form_name == "details"]
    if done:
        slots = done[0].validated_slots
        assert all(IS_VALID[name](value) for name, value in slots.items()), slots
        assert slots["low"] <= slots["high"]
        assert ("kind" in slots) == slots["pets"]
    return done[0].validated_slots if done else None


@pytest.mark.parametrize(("model", "confirm"), [(False, False), (False, True), (True, False), (True, True)])
@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(steps=steps)
async def test_no_sequence_of_messages_breaks_a_form(chat_with, model, confirm, steps):
    chat = chat_with(bot(confirm), model=model)
    reply = await chat.send("/go")
    for step in steps:
        before, in_form = answers(chat), chat.conversation.state.stack[-1].flow == "go"
        offered, buttons = step if isinstance(step, dict) else {}, list(reply.buttons.values())
        if isinstance(step, dict):
            step = f"{'call: ' if model and in_form else '/go'}{json.dumps(step)}"
        elif isinstance(step, int):
            step = buttons[step % len(buttons)] if buttons else "banana"
        asked = reply.requested if in_form else None
        reply = await chat.send(step)
        assert reply.texts, "the bot fell silent"
        assert {failure.cause for failure in reply.payloads("FailureEvent")} <= {"template"}

        finished = outcome(reply)
        after = answers(chat) if finished is None else finished
        assert all(IS_VALID[name](value) for name, value in after.items())
        expected = before | {name: value for name, value in offered.items() if IS_VALID[name](value)}
        may_change = {asked} if asked else set(FIELDS)
        for name, value in expected.items():
            if name == "kind" and not after.get("pets"):
                assert name not in after
            elif not (name == "floor" and "_leave_out" in step):
                assert after[name] == value or (not offered and name in may_change), (name, step)
        if finished is not None:
            return
    assert await finish_helpfully(chat, reply)


async def finish_helpfully(chat, reply):
    """Answers whatever is asked, going by the bot's questions and buttons alone."""
    for _ in range(12):
        offered = reply.buttons
        message = GOOD.get(reply.requested, "yes") if reply.requested else offered.get("high") or offered["Yes"]
        if (finished := outcome(reply := await chat.send(message))) is not None:
            return finished
    return None
