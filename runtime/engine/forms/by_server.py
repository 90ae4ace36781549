"""Lets the action server judge a form's answers, and ask its questions."""

from dataclasses import replace

from runtime.engine.action_server import effects
from runtime.engine.action_server.calling import Answer as ServerAnswer
from runtime.engine.action_server.calling import call
from runtime.engine.forms.open_form import REQUESTED_SLOT, OpenForm
from runtime.engine.state import Answer


async def judge(form: OpenForm, accepted: list[str], before: dict[str, Answer], is_reply: bool) -> bool:
    """Says whether the message was for the form. If not, the server's answer counts for nothing."""
    turn, state = form.turn, form.state
    candidates = {name: state.answers[name].value for name in accepted if name in state.answers}
    answer = await call(turn, form.node.validation_action or "", form.slots, candidates)
    is_awaited = is_reply and state.asked is not None
    if answer.rejects and not answer.slots:  # it has checked nothing
        state.answers = dict(before)
    if is_awaited and not (candidates or answer.slots.keys() - {REQUESTED_SLOT}):
        return False
    state.required, state.reopened = state.required if form.node.required_fields_script else None, []
    take(form, answer)
    return not (is_awaited and answer.rejects and form.next_field())


async def ask(form: OpenForm, action: str) -> None:
    take(form, await call(form.turn, action, form.slots))


def take(form: OpenForm, answer: ServerAnswer) -> None:
    turn, state, slots = form.turn, form.state, dict(answer.slots)
    effects.say_all(turn, answer.messages, form.slots)
    chooses, requested = REQUESTED_SLOT in slots, slots.pop(REQUESTED_SLOT, None)
    if isinstance(requested, str):
        form.add_field(requested)
    own = {name: slots.pop(name) for name in list(slots) if form.node.field(name)}
    wipes = answer.wipes and ("rewind" if answer.wipes == "rewind" else "reset_slots")
    effects.apply(turn, replace(answer, messages=[], slots=slots, wipes=wipes), None)
    for field in (field for field in form.node.fields if field.name in own):
        state.answers.pop(field.name, None)
        if (value := own[field.name]) is not None:
            turn.mask.learn_from({field.name: value})
            state.answers[field.name] = Answer(type=field.type, given=value, value=value)
    if answer.ends_form or (chooses and not isinstance(requested, str)):
        state.required, state.reopened = [], []
    elif isinstance(requested, str):
        state.required, state.reopened = [requested], [requested]
    action = "action_restart" if answer.wipes == "restart" else answer.follow_up
    turn.pending.action = None if action == form.node.id else action
