"""Decides on offered values: type, then field validator, then, once nothing is missing, the form validator."""

from dataclasses import dataclass, field
from typing import Any, Literal, cast

from pydantic_core import to_jsonable_python

from runtime.bot.nodes import FormField
from runtime.bot.parts import ScriptSwitch
from runtime.engine import events
from runtime.engine.answers import Unreadable, read_value
from runtime.engine.forms.open_form import REJECTED_SLOT, OpenForm
from runtime.engine.forms.understanding import Offer
from runtime.engine.ports import Rejection, StepFailed
from runtime.engine.script_calls import call_script
from runtime.engine.state import Answer
from runtime.sdk.kinds import ScriptKind


@dataclass(slots=True)
class Verdict:
    complete: bool = False
    refusals: dict[str, str] = field(default_factory=dict)
    """The message for each refused field, or for `__form__`."""
    crashed: bool = False


class _Crash(Rejection):
    """A validator has failed. The user hears of it as of a rejection, without the details."""


async def decide(form: OpenForm, offer: Offer) -> Verdict:
    state = form.state
    for name in offer.withdrawn:
        if (withdrawn := form.node.field(name)) and not withdrawn.required:
            state.answers.pop(name, None)
    form.drop_stale_answers()
    accepted, refusals = await _take(form, offer.values)
    form.drop_stale_answers()
    if accepted or (offer.go_on and not refusals):
        state.rejected, state.reopened = False, None
    if reopened := next(iter(refusals), offer.reopen):
        state.reopened = reopened
    form.mirror()
    if refusals or state.rejected or form.next_field():
        return Verdict(refusals=refusals)
    return await _decide_on_whole(form)


async def _take(form: OpenForm, offered: dict[str, Any]) -> tuple[bool, dict[str, str]]:
    state, accepted, refusals = form.state, False, {}
    # Models fill in null or "" for what they do not know.
    values = state.prefills | {name: value for name, value in offered.items() if value not in (None, "", [])}
    waiting = [field for field in form.node.fields if field.name in values]
    # One at a time, since each answer can switch another field on or off.
    while field := next(filter(form.counts, waiting), None):
        waiting.remove(field)
        state.prefills.pop(field.name, None)
        try:
            state.answers[field.name] = await _answer(form, field, values[field.name])
            accepted = True
        except Rejection as rejection:
            refusals[field.name] = rejection.message
    return accepted, refusals


async def _answer(form: OpenForm, field: FormField, offered: object) -> Answer:
    try:
        if isinstance(offered, Unreadable):
            raise offered
        given = read_value(offered, form.expected(field))
    except Unreadable as unreadable:
        phrases = form.turn.phrases
        hint = phrases.expected["choice" if field.choices and field.type == "list" else field.type]
        hint = hint.format(choices=", ".join(field.choices))
        raise Rejection(f"{phrases.ambiguous} {hint}" if unreadable.ambiguous else hint) from None
    if (earlier := form.state.answers.get(field.name)) and earlier.given == given:
        return earlier
    return Answer(type=field.type, given=given, value=await _validated(form, "field_validator", field.validator, given))


async def _validated(form: OpenForm, kind: ScriptKind, validator: ScriptSwitch | None, value: object) -> object:
    if not (validator and validator.active):
        return value
    turn = form.turn
    try:
        return await call_script(turn, kind, validator.script, value, slots=form.slots)
    except Rejection as rejection:
        if kind == "form_validator" and rejection.field is not None and not form.node.field(rejection.field):
            message = f"FieldError names {rejection.field!r}, which is no field of this form."
            failure = events.Failure(cause="script", message=message, script=validator.script)
        else:
            raise Rejection(rejection.message.strip() or turn.phrases.refused, rejection.field) from None
    except StepFailed as error:
        failure = error.failure
    turn.record_failure(failure)
    raise _Crash(turn.phrases.could_not_check)


async def _decide_on_whole(form: OpenForm) -> Verdict:
    try:
        values = cast(dict[str, object], await _validated(form, "form_validator", form.node.validator, form.values))
    except Rejection as rejection:
        return _reject(form, rejection)
    form.store(values)
    success = events.FormValidationSuccess(form_name=form.node.id, validated_slots=to_jsonable_python(values))
    form.turn.record(events.FormValidationSuccessEvent(payload=success))
    return Verdict(complete=True)


def _reject(form: OpenForm, rejection: Rejection) -> Verdict:
    turn, state, crashed = form.turn, form.state, isinstance(rejection, _Crash)
    kind: Literal["ValidationExecutionErrorStatus", "ValidationFailureStatus"]
    kind = "ValidationExecutionErrorStatus" if crashed else "ValidationFailureStatus"
    status = events.ValidationStatus(type=kind, message=rejection.message, value=to_jsonable_python(form.values))
    if (blamed := form.node.field(rejection.field)) and form.counts(blamed):
        refusals = failed = {blamed.name: rejection.message}
        state.answers.pop(blamed.name, None)
        state.reopened = blamed.name
    else:
        refusals = {REJECTED_SLOT: rejection.message}
        failed = dict.fromkeys(form.values, turn.phrases.form_refused) | refusals
        state.rejected = True
    state.failed_attempts += 1
    form.mirror()
    error = events.FormValidationError(form_name=form.node.id, validation_status=status, failed_slots=failed)
    turn.record(events.FormValidationErrorEvent(payload=error))
    return Verdict(refusals=refusals, crashed=crashed)
