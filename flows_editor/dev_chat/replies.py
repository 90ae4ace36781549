"""The replies that are under way. Each outlives its socket, and a later socket can take it up from its beginning."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from hashlib import sha256
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.cache import cache

from flows_editor.dev_chat.views import DevConversation
from flows_editor.reading import runnable_draft
from flows_editor.threads import in_thread
from runtime.bot.problems import FaultyBot, Problem
from runtime.conversations.outbox import Outbox
from runtime.conversations.store import Address
from runtime.conversations.turns import Message, start_turn
from runtime.engine import events
from runtime.engine.brake import Brake
from runtime.engine.ports import Impossible, Json, Listener
from runtime.translation import tr

log = logging.getLogger(__name__)

# The others come with the finished turn: they are bulky, and only then is it known what in them is sensitive.
SHOWN_AT_ONCE = (
    events.UserMessageEvent,
    events.BotMessageEvent,
    events.MessageAbortedEvent,
    events.NodeEnteredEvent,
    events.SlotsChangedEvent,
    events.ScriptLogEvent,
    events.FailureEvent,
    events.AuthorEvent,
    events.HandoverEvent,
)

STOP_POLL_SECONDS, STOP_SECONDS = 0.2, 10

under_way: dict[tuple[Address, str | None], "Reply"] = {}
_in_order: WeakValueDictionary[Address, asyncio.Lock] = WeakValueDictionary()
"""Or a message could overtake one that is still waiting for its draft."""


def refusal(detail: str, problems: Sequence[Problem] = ()) -> Json:
    return {"type": "refused", "detail": detail, "problems": problems}


def reply_to(address: Address, message: Message) -> "Reply":
    if (key := (address, message.id)) not in under_way:
        under_way[key] = Reply(address, message)
        under_way[key].last_frame.add_done_callback(lambda _: under_way.pop(key))
    return under_way[key]


async def stop(address: Address, message_id: str | None) -> None:
    """After a dropped socket, the reply may be running on another server."""
    if reply := under_way.get((address, message_id)):
        reply.brake.pull()
        with suppress(Exception):
            await asyncio.to_thread(cache.set, _stop_key(address, message_id), True, STOP_SECONDS)


def _stop_key(address: Address, message_id: str | None) -> str:
    return f"stop:{sha256(repr((address, message_id)).encode()).hexdigest()}"


class Reply(Listener):
    def __init__(self, address: Address, message: Message) -> None:
        self.brake = Brake()
        self._so_far = Outbox()  # never emptied
        self._outboxes = [self._so_far]
        self.last_frame = asyncio.create_task(self._run(address, message))

    async def _run(self, address: Address, message: Message) -> Json:
        watching = asyncio.create_task(self._await_stop(_stop_key(address, message.id))) if settings.REDIS_URL else None
        try:
            async with _in_order.setdefault(address, asyncio.Lock()):
                draft = await in_thread(runnable_draft)(address.bot)
            outcome = await start_turn(address, message, self, draft, self.brake)
        except FaultyBot as fault:
            return refusal(tr("The draft cannot run until its problems are mended."), fault.problems)
        except Impossible as error:
            return refusal(str(error))
        except Exception:
            log.exception("A turn of the dev chat could not be stored.")
            return refusal(tr("The turn could not be stored. Send the message again."))
        finally:
            if watching:
                watching.cancel()
        return {"type": "done", **dict(DevConversation.of([outcome]))}

    async def _await_stop(self, key: str) -> None:
        while not self.brake.pulled:
            await asyncio.sleep(STOP_POLL_SECONDS)
            with suppress(Exception):  # while Redis is away, only this server's sockets can stop the reply
                if await asyncio.to_thread(cache.get, key):
                    self.brake.pull()

    async def frames(self) -> AsyncGenerator[Json, None]:
        self._outboxes.append(outbox := self._so_far.copy())
        try:
            async for frames in outbox.until_end_of(self.last_frame):
                for frame in frames:
                    yield frame
        finally:
            self._outboxes.remove(outbox)
        yield self.last_frame.result()

    def on_delta(self, text: str) -> None:
        for outbox in self._outboxes:
            outbox.on_delta(text)

    def on_partial_data(self, data: object) -> None:
        for outbox in self._outboxes:
            outbox.on_partial_data(data)

    def on_event(self, event: events.Event) -> None:
        for outbox in self._outboxes if isinstance(event, SHOWN_AT_ONCE) else ():
            outbox.put({"type": "event", "event": event})
