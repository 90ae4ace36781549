"""What an open form says: why an answer was refused, and the next question."""

from contextlib import suppress

from runtime.bot.nodes import FormField
from runtime.engine.answers import Unreadable
from runtime.engine.commands import command_text
from runtime.engine.events import MessageButton
from runtime.engine.forms.open_form import OpenForm
from runtime.engine.forms.understanding import (
    CHANGE,
    KEEP,
    LEAVE_OUT,
    Offer,
    form_function,
    function_name,
    progress,
    today,
)
from runtime.engine.forms.validation import Verdict
from runtime.engine.model_calls import ModelCall, conversation, quoted, tool_exchange
from runtime.engine.output import EmptyReply, send_model_reply
from runtime.engine.ports import Batches, FunctionCall, ModelRequest

OWN_CALL_ID = "form00001"  # nine letters and digits, the one shape that every server takes


async def answer_aside(form: OpenForm, offer: Offer) -> None:
    """Replies to what a message held besides answers."""
    with suppress(EmptyReply):
        if offer.prose:
            await send_model_reply(form.turn, form.node, _replayed(offer.prose))
        elif offer.question:
            task = "Answer the user's question briefly. Do not ask for a field, and do not say that the form is done."
            await _let_model_say(form, offer, "Noted.", task, [])


async def ask_next(form: OpenForm, offer: Offer, verdict: Verdict) -> None:
    field = None if form.state.rejected and not form.state.reopened else form.next_field()
    form.state.asked = field.name if field else None
    buttons = _answer_buttons(form, field) if field else _change_buttons(form, verdict)
    # What rules could not read has cost no model call, and asking again costs none either.
    unread = any(isinstance(value, Unreadable) for value in offer.values.values())
    needs_wording = (verdict.refusals and not unread) or (field and not field.ask)
    if form.uses_model and needs_wording:
        with suppress(EmptyReply):
            return await _let_model_say(form, offer, _result(verdict), _task(field, verdict), buttons)
    for message in dict.fromkeys(verdict.refusals.values()):
        form.turn.say(message)
    return form.turn.say(_question(form, field), buttons)


def _question(form: OpenForm, field: FormField | None) -> str:
    if field is None:
        return form.turn.phrases.which_to_change
    return form.turn.render(field.ask or "") or form.turn.phrases.ask.format(field=field.title)


def _result(verdict: Verdict) -> str:
    lines = [f" - {name}: {message}" for name, message in verdict.refusals.items()]
    return "\n".join(["Not accepted:", *lines]) if lines else ""


def _task(field: FormField | None, verdict: Verdict) -> str:
    explain = "Tell the user briefly what was not accepted, and why. " if verdict.refusals else ""
    if field is None:
        return f"{explain}Ask which value they want to change. The other values are kept."
    meaning = field.description or field.ask or field.title
    return f"{explain}Ask one short question, for the field {quoted(field.name)} ({meaning}) and nothing else."


async def _let_model_say(form: OpenForm, offer: Offer, result: str, task: str, buttons: list[MessageButton]) -> None:
    lines = [
        "The user is filling in a form.",
        today(form.turn),
        form.turn.render(form.node.prompt or ""),
        progress(form),
    ]
    messages, tools = await conversation(form.turn, "\n".join(filter(None, [*lines, task]))), []
    if result:
        # Values from a button or a command were refused too; the model hears of it in the same way.
        offered = {name: value for name, value in offer.values.items() if form.node.field(name)}
        calls = offer.calls or [FunctionCall(OWN_CALL_ID, function_name(form.node), quoted(offered))]
        messages, tools = messages + tool_exchange(calls, result), [form_function(form)]
    request = ModelRequest(messages, tools, tool_choice="none")
    await send_model_reply(form.turn, form.node, ModelCall(form.turn, request).batches(), buttons)


async def _replayed(chunks: list[str]) -> Batches:
    yield chunks


def _answer_buttons(form: OpenForm, field: FormField) -> list[MessageButton]:
    phrases = form.turn.phrases
    answers = {"boolean": [phrases.yes, phrases.no], "choice": field.choices}.get(field.type, [])
    buttons = [MessageButton(title=answer, payload=answer) for answer in answers]
    if field.name in form.state.answers:
        buttons.append(MessageButton(title=phrases.keep, payload=command_text(KEEP)))
    if not field.required:
        buttons.append(MessageButton(title=phrases.leave_out, payload=command_text(LEAVE_OUT, field=field.name)))
    return buttons


def _change_buttons(form: OpenForm, verdict: Verdict) -> list[MessageButton]:
    buttons = [
        MessageButton(title=field.title, payload=command_text(CHANGE, field=field.name))
        for field in form.counting_fields()
    ]
    retry = MessageButton(title=form.turn.phrases.try_again, payload=command_text(KEEP))
    return [*buttons, retry] if verdict.crashed else buttons
