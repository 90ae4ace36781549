"""Finds what a message offers to the open form: by rules where they suffice, or else with one model call."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from runtime.bot.nodes import FieldType, FormField, FormNode
from runtime.engine.answers import Unreadable, read_answer, read_bare
from runtime.engine.commands import Command
from runtime.engine.forms.grounding import grounded
from runtime.engine.forms.open_form import OpenForm
from runtime.engine.model_calls import ModelCall, arguments_of, conversation, function, quoted
from runtime.engine.ports import FunctionCall, Json, ModelRequest
from runtime.engine.turn import Turn

CHANGE, KEEP, LEAVE_OUT = "_change", "_keep", "_leave_out"
WISHES = {
    "question": "the user asks you something",
    "keep": "the user wants to go on without changing or adding a value",
    "cancel": "the user gives up the whole form",
}
MAX_PROSE_CHARACTERS = 4000
PARAMETERS: dict[FieldType, Json] = {
    "text": {"type": "string"},
    "integer": {"type": "integer"},
    "number": {"type": "number"},
    "boolean": {"type": "boolean"},
    "date": {"type": "string", "description": "YYYY-MM-DD"},
    "time": {"type": "string", "description": "HH:MM, 24-hour clock"},
    "datetime": {"type": "string", "description": "YYYY-MM-DDTHH:MM"},
    "email": {"type": "string", "description": "email address"},
    "phone": {"type": "string", "description": "phone number"},
    "choice": {"type": "string"},
    "list": {"type": "array", "items": {"type": "string"}},
}


@dataclass(slots=True)
class Offer:
    values: dict[str, Any] = field(default_factory=dict)
    """By field name; an Unreadable stands for an answer that holds no value of the field's type."""
    withdrawn: list[str] = field(default_factory=list)
    reopen: str | None = None
    go_on: bool = False
    """The user stands by the answers as they are."""
    cancel: bool = False
    question: bool = False
    calls: list[FunctionCall] = field(default_factory=list)
    prose: list[str] = field(default_factory=list)
    """The model's chunks, if it replied in place of calling a function."""


def from_button(form: OpenForm, command: Command) -> Offer | None:
    named = form.node.field((command.values or {}).get("field"))
    if command.name == KEEP:
        return Offer(go_on=True)
    if command.name == CHANGE and named:
        return Offer(reopen=named.name)
    if command.name == LEAVE_OUT and named:
        return Offer(withdrawn=[named.name], go_on=True)
    return None


async def understand(form: OpenForm, text: str) -> Offer:
    asked = form.node.field(form.state.asked)
    if asked is None:
        offer = _choice_of_what_to_change(form, text)
        return offer or (await _ask_model(form, text) if form.uses_model else Offer())
    try:
        read = read_bare if form.uses_model else read_answer
        return Offer({asked.name: read(text, form.expected(asked))})
    except Unreadable as unreadable:
        if unreadable.ambiguous or not form.uses_model:
            return Offer({asked.name: unreadable})
    return await _ask_model(form, text)


def _choice_of_what_to_change(form: OpenForm, text: str) -> Offer | None:
    fields, wanted = form.counting_fields(), text.strip().rstrip(".!").casefold()
    for candidate in fields:
        if wanted in (candidate.name.casefold(), candidate.title.casefold()):
            return Offer(reopen=candidate.name)
    read = read_answer if len(fields) == 1 and not form.uses_model else read_bare
    readings = {}
    for candidate in fields:
        with suppress(Unreadable):
            readings[candidate.name] = read(text, form.expected(candidate))
    return Offer(readings) if len(readings) == 1 else None


async def _ask_model(form: OpenForm, text: str) -> Offer:
    # Left to choose, small models talk in place of calling; so the call is required, and its values are checked.
    request = ModelRequest(await _extraction_messages(form), [form_function(form)], "required")
    if (call := await ModelCall(form.turn, request).decide(MAX_PROSE_CHARACTERS)) is None:
        return Offer()
    if not (calls := [made for made in call.completion.calls if made.name == function_name(form.node)]):
        return Offer(prose=[] if call.completion.calls else call.chunks)
    arguments = {name: value for made in calls for name, value in arguments_of(made).items()}
    values, wish, withdrawn = grounded(form, text, arguments), arguments.get("_wish"), arguments.get("_remove")
    return Offer(
        values,
        withdrawn=[name for name in withdrawn if isinstance(name, str)] if isinstance(withdrawn, list) else [],
        go_on=wish == "keep",
        cancel=wish == "cancel" and not values,
        question=wish == "question",
        calls=calls,
    )


async def _extraction_messages(form: OpenForm) -> list[Json]:
    """What changes from turn to turn comes last, so that the server can reuse the rest of the prompt."""
    task = (
        f"The user is filling in a form. Call {function_name(form.node)} with the values that their last message "
        "gives or corrects, and with no others. Never guess or make up a value."
    )
    lines = [task, today(form.turn), form.turn.render(form.node.prompt or "")]
    messages = await conversation(form.turn, "\n".join(filter(None, lines)))
    messages[-2]["content"] += f"\n\n({progress(form)})"
    return messages


def progress(form: OpenForm) -> str:
    state = form.state
    text = f"Values so far: {quoted({name: answer.given for name, answer in state.answers.items()})}."
    if state.rejected:
        text += " They were rejected as a whole; the user is to correct one."
    return f"{text} Asked for: {state.asked}." if state.asked else text


def today(turn: Turn) -> str:
    return f"Today is {turn.now:%A, %Y-%m-%d}."


def function_name(node: FormNode) -> str:
    return f"fill_{re.sub(r'[^A-Za-z0-9_-]', '_', node.id):.59}"


def form_function(form: OpenForm) -> Json:
    parameters = field_parameters(form.node)
    meanings = "; ".join(f"{wish}: {meaning}" for wish, meaning in WISHES.items())
    parameters["_wish"] = {"type": "string", "enum": list(WISHES), "description": f"Only if one applies. {meanings}."}
    if optional := [field.name for field in form.node.fields if not field.required]:
        names = {"type": "string", "enum": optional}
        parameters["_remove"] = {"type": "array", "items": names, "description": "Values that the user takes back."}
    return function(function_name(form.node), "Records what the user has stated.", parameters)


def field_parameters(node: FormNode) -> Json:
    return {field.name: _parameter(field) for field in node.fields}


def _parameter(field: FormField) -> Json:
    parameter = dict(PARAMETERS[field.type])
    if field.choices and field.type == "choice":
        parameter["enum"] = field.choices
    elif field.choices and field.type == "list":
        parameter["items"] = {"type": "string", "enum": field.choices}
    meaning, spelling = field.description or field.ask or field.title, parameter.get("description")
    return parameter | {"description": f"{meaning} ({spelling})" if spelling else meaning}
