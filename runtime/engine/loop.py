"""The turn loop. A turn ends when a form waits or no flow is open; a failure on the way starts the error flow."""

import asyncio
import logging
from collections.abc import Awaitable

from runtime.bot.model import Bot
from runtime.bot.nodes import FormNode
from runtime.engine import events
from runtime.engine.dispatch import dispatch, start_flow
from runtime.engine.forms.understanding import Offer
from runtime.engine.nodes import run_node
from runtime.engine.nodes.step import Wait
from runtime.engine.ports import Services, StepFailed
from runtime.engine.state import Frame, State
from runtime.engine.turn import Incoming, Turn

log = logging.getLogger(__name__)

MAX_TURN_SECONDS = 600


async def run_turn(bot: Bot, state: State, message: Incoming, services: Services) -> Turn:
    """Changes `state` in place. Whatever fails on the way, it returns a turn that can be stored."""
    turn = Turn(bot, state, message, services)
    state.stack = [frame for frame in state.stack if _waits_in_a_form(bot, frame)]
    if message.text is not None:
        turn.record(events.UserMessageEvent(payload=events.Text(text=message.text)))
    if await _fails(turn, _answer(turn)) and await _fails(turn, _recover(turn)):
        turn.say(turn.phrases.apology)
    return turn


def _waits_in_a_form(bot: Bot, frame: Frame) -> bool:
    """After an edit of the draft or a rollback, the place where a conversation waited may be gone."""
    return frame.flow in bot.flows and isinstance(bot.flows[frame.flow].by_id.get(frame.node), FormNode)


async def _answer(turn: Turn) -> None:
    await _advance(turn, await dispatch(turn))


async def _recover(turn: Turn) -> None:
    turn.model = None
    if not turn.bot.settings.error_flow:
        turn.say(turn.phrases.apology)
    await _advance(turn, start_flow(turn, turn.bot.settings.error_flow))


async def _advance(turn: Turn, offer: Offer) -> None:
    stack = turn.state.stack
    while stack:
        frame = stack[-1]
        turn.count("steps")
        turn.record(events.NodeEnteredEvent(payload=events.Place(flow=frame.flow, node=frame.node)))
        step = await run_node(turn, turn.bot.flows[frame.flow].by_id[frame.node], frame, offer)
        if step is Wait.FOR_USER:
            return
        if step is None:
            stack.pop()
            offer = Offer()
        else:
            frame.node, offer = step, Offer(offer.values)


async def _fails(turn: Turn, work: Awaitable[None]) -> bool:
    try:
        async with asyncio.timeout(MAX_TURN_SECONDS):
            await work
    except StepFailed as error:
        failure = error.failure
    except TimeoutError:
        failure = events.Failure(cause="limit", message=f"A turn takes at most {MAX_TURN_SECONDS} seconds.")
    except Exception as error:
        log.exception("%s: a turn failed", turn.bot.id)
        failure = events.Failure(cause="internal", message=f"Talkloom failed with {error!r}; see the server's log.")
    else:
        return False
    turn.record_failure(failure)
    turn.renew_limits()
    # A form keeps its answers through a failure that the next message may not meet again.
    stack = turn.state.stack
    if stack and (stack[-1].form is None or failure.cause in ("template", "internal")):
        stack.pop()
    return True
