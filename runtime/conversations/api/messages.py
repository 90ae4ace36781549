"""Answers a posted message, whole or as server-sent events, apart from any web framework."""

import asyncio
import logging
from collections.abc import AsyncIterator
from typing import NamedTuple

from pydantic_core import to_json

from runtime.conversations import tally
from runtime.conversations.api.schemas import MAX_NAME_CHARACTERS, NewMessage, NextReminder, OpenHandover
from runtime.conversations.outbox import Outbox
from runtime.conversations.store import Address, Outcome
from runtime.conversations.turns import Message, NotDeployed, OtherUser, Stopping, start_turn
from runtime.engine.events import BotMessageEvent, Event, MessageAbortedEvent
from runtime.engine.masking import shown_slots
from runtime.engine.ports import Json, Listener

log = logging.getLogger(__name__)

JSON = {"Content-Type": "application/json"}
EVENT_STREAM = {"Content-Type": "text/event-stream", "Cache-Control": "no-store", "X-Accel-Buffering": "no"}
NOT_STORED = "The turn could not be stored. Send the message again."


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes
    more: AsyncIterator[bytes] | None = None


def refusal(status: int, detail: str) -> Reply:
    return Reply(status, JSON, to_json({"detail": detail}))


class _PublicOutbox(Outbox):
    def on_event(self, event: Event) -> None:
        if isinstance(event, BotMessageEvent):
            self.put({"type": "message", **event.payload.model_dump()})
        elif isinstance(event, MessageAbortedEvent):
            self.put({"type": "abort"})


def misnamed(address: Address) -> Reply | None:
    if len(address.conversation) > MAX_NAME_CHARACTERS or not address.conversation.isprintable():
        return refusal(422, f"A conversation's name is at most {MAX_NAME_CHARACTERS} printable characters.")
    return None if address.bot.isprintable() else refusal(404, f"There is no bot {address.bot!r}.")


async def answer(bot: str, conversation: str, posted: NewMessage) -> Reply:
    if refused := misnamed(address := Address(bot, "live", conversation)):
        return refused
    outbox = _PublicOutbox() if posted.stream else None
    message = Message(posted.text, posted.id, posted.sent_at, channel="api", user=posted.user)
    try:
        turn = start_turn(address, message, outbox or Listener())
    except Stopping as error:
        return refusal(*explained(error))
    tally.follow(turn, address)
    # The status waits for the first frame: until then, the bot may turn out not to exist.
    if outbox and (first := await anext(frames := outbox.until_end_of(turn), None)):
        return Reply(200, EVENT_STREAM, as_events(first), _rest_of(frames, turn, address))
    try:
        outcome = await asyncio.shield(turn)
    except Exception as error:
        return refusal(*explained(error, address))
    if outbox:
        return Reply(200, EVENT_STREAM, as_events([{"type": "done", **_summary(outcome)}]))
    messages = [event.payload for event in outcome.events if isinstance(event, BotMessageEvent)]
    return Reply(200, JSON, to_json({"messages": messages, **_summary(outcome)}))


def explained(error: BaseException, address: Address | None = None) -> tuple[int, str]:
    """The status and the cause, for a turn that has not been stored."""
    if isinstance(error, NotDeployed | OtherUser):
        return 404 if isinstance(error, NotDeployed) else 409, str(error)
    if isinstance(error, Stopping):
        return 503, "This server is stopping. Send the message again."
    log.error(NOT_STORED, exc_info=error, extra=address._asdict() if address else None)
    return 503, NOT_STORED


async def _rest_of(
    frames: AsyncIterator[list[Json]], turn: asyncio.Task[Outcome], address: Address
) -> AsyncIterator[bytes]:
    async for batch in frames:
        yield as_events(batch)
    if error := turn.exception():
        yield as_events([{"type": "error", "detail": explained(error, address)[1]}])
    else:
        yield as_events([{"type": "done", **_summary(turn.result())}])


def _summary(outcome: Outcome) -> Json:
    summary: Json = {"slots": shown_slots(outcome.state), "events": [event for event in outcome.events if event.public]}
    to_come = {
        "handover": OpenHandover.after(outcome.number, outcome.state.handover),
        "reminder": NextReminder.after(outcome.number, outcome.state),
    }
    return summary | {key: value for key, value in to_come.items() if value}


def as_events(frames: list[Json]) -> bytes:
    text = b"".join(b"data: %b\n\n" % to_json(frame, inf_nan_mode="null") for frame in frames)
    # Many clients cut lines at these too.
    for separator in () if text.isascii() else "\x85\u2028\u2029":
        text = text.replace(separator.encode(), b"\\u%04x" % ord(separator))
    return text
