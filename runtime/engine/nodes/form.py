"""The form node, and the node that goes back to a form."""

from dataclasses import replace

from runtime.bot.nodes import FormNode, ReaskNode
from runtime.bot.slots import FormField
from runtime.engine import defaults, events, stack
from runtime.engine.extraction import extract_slots
from runtime.engine.forms.hooks import fetch_choices
from runtime.engine.forms.offer import Offer
from runtime.engine.forms.open_form import REQUESTED_SLOT, OpenForm, clear_requested_slot
from runtime.engine.forms.replies import answer_aside, ask_next, say_refusals
from runtime.engine.forms.understanding import mapped_values
from runtime.engine.forms.validation import Verdict, complete, decide
from runtime.engine.intents import intents_of
from runtime.engine.nodes.step import Step, Visit
from runtime.engine.ports import Declined, StepFailed
from runtime.engine.routing import by_similarity
from runtime.engine.stack import Stop
from runtime.engine.state import FormState
from runtime.translation import tr


async def fill_in(visit: Visit, node: FormNode) -> Step:
    """Begins, answers or resumes the form; the offer is empty when the message was about something else."""
    turn, frame = visit.turn, visit.frame
    begins = frame.form is None
    form = OpenForm(turn, node, frame.form) if frame.form else _begin(visit, node)
    asked, answers = form.asked, dict(form.state.answers)
    if (
        turn.server_has_failed
        and not begins
        and (node.validation_action or (asked and form.setting(asked, "ask_action")))
    ):
        return await _repeat_question(form)
    try:
        offer = await _own_offer(visit, form, begins)
        verdict = await decide(form, offer)
    except Declined:
        form.state.answers, form.state.parked = answers, {}
        verdict = Verdict(declined=True)
    if verdict.declined:
        return await _decline(visit, node)
    if verdict.complete:
        return await _finish(visit, form, offer, asked)
    if (
        turn.escalates or turn.state.handover or turn.pending.action == "action_restart"
    ):  # no answer would reach the form
        say_refusals(form, verdict)
        return Stop.FOR_USER
    if _has_failed_too_often(form, offer, verdict):
        return _give_up(visit, form, verdict, node.field(next(iter(verdict.refusals), form.state.asked)))
    if not verdict.refusals:
        await answer_aside(form, offer, asked)
    return await _ask(visit, form, offer, verdict)


async def _repeat_question(form: OpenForm) -> Step:
    if form.asked and not form.setting(form.asked, "ask_action"):
        await ask_next(form, form.asked, Offer(), Verdict())
    return Stop.FOR_USER


def _begin(visit: Visit, node: FormNode) -> OpenForm:
    if node.closes_other_forms:
        defaults.close_forms(visit.turn)
        clear_requested_slot(visit.turn)
    form = OpenForm.begin(visit.turn, node)
    visit.frame.form = form.state
    visit.turn.record(events.FormEvent(payload=events.FormStep(did="began")))
    return form


async def _ask(visit: Visit, form: OpenForm, offer: Offer, verdict: Verdict) -> Step:
    field = await _next_question(form)
    if field and field.choices_from and not form.choices(field):
        return _give_up(visit, form, verdict, field)
    try:
        await ask_next(form, field, offer, verdict)
    finally:
        form.state.asked = field.name if field else None
    if field and form.setting(field, "ask_action"):
        form.mirror()
        if form.state.required == []:  # the action has ended the form
            complete(form, form.values)
            return await _finish(visit, form, Offer(), None)
    return Stop.FOR_USER


async def _own_offer(visit: Visit, form: OpenForm, begins: bool) -> Offer:
    """Takes this form's values. Those for other forms wait, and each is used once."""
    offer, kept = visit.offer, visit.put_values_aside()
    values = {field.name: kept.pop(field.name) for field in form.node.fields if field.name in kept}
    values |= {name: value for name, value in offer.values.items() if form.node.field(name)}
    visit.offer = Offer()
    if begins and form.node.follows_mappings and visit.turn.message.text is not None:
        values = await extract_slots(visit.turn, form, form_begins=True) | (values if form.uses_model else {})
    elif begins and offer.opens_flow:
        values = await mapped_values(form, form_begins=True) | values
    return replace(offer, values=values)


async def _next_question(form: OpenForm) -> FormField | None:
    if field := form.next_field():
        try:
            await fetch_choices(form, field)
        except StepFailed:
            form.state.asked = field.name  # so that the next message tries again, and answers no other field
            raise
        if field.choices_from and not form.choices(field):
            form.turn.say(form.turn.phrases.no_choices)
            if _find_way_around(form, field, field.choices_from.depends_on):
                return await _next_question(form)
    form.turn.set_slots({REQUESTED_SLOT: field and field.name})
    return field


def _find_way_around(form: OpenForm, without_choices: FormField, depends_on: list[str]) -> bool:
    """The user changes the answer that the choices depend on or, if the field is optional, any other."""
    state = form.state
    state.reopened = [name for name in state.reopened if name != without_choices.name]
    if not form.is_required(without_choices):
        state.phase = state.phase if form.is_refused or form.next_field() else "choosing"
        return True
    if cause := next((name for name in reversed(depends_on) if name in state.answers), None):
        del state.answers[cause]
        form.reopen(cause)
        form.mirror()
    return cause is not None


async def _finish(visit: Visit, form: OpenForm, offer: Offer, asked: FormField | None) -> Step:
    turn, frame = visit.turn, visit.frame
    try:
        await answer_aside(form, offer, asked)
    except StepFailed as error:
        turn.record_failure(error.failure)  # the form is done, so what it was for must still happen
    frame.form = None
    if any(isinstance(node, ReaskNode) and node.form == form.node.id for node in turn.bot.flows[frame.flow].nodes):
        frame.finished[form.node.id] = form.state
    clear_requested_slot(turn)
    return form.node.next


def _has_failed_too_often(form: OpenForm, offer: Offer, verdict: Verdict) -> bool:
    state = form.state
    has_wish = offer.wish and (offer.wish != "keep" or form.next_field() is not form.asked)
    nothing_understood = not (has_wish or offer.reopen or offer.withdrawn)
    if verdict.accepted:
        state.failures_in_a_row = 0
    elif offer.is_reply and (verdict.refusals or nothing_understood):
        state.failures_in_a_row += 1
    rejections = state.rejections if verdict.refusals else 0
    return 0 < form.node.max_attempts <= max(state.failures_in_a_row, rejections)


def _give_up(visit: Visit, form: OpenForm, verdict: Verdict, at: FormField | None) -> Step:
    say_refusals(form, verdict)
    visit.turn.record(events.FormEvent(payload=events.FormStep(did="gave_up", field=at.name if at else None)))
    form.store(form.values)
    visit.frame.form = None
    clear_requested_slot(visit.turn)
    if form.node.on_give_up is None:
        raise StepFailed("gave_up", tr("The form gave up, and has no `on_give_up` edge."))
    return form.node.on_give_up


async def _decline(visit: Visit, node: FormNode) -> Step:
    """The message goes to the flow that it asks for, or else to the fallback. Then the form asks again."""
    turn, intents = visit.turn, intents_of(visit.turn.bot)
    visit.offer = Offer()
    if turn.intent is None and not node.follows_mappings:
        await by_similarity(turn, intents.available(turn))
    flow = intents.flow_for(turn, turn.intent)
    if not flow or (flow == visit.frame.flow and not node.follows_mappings):
        turn.unclaimed()
        flow = turn.bot.settings.fallback_flow
    stack.start_flow(turn, flow)
    return Stop.ELSEWHERE


async def reask(visit: Visit, node: ReaskNode) -> Step:
    turn, frame = visit.turn, visit.frame
    form_node = turn.bot.flows[frame.flow].by_id[node.form]
    assert isinstance(form_node, FormNode)
    if earlier := frame.finished.pop(node.form, None):
        frame.form = FormState(answers=earlier.answers, choices=earlier.choices, prefills=earlier.prefills)
        frame.form.answers.pop(node.field, None)
        OpenForm(turn, form_node, frame.form).reopen(node.field)
    return node.form
