"""The turn loop. A turn ends when a node waits or no flow is open; a failure on the way starts the error flow."""

import asyncio
import logging
import traceback
from collections.abc import Awaitable
from datetime import timedelta

from runtime.bot.language import COMMANDS
from runtime.engine import defaults, events, handover, reminders, stack
from runtime.engine.action_server import effects
from runtime.engine.action_server.tracker import extend_trail
from runtime.engine.commands import Command, parse_command
from runtime.engine.dispatch import asks_for_something_sensitive, dispatch, form_that_follows_mappings, hear
from runtime.engine.entities import find_entities
from runtime.engine.extraction import extract_slots
from runtime.engine.forms.offer import Offer
from runtime.engine.intents import intents_of
from runtime.engine.interventions import Intervention, SetSlot, StartAt
from runtime.engine.nodes import BEHAVIOURS
from runtime.engine.nodes.form import clear_requested_slot
from runtime.engine.nodes.step import Stop, Visit
from runtime.engine.ports import Impossible, StepFailed
from runtime.engine.state import Frame
from runtime.engine.turn import Turn
from runtime.translation import tr

log = logging.getLogger(__name__)

MAX_TURN_SECONDS = 600


class _Stopped(Exception):
    pass


async def run_turn(turn: Turn, intervention: Intervention | None = None) -> Turn:
    """Changes the turn's state in place. Whatever fails on the way, the turn can be stored afterwards.

    Only an intervention raises: Impossible.
    """
    stack.drop_what_no_longer_fits(turn)
    if not turn.state.handover:
        handover.clear_slot(turn)
    if turn.message.consent is not None:
        turn.record(events.ConsentEvent(payload=events.Text(text=turn.message.consent)))
    if turn.message.text is not None:
        turn.state.timeouts = 0
        turn.mask.covers_message = _holds_something_sensitive(turn)
        turn.record(events.UserMessageEvent(payload=events.Text(text=turn.message.text)))
        reminders.user_has_written(turn)
    turn.state.unprompted = turn.state.unprompted + 1 if intervention else 0
    try:
        await _or_recover(turn, _intervene(turn, intervention) if intervention else _answer(turn))
        if turn.escalates and not turn.state.handover:
            await _or_recover(turn, _escalate(turn))
        if not turn.state.handover:
            turn.escalates = False
            _forget_request(turn)
            if flow := turn.bot.settings.listen_flow:
                await _failure_of(turn, _run_inside(turn, flow))
            # Not as a handover ends, or neither the user nor the agent could get out of it.
            if turn.escalates and not any(event.type == "HandoverEvent" for event in turn.events):
                await _or_recover(turn, _escalate(turn))
    except _Stopped:
        _come_to_rest(turn)
    turn.finish(keep_buttons=intervention is not None and not turn.said)
    if turn.bot.settings.action_server:
        extend_trail(turn)
    return turn


async def _or_recover(turn: Turn, work: Awaitable[None]) -> None:
    if failure := await _failure_of(turn, work):
        said_before = len(turn.said)
        if await _failure_of(turn, _recover(turn, failure)) and len(turn.said) == said_before:
            turn.say(turn.phrases.apology)


async def _escalate(turn: Turn) -> None:
    turn.escalates = False
    if flow := turn.bot.settings.handover_flow:
        stack.start_flow(turn, flow)
        await _advance(turn, Offer())
    else:
        handover.begin(turn)


async def _intervene(turn: Turn, intervention: Intervention) -> None:
    if turn.state.handover or isinstance(intervention, SetSlot | StartAt):  # any other is refused, so nothing may run
        await _start_session_if_due(turn)  # or the next message would start one, and that may undo the intervention
    if intervention.apply(turn):
        await _advance(turn, Offer())
    await _follow_up(turn)


def _come_to_rest(turn: Turn) -> None:
    """After a stop, nothing more runs or is said. What waited for the user goes on waiting."""
    turn.record(events.AuthorEvent(payload=events.Intervention(did="stop", place=turn.place)))
    while turn.state.stack and not _waits_for_user(turn):
        stack.leave_errand(turn)
    _forget_request(turn)


def _waits_for_user(turn: Turn) -> bool:
    return any(frame.form or frame.waits_for in ("reply", "person") for frame in turn.state.stack[-1:])


def _command_in(turn: Turn) -> Command | None:
    return parse_command(turn.text, intents_of(turn.bot).by_name)


def _holds_something_sensitive(turn: Turn) -> bool:
    if not turn.mask.names:
        return False
    if command := _command_in(turn):
        names = (*turn.mask.names, *turn.bot.sensitive_entities)
        return any(name in turn.text for name in names) and command.name[0] != "_"
    return not turn.state.handover and asks_for_something_sensitive(turn)


async def _answer(turn: Turn) -> None:
    settings = turn.bot.settings
    await _start_session_if_due(turn)
    if turn.state.handover:
        command = _command_in(turn)
        return await _during_handover(turn, command.name.lower() if command else None)
    if turn.message.text is None:
        stack.start_flow(turn, settings.start_flow)
        await _advance(turn, Offer())
    else:
        turn.next_text = turn.text
    return await _follow_up(turn)


async def _follow_up(turn: Turn) -> None:
    """Handles the message, and then whatever the action server has asked for."""
    while not turn.state.handover:
        if action := turn.follow_up:
            turn.follow_up, top = None, turn.state.stack[-1:]
            await effects.follow_up(turn, action, None)
            if turn.state.stack[-1:] != top:
                await _advance(turn, Offer(opens_flow=True))
        elif turn.next_text is not None:
            turn.text, turn.next_text, turn.intent, turn.topic = turn.next_text, None, None, ""
            await _handle_text(turn)
        else:
            return


async def _handle_text(turn: Turn) -> None:
    command = _command_in(turn)
    turn.mentions = find_entities(turn, command)
    offer = await hear(turn, command)
    is_way_out = command and command.name.lower() in COMMANDS and turn.intent != "cancel"  # whatever is broken
    if not is_way_out and not await _run_inside(turn, turn.bot.settings.extract_slots_flow):
        form = form_that_follows_mappings(turn, offer)
        mapped = await extract_slots(turn, form)
        offer.mapped = mapped if form else None
    if flow := reminders.flow_over_form(turn):
        stack.start_flow(turn, flow)
    await _advance(turn, Offer(offer.values, opens_flow=True) if flow else await dispatch(turn, command, offer))


async def _during_handover(turn: Turn, command: str | None) -> None:
    """The message is for the person, so it answers nothing that the bot asks afterwards."""
    if command in COMMANDS:
        handover.end(turn, "left")
        if command == "restart":
            return await _answer(turn)
        turn.say(turn.phrases.cancelled)
    elif handover.is_overdue(turn):
        handover.time_out(turn)
    else:
        return None
    return await _advance(turn, Offer())


async def _start_session_if_due(turn: Turn) -> None:
    last, minutes = turn.state.last_active, turn.bot.settings.session.expires_after_minutes
    turn.state.last_active = turn.message.sent_at
    if turn.state.handover:
        return
    expired = last and minutes and (turn.message.sent_at - last) / timedelta(minutes=1) > minutes
    turn.opens_session = bool(expired or not last)
    turn.set_slots(turn.bot.initial_slots(but=turn.state.slots))
    if turn.opens_session and not await _run_inside(turn, turn.bot.settings.session_start_flow) and expired:
        defaults.start_session(turn)


async def _recover(turn: Turn, failure: events.Failure) -> None:
    turn.model = None
    if turn.state.handover:
        return
    if not (flow := turn.bot.settings.error_flow):
        turn.say(turn.phrases.gave_up if failure.cause == "gave_up" else turn.phrases.apology)
    stack.start_flow(turn, flow)
    await _advance(turn, Offer())


def _forget_request(turn: Turn) -> None:
    if not turn.state.form_frame:
        clear_requested_slot(turn)


async def _run_inside(turn: Turn, flow: str | None) -> bool:
    """Runs a flow that overrides a default to its end, and says whether there is one."""
    if flow:
        waiting = list(turn.state.stack)
        stack.push(turn, flow)
        await _advance(turn, Offer(), until=waiting)
    return bool(flow)


async def _advance(turn: Turn, offer: Offer, until: list[Frame] | None = None) -> None:
    frames = turn.state.stack
    while frames and not any(frames[-1] is waiting for waiting in until or ()):
        frame = frames[-1]
        turn.count("steps")
        turn.record(events.NodeEnteredEvent(payload=events.Place(flow=frame.flow, node=frame.node)))
        if frame.shadowed:
            turn.set_slots(frame.shadowed)
            frame.shadowed = {}
        node, visit = stack.node_of(turn.bot, frame), Visit(turn, frame, offer)
        step = await BEHAVIOURS[node.type](visit, node)
        if step is Stop.FOR_USER:
            return
        offer = Offer() if step is None else visit.offer
        if step is None:
            frames.pop()
        elif step is not Stop.ELSEWHERE:
            frame.node = step


async def _failure_of(turn: Turn, work: Awaitable[object]) -> events.Failure | None:
    try:
        async with asyncio.timeout(0 if turn.brake.pulled else MAX_TURN_SECONDS) as turn.brake.deadline:
            await work
    except Impossible:
        raise
    except StepFailed as error:
        failure = error.failure
    except TimeoutError:
        if turn.brake.pulled:
            raise _Stopped from None
        failure = events.Failure(
            cause="limit", message=tr("A turn takes at most {most} seconds.", most=MAX_TURN_SECONDS)
        )
    except Exception as error:
        log.error("%s: a turn failed\n%s", turn.bot.id, turn.mask.text(traceback.format_exc()))
        message = tr("Talkloom failed with {error!r}; see the server's log.", error=error)
        failure = events.Failure(cause="internal", message=message)
    else:
        return None
    finally:
        turn.brake.deadline = None
    turn.record_failure(failure)
    turn.renew_limits()
    # What waits for the user keeps its answers through a failure that the next message may not meet again.
    if not _waits_for_user(turn) or failure.cause in ("template", "internal"):
        stack.leave_errand(turn)
    return failure
