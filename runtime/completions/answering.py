"""Takes the turn for a request, and notes how the next one can find it."""

import asyncio
from collections.abc import Iterable

from runtime.completions import exchanges
from runtime.completions.exchanges import Placed, Request, address_of
from runtime.completions.histories import line_of
from runtime.completions.schemas import Usage
from runtime.completions.wording import Writer
from runtime.conversations import tally
from runtime.conversations.news import unasked
from runtime.conversations.store import Outcome
from runtime.conversations.turns import Message, start_turn
from runtime.engine import events

_running: set[asyncio.Task[Usage]] = set()


def start(request: Request, text: str, placed: Placed, writer: Writer) -> asyncio.Task[Usage]:
    """A task of its own, so that the exchange is noted even if its client goes away."""
    task = asyncio.create_task(_answer(request, text, placed, writer))
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


async def _answer(request: Request, text: str, placed: Placed, writer: Writer) -> Usage:
    exchange, unheard = placed
    # If it is being repeated, its own turn is among those, and what came later belongs to the answer after it.
    own = next((n for n, turn in enumerate(unheard) if turn.message_id == exchange.message_id), len(unheard))
    earlier, later = unheard[:own], [] if exchange.is_continued else unheard[own + 1 :]
    address = address_of(exchange)
    turn = start_turn(address, Message(text, exchange.message_id, channel="openai"), writer)
    tally.follow(turn, address)
    if exchange.is_lost:  # the turn has yet to begin
        writer.paragraph(writer.remarks.lost)
    _pass_on(earlier, writer)
    outcome = await turn
    _pass_on(later, writer)
    is_waiting = bool((later[-1] if later else outcome).state.handover)
    if is_waiting and not any(message.human for message in unasked([*earlier, *later])):
        writer.paragraph(writer.remarks.with_the_team)
    if not writer.text.strip():
        writer.paragraph(writer.remarks.noted)

    heard = earlier[-1].number if earlier else exchange.heard_before
    # A turn that has slipped in before this one goes out with the next answer.
    exchange.heard = max(turn.number for turn in (outcome, *later)) if outcome.number == heard + 1 else heard
    exchange.turn, exchange.is_only_words = outcome.number, _is_only_words(outcome)
    exchange.state = request.sender.digest(outcome.state.model_dump_json(exclude={"last_active", "salt", "trail"}))
    lines = [*request.lines, line_of("assistant", writer.text)]
    exchange.trail = request.sender.trail(lines, is_whole=exchange.is_whole)
    await exchanges.settle(exchange)
    return _usage(outcome)


def _pass_on(turns: Iterable[Outcome], writer: Writer) -> None:
    for message in unasked(turns):
        writer.message(message)


def _is_only_words(outcome: Outcome) -> bool:
    return any(isinstance(event, events.ModelCallEvent) for event in outcome.events) and not any(
        map(_may_have_lasting_effect, outcome.events)
    )


def _may_have_lasting_effect(event: events.Event) -> bool:
    match event.payload:
        case events.ScriptRun(kind=kind):
            return kind not in ("default", "stream", "advanced_stream", "agent")
        case events.Failure(cause=cause):
            return cause != "model"
    return isinstance(event, events.HttpCallEvent | events.FormValidationSuccessEvent | events.HandoverEvent)


def _usage(outcome: Outcome) -> Usage:
    calls = [event.payload for event in outcome.events if isinstance(event, events.ModelCallEvent)]
    prompt = sum(call.prompt_tokens or 0 for call in calls)
    completion = sum(call.completion_tokens or 0 for call in calls)
    return Usage(prompt_tokens=prompt, completion_tokens=completion, total_tokens=prompt + completion)
