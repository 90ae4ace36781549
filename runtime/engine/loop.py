"""The course of a turn, from its message or intervention to its end."""

from datetime import timedelta

from runtime.engine import defaults, events, handover, reminders, stack
from runtime.engine.action_server import effects
from runtime.engine.action_server.tracker import extend_trail
from runtime.engine.dispatch import dispatch
from runtime.engine.entities import find_entities
from runtime.engine.extraction import extract_slots
from runtime.engine.forms.offer import Offer
from runtime.engine.forms.open_form import forget_request
from runtime.engine.hearing import command_in, hear, holds_something_sensitive
from runtime.engine.interventions import Intervention, SetSlot, StartAt
from runtime.engine.recovery import Stopped, come_to_rest, failure_of, or_recover
from runtime.engine.steps import advance, run_aside, run_flow
from runtime.engine.turn import Turn
from runtime.engine.waiting import form_that_follows_mappings


async def run_turn(turn: Turn, intervention: Intervention | None = None) -> Turn:
    """Changes the turn's state in place. Whatever fails on the way, the turn can be stored afterwards.

    Only an intervention raises: Impossible.
    """
    _open(turn)
    turn.state.unprompted = turn.state.unprompted + 1 if intervention else 0
    try:
        await or_recover(turn, _intervene(turn, intervention) if intervention else _answer(turn))
        await _close(turn)
    except Stopped:
        come_to_rest(turn)
    turn.finish(keep_buttons=intervention is not None and not turn.said)
    if turn.bot.settings.action_server:
        extend_trail(turn)
    return turn


def _open(turn: Turn) -> None:
    stack.drop_what_no_longer_fits(turn)
    if not turn.state.handover:
        handover.clear_slot(turn)
    if turn.message.consent is not None:
        turn.record(events.ConsentEvent(payload=events.Text(text=turn.message.consent)))
    if turn.message.text is not None:
        turn.state.timeouts = 0
        turn.mask.covers_message = holds_something_sensitive(turn)
        turn.record(events.UserMessageEvent(payload=events.Text(text=turn.message.text)))
        reminders.user_has_written(turn)


async def _close(turn: Turn) -> None:
    if turn.escalates and not turn.state.handover:
        await or_recover(turn, _escalate(turn))
    if turn.state.handover:
        return
    forget_request(turn)
    if flow := turn.bot.settings.listen_flow:
        turn.escalates = False
        await failure_of(turn, run_aside(turn, flow))
        # Not as a handover ends, or neither the user nor the agent could get out of it.
        if turn.escalates and not any(event.type == "HandoverEvent" for event in turn.events):
            await or_recover(turn, _escalate(turn))


async def _escalate(turn: Turn) -> None:
    turn.escalates = False
    if flow := turn.bot.settings.handover_flow:
        await run_flow(turn, flow)
    else:
        handover.begin(turn)


async def _intervene(turn: Turn, intervention: Intervention) -> None:
    if turn.state.handover or isinstance(intervention, SetSlot | StartAt):  # any other is refused, so nothing may run
        await _start_session_if_due(turn)  # or the next message would start one, and that may undo the intervention
    if intervention.apply(turn):
        await advance(turn)
    await _work_off(turn)


async def _answer(turn: Turn) -> None:
    await _start_session_if_due(turn)
    if turn.state.handover:
        return await _during_handover(turn)
    if turn.message.text is None:
        await run_flow(turn, turn.bot.settings.start_flow)
    else:
        turn.pending.text = turn.text
    return await _work_off(turn)


async def _work_off(turn: Turn) -> None:
    """Each thing that is pending may bring up another."""
    pending = turn.pending
    while not turn.state.handover:
        if action := pending.action:
            pending.action, top = None, turn.state.stack[-1:]
            await effects.follow_up(turn, action, None)
            if turn.state.stack[-1:] != top:
                await advance(turn, Offer(opens_flow=True))
        elif pending.text is not None:
            turn.text, pending.text, turn.intent, turn.topic = pending.text, None, None, ""
            await _handle_text(turn)
        else:
            return


async def _handle_text(turn: Turn) -> None:
    command = command_in(turn)
    turn.mentions = find_entities(turn, command)
    offer = await hear(turn, command)
    if not (command and command.built_in and turn.intent != "cancel"):  # that is a way out, whatever is broken
        await _fill_slots(turn, offer)
    if flow := reminders.flow_over_form(turn):
        await run_flow(turn, flow, Offer(offer.values, opens_flow=True))
    else:
        await advance(turn, await dispatch(turn, command, offer))


async def _fill_slots(turn: Turn, offer: Offer) -> None:
    if flow := turn.bot.settings.extract_slots_flow:
        await run_aside(turn, flow)
    elif form := form_that_follows_mappings(turn, offer):
        offer.mapped = await extract_slots(turn, form)
    else:
        await extract_slots(turn)


async def _during_handover(turn: Turn) -> None:
    """The message is for the person, so it answers nothing that the bot asks afterwards."""
    if (command := command_in(turn)) and command.built_in:
        handover.end(turn, "left")
        if command.built_in == "restart":
            return await _answer(turn)
        turn.say(turn.phrases.cancelled)
    elif handover.is_overdue(turn):
        handover.time_out(turn)
    else:
        return None
    return await advance(turn)


async def _start_session_if_due(turn: Turn) -> None:
    settings, last = turn.bot.settings, turn.state.last_active
    turn.state.last_active = turn.message.sent_at
    if turn.state.handover:
        return
    minutes = settings.session.expires_after_minutes
    expired = last and minutes and (turn.message.sent_at - last) / timedelta(minutes=1) > minutes
    turn.opens_session = bool(expired or not last)
    turn.set_slots(turn.bot.initial_slots(but=turn.state.slots))
    if turn.opens_session and settings.session_start_flow:
        await run_aside(turn, settings.session_start_flow)
    elif expired:
        defaults.start_session(turn)
