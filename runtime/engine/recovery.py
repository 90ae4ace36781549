"""What becomes of a turn whose work fails, runs out of time, or is stopped."""

import asyncio
import logging
import traceback
from collections.abc import Awaitable

from runtime.engine import events, stack
from runtime.engine.forms.open_form import forget_request
from runtime.engine.limits import MAX_TURN_SECONDS
from runtime.engine.ports import Impossible, StepFailed
from runtime.engine.steps import run_flow
from runtime.engine.turn import Turn
from runtime.translation import tr

log = logging.getLogger(__name__)


class Stopped(Exception):
    """The brake has been pulled."""


async def or_recover(turn: Turn, work: Awaitable[None]) -> None:
    if failure := await failure_of(turn, work):
        said_before = len(turn.said)
        if await failure_of(turn, _recover(turn, failure)) and len(turn.said) == said_before:
            turn.say(turn.phrases.apology)


async def failure_of(turn: Turn, work: Awaitable[None]) -> events.Failure | None:
    """Records it, and leaves the flow that cannot go on. Raises Stopped and Impossible."""
    try:
        async with asyncio.timeout(0 if turn.brake.pulled else MAX_TURN_SECONDS) as turn.brake.deadline:
            await work
    except Impossible:
        raise
    except StepFailed as error:
        failure = error.failure
    except TimeoutError:
        if turn.brake.pulled:
            raise Stopped from None
        message = tr("A turn takes at most {most} seconds.", most=MAX_TURN_SECONDS)
        failure = events.Failure(cause="limit", message=message)
    except Exception as error:
        log.error("%s: a turn failed\n%s", turn.bot.id, turn.mask.text(traceback.format_exc()))
        message = tr("Talkloom failed with {error!r}; see the server's log.", error=error)
        failure = events.Failure(cause="internal", message=message)
    else:
        return None
    finally:
        turn.brake.deadline = None
    turn.record_failure(failure)
    turn.counts.renew_limits()
    # What waits for the user keeps its answers through a failure that the next message may not meet again.
    if not _waits_for_user(turn) or failure.cause in ("template", "internal"):
        stack.leave_errand(turn)
    return failure


async def _recover(turn: Turn, failure: events.Failure) -> None:
    turn.model = None
    if turn.state.handover:
        return
    if not (flow := turn.bot.settings.error_flow):
        turn.say(turn.phrases.gave_up if failure.cause == "gave_up" else turn.phrases.apology)
    await run_flow(turn, flow)


def come_to_rest(turn: Turn) -> None:
    """After a stop, nothing more runs or is said. What waited for the user goes on waiting."""
    turn.record(events.AuthorEvent(payload=events.Intervention(did="stop", place=turn.place)))
    while turn.state.stack and not _waits_for_user(turn):
        stack.leave_errand(turn)
    forget_request(turn)


def _waits_for_user(turn: Turn) -> bool:
    return any(frame.form or frame.waits_for in ("reply", "person") for frame in turn.state.stack[-1:])
