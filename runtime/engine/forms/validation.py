"""Decides on what a message offers: each value by itself, and then, once nothing is missing, the form as a whole."""

import dataclasses
from typing import Any, Literal, cast

from pydantic_core import to_jsonable_python

from runtime.bot.slots import FormField
from runtime.engine import events, slot_values
from runtime.engine.answers import Unreadable
from runtime.engine.forms.hooks import compute_required_fields, fetch_choices
from runtime.engine.forms.offer import Offer
from runtime.engine.forms.open_form import REJECTED_SLOT, OpenForm
from runtime.engine.ports import Rejection
from runtime.engine.slot_values import Crash
from runtime.engine.state import Answer


@dataclasses.dataclass(slots=True)
class Verdict:
    complete: bool = False
    accepted: list[str] = dataclasses.field(default_factory=list)
    refusals: dict[str, Rejection] = dataclasses.field(default_factory=dict)
    """By field, or for `__form__`."""


async def decide(form: OpenForm, offer: Offer) -> Verdict:
    state, verdict = form.state, Verdict()
    before, asked = dict(state.answers), state.asked
    withdrawn = [name for name in offer.withdrawn if (found := form.node.field(name)) and not form.is_required(found)]
    for name in withdrawn:
        state.answers.pop(name, None)
    form.drop_stale_answers()
    await _take(form, offer.values, verdict)
    settled = [*verdict.accepted, *withdrawn, *([asked] if offer.wish == "keep" and asked else [])]

    if state.phase == "confirming" and state.answers == before and not verdict.refusals and offer.wish == "keep":
        return _complete(form, state.result)
    if settled or offer.wish == "keep" or state.answers != before:
        _go_on(form, settled, changed=state.answers != before)
    _turn_back(form, offer, verdict)
    await compute_required_fields(form)
    form.mirror()
    if verdict.refusals or state.phase != "asking" or form.next_field():
        return verdict
    return await _decide_on_whole(form, verdict)


def _go_on(form: OpenForm, settled: list[str], *, changed: bool) -> None:
    state = form.state
    if changed or state.phase != "confirming":
        state.phase = "asking"
    # Someone who has heard why a correction was refused, and answers other things, stands by the earlier value.
    moved_on = set(settled).isdisjoint(state.reopened)
    state.reopened = [] if moved_on else [name for name in state.reopened if name not in settled]


def _turn_back(form: OpenForm, offer: Offer, verdict: Verdict) -> None:
    state = form.state
    for name in reversed([*verdict.refusals, *filter(None, [offer.reopen])]):
        state.reopened = [name, *(other for other in state.reopened if other != name)]
    if state.reopened and not form.is_refused:
        state.phase = "asking"
    elif offer.wish == "change" and not verdict.accepted and state.answers and not form.is_refused:
        state.phase = "choosing"


async def _take(form: OpenForm, offered: dict[str, Any], verdict: Verdict) -> None:
    """One at a time, since each answer can switch another field on or off, or change its choices."""
    state = form.state
    fresh = {name: value for name, value in offered.items() if value not in (None, "", [])}
    waiting = [field for field in form.node.fields if field.name in fresh or field.name in state.parked]
    while field := next((f for f in waiting if form.counts(f) and not form.awaits_other_answers(f)), None):
        waiting.remove(field)
        # A parked value, such as a prefill, is there to fall back on if the new one is refused.
        for source in (fresh, state.parked):
            if field.name in source and field.name not in verdict.accepted:
                try:
                    state.answers[field.name] = await _answer(form, field, source[field.name])
                    verdict.accepted.append(field.name)
                except Rejection as rejection:
                    verdict.refusals.setdefault(field.name, rejection)
        state.parked.pop(field.name, None)
        form.drop_stale_answers()
    for field in waiting:
        if field.name in fresh and form.awaits_other_answers(field) and not isinstance(fresh[field.name], Unreadable):
            state.parked[field.name] = fresh[field.name]
            form.turn.mask.covers_message |= field.name in form.turn.mask.names
        elif field.name not in state.prefills and not form.awaits_other_answers(field):
            state.parked.pop(field.name, None)


async def _answer(form: OpenForm, field: FormField, offered: object) -> Answer:
    await fetch_choices(form, field)
    turn, choices = form.turn, form.choices(field)
    if field.choices_from and not choices:
        raise Rejection(turn.phrases.no_choices)
    given = slot_values.typed(turn, field, offered, choices)
    if (earlier := form.state.answers.get(field.name)) and earlier.given == given:
        return earlier
    return Answer(
        type=field.type, given=given, value=await slot_values.accepted(turn, field, given, choices, form.slots)
    )


async def _decide_on_whole(form: OpenForm, verdict: Verdict) -> Verdict:
    turn, state = form.turn, form.state
    try:
        _check_limits_again(form)
        returned = await slot_values.validated(turn, "form_validator", form.node.validator, form.values, form.slots)
    except Rejection as rejection:
        return _reject(form, rejection, verdict)
    if not form.node.confirm:
        return _complete(form, cast(dict[str, object], returned))
    state.phase, state.result = "confirming", cast(dict[str, object], returned)
    return verdict


def _check_limits_again(form: OpenForm) -> None:
    """A limit that names another field may have moved since its own field was answered."""
    for field in form.node.fields:
        if (answer := form.state.answers.get(field.name)) and "{" in f"{field.min}{field.max}":
            try:
                slot_values.check_limits(form.turn, field, answer.given, form.slots)
            except Rejection as rejection:
                raise type(rejection)(rejection.message, field.name) from None


def _complete(form: OpenForm, values: dict[str, object]) -> Verdict:
    form.store(values)
    success = events.FormValidationSuccess(form_name=form.node.id, validated_slots=to_jsonable_python(values))
    form.turn.record(events.FormValidationSuccessEvent(payload=success))
    return Verdict(complete=True)


def _reject(form: OpenForm, rejection: Rejection, verdict: Verdict) -> Verdict:
    turn, state, blamed = form.turn, form.state, form.node.field(rejection.field)
    if rejection.field is not None and not blamed:
        message = f"FieldError names {rejection.field!r}, which is no field of this form."
        script = form.node.validator.script if form.node.validator else None
        turn.record_failure(events.Failure(cause="script", message=message, script=script))
        rejection = Crash(turn.phrases.could_not_check)
    kind: Literal["ValidationExecutionErrorStatus", "ValidationFailureStatus"]
    kind = "ValidationExecutionErrorStatus" if isinstance(rejection, Crash) else "ValidationFailureStatus"
    status = events.ValidationStatus(type=kind, message=rejection.message, value=to_jsonable_python(form.values))
    if blamed and form.counts(blamed):
        verdict.refusals, failed = {blamed.name: rejection}, {blamed.name: rejection.message}
        state.answers.pop(blamed.name, None)
        form.reopen(blamed.name)
    else:
        verdict.refusals = {REJECTED_SLOT: rejection}
        failed = dict.fromkeys(form.values, turn.phrases.form_refused) | {REJECTED_SLOT: rejection.message}
        state.phase = "failed" if isinstance(rejection, Crash) else "rejected"
    state.rejections += 1
    form.mirror()
    error = events.FormValidationError(form_name=form.node.id, validation_status=status, failed_slots=failed)
    turn.record(events.FormValidationErrorEvent(payload=error))
    return verdict
