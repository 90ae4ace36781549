"""What an open form says: why an answer was refused, what it has so far, and the next question."""

from contextlib import suppress

from runtime.bot.slots import FormField
from runtime.engine.answers import Unreadable
from runtime.engine.commands import command_text
from runtime.engine.events import MessageButton
from runtime.engine.forms import by_server
from runtime.engine.forms.buttons import buttons_for
from runtime.engine.forms.by_model import form_function, progress
from runtime.engine.forms.offer import Offer, Unsure
from runtime.engine.forms.open_form import OpenForm
from runtime.engine.forms.validation import Verdict
from runtime.engine.masking import MASK
from runtime.engine.model_calls import ModelCall, conversation, function_name, quoted, today, tool_exchange
from runtime.engine.output import EmptyReply, Output
from runtime.engine.ports import FunctionCall, ModelRequest, Rejection
from runtime.engine.responses import wording_of
from runtime.engine.script_calls import ScriptCall
from runtime.engine.slot_values import Misfit

OWN_CALL_ID = "form00001"  # nine letters and digits, the one shape that every server takes
ANSWER_QUESTION = "Answer the user's question briefly. Do not ask for a field, and do not say that the form is done."


async def answer_aside(form: OpenForm, offer: Offer, asked: FormField | None) -> None:
    """Replies to what a message held besides answers."""
    turn = form.turn
    if offer.wish == "perhaps_cancel":
        leave = MessageButton(title=turn.phrases.cancel_it, payload=command_text("cancel"))
        turn.say(turn.phrases.really_cancel, [leave])
    elif offer.wish == "why":
        turn.say(turn.render(form.setting(asked, "why") if asked else None, form.slots) or turn.phrases.why)
    elif offer.wish == "question":
        with suppress(EmptyReply):
            await _let_model_say(form, offer, "", ANSWER_QUESTION, [])


async def ask_next(form: OpenForm, field: FormField | None, offer: Offer, verdict: Verdict) -> None:
    asker = field and (field if field.has_question else form.turn.bot.declared_slots.get(field.name))
    if asker and (asker.ask_response or asker.ask_action) and asker.name not in form.state.guesses:
        say_refusals(form, verdict)
        if asker.ask_action:
            return await by_server.ask(form, asker.ask_action)
        return wording_of(form.turn, asker.ask_response or "", form.slots).say(form.turn)
    if field and verdict.server_spoke and not (asker and asker.has_question):  # then that was the question
        return say_refusals(form, verdict)
    return await _ask_in_own_words(form, field, offer, verdict)


async def _ask_in_own_words(form: OpenForm, field: FormField | None, offer: Offer, verdict: Verdict) -> None:
    buttons = buttons_for(form, field)
    script, question = _ways_to_ask(form, field)
    # What rules could not read has cost no model call, and asking again costs none either.
    unread = any(isinstance(value, Unreadable) for value in offer.values.values())
    needs_wording = (verdict.refusals and not unread) or not (question or script)
    if form.uses_model and needs_wording and not form.turn.mask.covers_message:
        with suppress(EmptyReply):
            await _let_model_say(form, offer, _result(verdict), _task(field, verdict), buttons)
            return
    say_refusals(form, verdict)
    messages_before = form.turn.counts["messages"]
    if script:
        output = Output(form.turn, inside_script=True)
        await ScriptCall(form.turn, "action", script, slots=form.slots, output=output).run()
    if form.turn.counts["messages"] == messages_before:
        form.turn.say(question or form.turn.phrases.ask.format(field=field and field.title), buttons)


def _ways_to_ask(form: OpenForm, field: FormField | None) -> tuple[str | None, str]:
    """The script that asks, and the question as written. The form's own come before those of the bot's slot."""
    if field is None:
        return None, _read_back(form) if form.state.phase == "confirming" else form.turn.phrases.which_to_change
    if field.name in form.state.guesses:
        return None, f"{_line(form, field, form.state.guesses[field.name])}\n{form.turn.phrases.is_that_right}"
    script = field.ask_script if field.ask else form.setting(field, "ask_script")
    return script, form.turn.render(form.setting(field, "ask"), form.slots)


def _read_back(form: OpenForm) -> str:
    phrases, state, lines = form.turn.phrases, form.state, []
    for field in form.node.fields:
        if answer := state.answers.get(field.name):
            value = answer.given if form.choices(field) else state.result.get(field.name, answer.value)
            lines.append(f"- {_line(form, field, value)}")
    return "\n".join([phrases.read_back, *lines, phrases.is_that_right])


def _line(form: OpenForm, field: FormField, value: object) -> str:
    return f"{field.title}: {MASK if field.name in form.turn.mask.names else form.turn.phrases.spoken(value)}"


def say_refusals(form: OpenForm, verdict: Verdict) -> None:
    for name, rejection in verdict.refusals.items():
        form.turn.say(_with_subject(form, name, rejection))


def _with_subject(form: OpenForm, name: str, rejection: Rejection) -> str:
    field = form.node.field(name)
    if field and isinstance(rejection, Misfit) and name != form.state.asked:
        return f"{field.title}: {rejection.message}"
    return rejection.message


def _result(verdict: Verdict) -> str:
    lines = [f" - {name}: {rejection.message}" for name, rejection in verdict.refusals.items()]
    return "\n".join(["Not accepted:", *lines]) if lines else ""


def _task(field: FormField | None, verdict: Verdict) -> str:
    reasons = " ".join(rejection.message for rejection in verdict.refusals.values())
    explain = f"First tell the user why their answer was not accepted: {quoted(reasons)} " if reasons else ""
    if field is None:
        return f"{explain}Ask which value they want to change. The other values are kept."
    meaning = field.description or field.ask or field.title
    return f"{explain}Ask one short question, for the field {quoted(field.name)} ({meaning}) and nothing else."


async def _let_model_say(form: OpenForm, offer: Offer, result: str, task: str, buttons: list[MessageButton]) -> None:
    turn = form.turn
    lines = ["The user is filling in a form.", today(turn), turn.render(form.node.prompt), progress(form), task]
    messages, tools = await conversation(turn, "\n".join(filter(None, lines))), []
    if result:
        # Values from a button or a command were refused too; the model hears of it in the same way.
        offered = turn.mask.slots(
            {name: value for name, value in offer.values.items() if not isinstance(value, Unsure)}
        )
        calls = offer.calls or [FunctionCall(OWN_CALL_ID, function_name("fill", form.node.id), quoted(offered))]
        messages, tools = messages + tool_exchange(calls, turn.mask.text(result)), [form_function(form)]
    await Output(turn).send(ModelCall(turn, ModelRequest(messages, tools, "none")).batches(), buttons)
