"""One turn while it runs: what nodes read, and the only ways in which they change anything."""

import logging
from collections import Counter
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from pydantic_core import to_json, to_jsonable_python

from runtime.bot import expressions
from runtime.bot.model import Bot
from runtime.engine import events
from runtime.engine.events import BotMessage, Event, MessageButton
from runtime.engine.phrases import PHRASES
from runtime.engine.ports import Said, Services, StepFailed
from runtime.engine.state import State
from runtime.sdk.values import encode

log = logging.getLogger(__name__)

MAX_MESSAGE_CHARACTERS = 20_000
LIMITS = {"steps": 1000, "messages": 200, "model calls": 50}
MAX_REPLY_CHARACTERS = 100_000
MAX_SLOT_BYTES = 1_000_000


@dataclass(frozen=True, slots=True)
class Incoming:
    conversation_id: str
    text: str | None
    """None when a chat window opens."""
    key: str
    """The same when the message is retried."""
    sent_at: datetime


class Turn:
    def __init__(self, bot: Bot, state: State, message: Incoming, services: Services) -> None:
        self.bot, self.state, self.message, self.services = bot, state, message, services
        self.phrases = PHRASES[bot.settings.language]
        self.events: list[Event] = []
        self.model = services.model
        """For forms and routing. None after a failure, so that they can end the turn by rules."""
        self.restarted = False
        self.counts: Counter[str] = Counter()
        self._held_back: list[BotMessage] | None = None

    @property
    def now(self) -> datetime:
        return self.message.sent_at.astimezone(ZoneInfo(self.bot.settings.timezone))

    @property
    def place(self) -> events.Place | None:
        stack = self.state.stack
        return events.Place(flow=stack[-1].flow, node=stack[-1].node) if stack else None

    def count(self, what: str) -> None:
        self.counts[what] += 1
        if self.counts[what] > LIMITS[what]:
            raise StepFailed("limit", f"A turn takes at most {LIMITS[what]} {what}. Does a flow loop without asking?")

    def renew_limits(self) -> None:
        for what in LIMITS:
            del self.counts[what]

    def record(self, event: Event) -> None:
        self.events.append(event)
        self.services.listener.on_event(event)

    def record_failure(self, failure: events.Failure) -> None:
        failure.place = self.place
        where = f"{failure.place.flow}/{failure.place.node}" if failure.place else "routing"
        log.warning("%s, %s: %s", self.bot.id, where, failure.traceback or failure.message)
        self.record(events.FailureEvent(payload=failure))

    def set_slots(self, values: Mapping[str, object]) -> None:
        slots = self.state.slots
        changes = {name: value for name, value in values.items() if name not in slots or _differ(slots[name], value)}
        if not changes:
            return
        if len(to_json(encode(slots | changes))) > MAX_SLOT_BYTES:
            raise StepFailed("limit", f"The slots of a conversation hold at most {MAX_SLOT_BYTES:,} bytes.")
        slots.update(changes)
        self.record(events.SlotsChangedEvent(payload=events.ChangedSlots(slots=to_jsonable_python(changes))))

    def render(self, template: str) -> str:
        try:
            return expressions.render(template, self.state.slots)
        except expressions.ExpressionError as error:
            raise StepFailed("template", f"{error} in: {template:.200}") from None

    def holds(self, condition: str, slots: Mapping[str, object]) -> bool:
        try:
            return expressions.holds(condition, slots)
        except expressions.ExpressionError as error:
            raise StepFailed("template", f"{error} in: {condition:.200}") from None

    def say(self, text: str, buttons: Sequence[MessageButton] = ()) -> None:
        if not (text or buttons):
            return
        self.count("messages")
        _check_length(len(text))
        message = BotMessage(text=text, buttons=list(buttons))
        if self._held_back is None:
            self._send(message)
        else:
            self._held_back.append(message)

    async def say_as_it_comes(self, pieces: AsyncIterator[str], buttons: Sequence[MessageButton]) -> None:
        """What scripts utter meanwhile follows this message, so that the two do not interleave."""
        self.count("messages")
        sent: list[str] = []
        length, self._held_back = 0, []
        try:
            async for piece in pieces:
                _check_length(length := length + len(piece))
                if piece:
                    sent.append(piece)
                    self.services.listener.on_delta(piece)
        except BaseException:
            if sent:
                self.record(events.MessageAbortedEvent(payload=events.Text(text="".join(sent))))
            raise
        else:
            if sent or buttons:
                self.record(events.BotMessageEvent(payload=BotMessage(text="".join(sent), buttons=list(buttons))))
        finally:
            held_back, self._held_back = self._held_back, None
            for message in held_back:
                self._send(message)

    def _send(self, message: BotMessage) -> None:
        self.services.listener.on_delta(message.text)
        self.record(events.BotMessageEvent(payload=message))

    @property
    def said(self) -> list[Said]:
        """The messages of this turn so far."""
        return [
            Said(role="user" if event.type == "UserMessageEvent" else "assistant", content=event.payload.text)
            for event in self.events
            if event.type == "UserMessageEvent" or event.type == "BotMessageEvent"
        ]

    async def earlier_messages(self, turns: int | None) -> list[Said]:
        return [] if self.restarted else await self.services.history(turns)


def _differ(old: object, new: object) -> bool:
    return old is not new and repr(old) != repr(new)  # 1 == 1.0 == True, yet they are different answers


def _check_length(characters: int) -> None:
    if characters > MAX_REPLY_CHARACTERS:
        raise StepFailed("limit", f"A reply holds at most {MAX_REPLY_CHARACTERS:,} characters.")
