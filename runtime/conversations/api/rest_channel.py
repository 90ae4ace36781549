"""Speaks the wire format of Rasa's REST channel, apart from any web framework."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic_core import to_json

from runtime.conversations import names, store, tally
from runtime.conversations.api.messages import EVENT_STREAM, JSON, Reply, explained, misnamed, refusal
from runtime.conversations.api.schemas import MessageText
from runtime.conversations.keys import Key
from runtime.conversations.outbox import Outbox
from runtime.conversations.store import Address, Outcome
from runtime.conversations.turns import Message, Stopping, start_turn
from runtime.documented import Documented
from runtime.engine.events import BotMessage, BotMessageEvent, Event, MessageButton
from runtime.engine.ports import Json

MAX_METADATA_BYTES = 16_000


def _bounded(metadata: Json) -> Json:
    if len(to_json(metadata)) > MAX_METADATA_BYTES:
        raise ValueError(f"it holds at most {MAX_METADATA_BYTES} bytes")
    return metadata


class RestMessage(Documented):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    sender: Annotated[str, Field(min_length=1)] | None = None
    """Names the conversation. All messages without one share the conversation `default`."""
    message: MessageText
    metadata: Annotated[dict[str, Any], AfterValidator(_bounded)] | None = None
    """Goes to the action server with this message."""


class RestItem(BaseModel):
    """It has `text` with its `buttons`, or one of the others."""

    recipient_id: str
    text: str | None = None
    buttons: list[MessageButton] | None = None
    custom: Any = None
    image: str | None = None
    attachment: Any = None


class _ItemOutbox(Outbox):
    def __init__(self, recipient: str) -> None:
        super().__init__()
        self._recipient = recipient

    def on_delta(self, text: str) -> None:
        pass

    def on_partial_data(self, data: object) -> None:
        pass

    def on_event(self, event: Event) -> None:
        for part in _parts(event.payload) if isinstance(event, BotMessageEvent) else ():
            self.put({"recipient_id": self._recipient, **part})


def _parts(message: BotMessage) -> Iterator[Json]:
    if message.buttons:
        yield {"text": message.text, "buttons": message.buttons}
    else:
        yield from ({"text": paragraph} for paragraph in message.text.strip().split("\n\n") if paragraph)
    others = {"custom": message.data, "image": message.image, "attachment": message.attachment}
    yield from ({key: value} for key, value in others.items() if value is not None)


async def status(bot: str) -> Reply:
    position = await store.load((Address(bot, "live", ""), None)) if bot.isprintable() else None
    if position and position.snapshot:
        return Reply(200, JSON, to_json({"status": "ok"}))
    return refusal(404, f"There is no deployed bot {bot!r}.")


async def answer(bot: str, posted: RestMessage, stream: bool, key: Key) -> Reply:
    sender = posted.sender or "default"
    # A name with a slash would fit into no path, so nobody could read or erase that conversation.
    name = sender.replace("%", "%25").replace("/", "%2F")
    # Anyone can read such a key, and must not get into a conversation that a program has named `customer-7`.
    address = Address(bot, "live", f"page-{name}" if key.rest_only else name)
    if refused := misnamed(address):
        return refused
    if names.maker_of(sender):
        return refusal(403, "This sender is the name of a conversation on another channel.")
    message = Message(posted.message, channel="api", metadata=posted.metadata, anonymous=True, catches_up=True)
    try:
        turn = start_turn(address, message, outbox := _ItemOutbox(sender))
    except Stopping as error:
        return refusal(*explained(error))
    tally.follow(turn, address)
    batches = outbox.until_end_of(turn)
    if stream and (first := await anext(batches, None)):
        return Reply(200, EVENT_STREAM, _lines(first), _rest_of(batches, turn, address))
    items = [item async for batch in batches for item in batch]
    if failure := turn.exception():
        return refusal(*explained(failure, address))
    return Reply(200, EVENT_STREAM, b"") if stream else Reply(200, JSON, to_json(items, inf_nan_mode="null"))


async def _rest_of(
    batches: AsyncIterator[list[Json]], turn: asyncio.Task[Outcome], address: Address
) -> AsyncIterator[bytes]:
    async for batch in batches:
        yield _lines(batch)
    if error := turn.exception():
        yield _lines([{"error": explained(error, address)[1]}])


def _lines(items: list[Json]) -> bytes:
    return b"".join(to_json(item, ensure_ascii=True, inf_nan_mode="null") + b"\n" for item in items)
