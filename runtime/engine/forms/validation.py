"""Decides on what a message offers: each value by itself, and then, once nothing is missing, the form as a whole."""

import dataclasses
from typing import Any, Literal, cast

from pydantic_core import to_jsonable_python

from runtime.bot.slots import FormField
from runtime.engine import events, slot_values
from runtime.engine.answers import Unreadable
from runtime.engine.forms import by_server
from runtime.engine.forms.hooks import compute_required_fields, fetch_choices
from runtime.engine.forms.offer import Offer, Unsure
from runtime.engine.forms.open_form import REJECTED_SLOT, OpenForm
from runtime.engine.ports import Rejection
from runtime.engine.slot_values import Crash, Misfit
from runtime.engine.state import Answer
from runtime.translation import tr


@dataclasses.dataclass(slots=True)
class Verdict:
    complete: bool = False
    accepted: list[str] = dataclasses.field(default_factory=list)
    refusals: dict[str, Rejection] = dataclasses.field(default_factory=dict)
    """By field, or for `__form__`."""
    declined: bool = False
    """The message is for another flow, or the fallback."""
    server_spoke: bool = False


async def decide(form: OpenForm, offer: Offer) -> Verdict:
    state, before, was_read_back = form.state, dict(form.state.answers), form.state.phase == "confirming"
    verdict = await _apply(form, offer)
    if verdict.declined or verdict.refusals or state.phase not in ("asking", "confirming") or form.next_field():
        return verdict
    if state.phase == "asking":
        return await _decide_on_whole(form, verdict)
    agrees = offer.wish == "keep" and state.answers == before and was_read_back
    return await _decide_on_whole(form, verdict, confirmed=True) if agrees else verdict


async def take_in_passing(form: OpenForm, values: dict[str, Any]) -> Verdict:
    """For values that come with a digression. The form asks on, or ends, when it resumes."""
    verdict = await _apply(form, Offer(values))
    form.state.asked = field.name if (field := form.next_field()) else None
    return verdict


async def _apply(form: OpenForm, offer: Offer) -> Verdict:
    state, before = form.state, dict(form.state.answers)
    try:
        return await _judged(form, offer, before)
    except BaseException:
        if form.node.validation_action:  # no unchecked value stays; what the slots held before is checked next time
            state.answers = before
            state.parked |= {} if state.asked else state.prefills
            form.mirror()
        raise


async def _judged(form: OpenForm, offer: Offer, before: dict[str, Answer]) -> Verdict:
    state, verdict, asked = form.state, Verdict(), form.state.asked
    if offer.is_reply:
        state.guesses.pop(asked or "", None)
    withdrawn = [name for name in offer.withdrawn if (found := form.node.field(name)) and not form.is_required(found)]
    for name in withdrawn:
        state.answers.pop(name, None)
    form.drop_stale_answers()
    await _take(form, offer.values, verdict)
    if form.node.required_fields_script or not form.node.validation_action:
        await compute_required_fields(form)
    if state.answers != before:
        state.result = {}
    settled = [*verdict.accepted, *withdrawn, *([asked] if offer.wish == "keep" and asked else [])]
    if settled or offer.wish == "keep" or state.answers != before:
        # Someone who has heard why a correction was refused, and answers other things, stands by the earlier value.
        moved_on = set(settled).isdisjoint(state.reopened)
        state.reopened = [] if moved_on else [name for name in state.reopened if name not in settled]
        state.phase = "confirming" if state.result else "asking"
    _turn_back(form, offer, verdict)
    if form.node.validation_action:
        messages = form.turn.counts["messages"]
        verdict.declined = not await by_server.judge(form, verdict.accepted, before, _only_mappings_read(offer))
        verdict.server_spoke = form.turn.counts["messages"] > messages
    elif form.node.follows_mappings and _only_mappings_read(offer) and asked:
        verdict.declined = not (verdict.accepted or verdict.refusals)
    form.mirror()
    return verdict


def _only_mappings_read(offer: Offer) -> bool:
    return offer.is_reply and not (offer.calls or offer.wish or offer.reopen)


def _turn_back(form: OpenForm, offer: Offer, verdict: Verdict) -> None:
    state = form.state
    guessed = [name for name in state.guesses if name in state.answers or name == state.asked]
    for name in reversed([*verdict.refusals, *guessed, *filter(None, [offer.reopen])]):
        state.reopened = [name, *(other for other in state.reopened if other != name)]
    if form.is_refused:
        return
    if state.reopened or any(form.missing_fields()):
        state.phase = "choosing" if offer.wish == "change" and state.answers and not state.reopened else "asking"
    elif offer.wish == "change" and not verdict.accepted:
        state.phase = "choosing"


async def _take(form: OpenForm, offered: dict[str, Any], verdict: Verdict) -> None:
    """One at a time, since each answer can switch another field on or off, or change its choices."""
    state, done = form.state, set[str]()
    for name in (name for name, value in offered.items() if isinstance(value, Unsure)):
        if name in form.turn.mask.names:  # it cannot be shown, so it is asked for
            form.turn.mask.covers_message = True
        else:
            state.guesses[name] = offered[name].value
    fresh = {name: v for name, v in offered.items() if v not in (None, "", []) and not isinstance(v, Unsure)}

    def waiting() -> list[FormField]:
        names = (fresh.keys() | state.parked.keys()) - done
        return [field for name, field in form.node.fields_by_name.items() if name in names] if names else []

    while field := next((f for f in waiting() if form.counts(f) and not form.awaits_other_answers(f)), None):
        done.add(field.name)
        # A parked value, such as a prefill, is there to fall back on if the new one is refused.
        for value in [source[field.name] for source in (fresh, state.parked) if field.name in source]:
            try:
                state.answers[field.name] = await _answer(form, field, value)
            except Rejection as rejection:
                verdict.refusals.setdefault(field.name, rejection)
            else:
                verdict.accepted.append(field.name)
                break
        for settled in (state.parked, state.guesses):
            settled.pop(field.name, None)
        form.drop_stale_answers()
    for field in waiting():
        _park_or_drop(form, field, fresh.get(field.name))


def _park_or_drop(form: OpenForm, field: FormField, value: object) -> None:
    if not form.awaits_other_answers(field):
        if field.name not in form.state.prefills:
            form.state.parked.pop(field.name, None)
    elif value is not None and not isinstance(value, Unreadable):
        form.state.parked[field.name] = value
        form.turn.mask.covers_message |= field.name in form.turn.mask.names


async def _answer(form: OpenForm, field: FormField, offered: object) -> Answer:
    await fetch_choices(form, field)
    turn, choices = form.turn, form.choices(field)
    if field.choices_from and not choices:
        raise Rejection(turn.phrases.no_choices)
    given = slot_values.typed(turn, field, offered, choices, form.expected(field))
    if (earlier := form.state.answers.get(field.name)) and earlier.given == given:
        return earlier
    return Answer(
        type=field.type, given=given, value=await slot_values.accepted(turn, field, given, choices, form.slots)
    )


async def _decide_on_whole(form: OpenForm, verdict: Verdict, *, confirmed: bool = False) -> Verdict:
    turn, state = form.turn, form.state
    try:
        _check_limits_again(form)
        if not confirmed:
            returned = await slot_values.validated(turn, "form_validator", form.node.validator, form.values, form.slots)
            state.result = cast(dict[str, object], returned)
    except Rejection as rejection:
        state.phase, state.result = "asking", {}
        return _reject(form, rejection, verdict)
    if confirmed or not form.node.confirm:
        return complete(form, state.result)
    state.phase = "confirming"
    return verdict


def _check_limits_again(form: OpenForm) -> None:
    """A limit may have moved since its field was answered: it names another field, or the bot has changed."""
    slots = form.slots
    for field in form.node.fields:
        if answer := form.state.answers.get(field.name):
            try:
                slot_values.check_limits(form.turn, field, answer.given, slots)
            except Rejection as rejection:
                raise Misfit(rejection.message, field.name) from None


def complete(form: OpenForm, values: dict[str, object]) -> Verdict:
    form.store(values)
    success = events.FormValidationSuccess(form_name=form.node.id, validated_slots=to_jsonable_python(values))
    form.turn.record(events.FormValidationSuccessEvent(payload=success))
    return Verdict(complete=True)


def _reject(form: OpenForm, rejection: Rejection, verdict: Verdict) -> Verdict:
    turn, state, blamed = form.turn, form.state, form.node.field(rejection.field)
    if rejection.field is not None and not blamed:
        message = tr("FieldError names {name!r}, which is no field of this form.", name=rejection.field)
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
