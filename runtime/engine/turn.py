"""One turn while it runs: what nodes read, and the only ways in which they change anything."""

import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Literal, TypeVar
from zoneinfo import ZoneInfo

from pydantic_core import to_json, to_jsonable_python

from runtime.bot import expressions
from runtime.bot.expressions import Slots
from runtime.bot.model import Bot
from runtime.bot.nodes import FormNode, LlmNode
from runtime.bot.slots import USER
from runtime.bot.value_names import KINDS, Named, named_in
from runtime.engine import events
from runtime.engine.brake import Brake
from runtime.engine.events import BotMessage, Event, MessageButton, Source
from runtime.engine.masking import Mask
from runtime.engine.mentions import EntityMention
from runtime.engine.phrases import PHRASES
from runtime.engine.ports import History, Json, Listener, Said, Services, StepFailed
from runtime.engine.server_values import NotSet
from runtime.engine.state import State
from runtime.sdk.redaction import Redaction, RedactionFailed
from runtime.sdk.values import encode
from runtime.translation import tr

log = logging.getLogger(__name__)
Result = TypeVar("Result")
SourcesOf = Callable[[str], list[Source]]

MAX_MESSAGE_CHARACTERS = 20_000
LIMITS = {"steps": 1000, "messages": 200, "model calls": 50, "HTTP requests": 50}
MAX_REPLY_CHARACTERS = 100_000
MAX_SLOT_BYTES = 1_000_000
ESCALATION_SLOT = "escalate_to_human"
_NO_SERVER_VALUES = dict.fromkeys(KINDS)


@dataclass(frozen=True, slots=True)
class Incoming:
    conversation_id: str
    text: str | None
    """None when a chat window opens."""
    key: str
    """The same when the message is retried."""
    sent_at: datetime
    received_at: datetime | None = None
    """By the server's clock, where the caller has said when the message was sent."""
    consent: str | None = None
    """The privacy notice that the user has just agreed to."""
    metadata: Json | None = None
    """What the client has sent along for the action server."""

    @property
    def clock(self) -> datetime:
        return self.received_at or self.sent_at


class Turn:
    def __init__(
        self,
        bot: Bot,
        state: State,
        message: Incoming,
        services: Services,
        history: History,
        listener: Listener,
        *,
        brake: Brake | None = None,
    ) -> None:
        self.brake = brake or Brake()
        self._began = time.monotonic()
        self.bot, self.state, self.message, self.services = bot, state, message, services
        self._history, self._listener = history, listener
        self.phrases = PHRASES[bot.settings.language]
        self.events: list[Event] = []
        self.text = state.payload_of(message.text or "")
        """The message; for the title of a button, that button's payload."""
        self.intent: str | None = None
        self.topic = ""
        """Of the intent `faq/hours`, the part after the slash."""
        self.mentions: list[EntityMention] = []
        self.opens_session = False
        self.slots_before = dict(state.slots)
        self.follow_up: str | None = None
        """An action that the action server wants run once the form has asked."""
        self.next_text: str | None = None
        """A message that the action server has put into the user's mouth."""
        self.listens = False
        """The action server has ended the turn, so an open form does not ask again."""
        self.server_has_failed = False
        """A form does not try the action server again in this turn."""
        self.model = services.model
        """For forms and routing. None after a failure, so that they can end the turn by rules."""
        self.restarted = False
        self.escalates = False
        """The slot that calls for a person has been set."""
        self.counts: Counter[str] = Counter()
        state.sensitive = sorted({*state.sensitive, *bot.sensitive_slots})
        self.mask = Mask(state, services.values.to_mask)
        self._held_back: list[BotMessage] | None = None
        self._data_is_open = False

    @cached_property
    def now(self) -> datetime:
        return self.message.sent_at.astimezone(ZoneInfo(self.bot.settings.timezone))

    @property
    def words(self) -> str:
        """The message, or the title of a button that stands for a command, as the user has typed it."""
        typed = self.message.text or ""
        is_title = self.text.startswith("/") and self.state.payload_of(typed) == self.text
        return typed if is_title else self.text

    @property
    def entities(self) -> dict[str, list[object]]:
        found: dict[str, list[object]] = {}
        for mention in self.mentions:
            found.setdefault(mention.entity, []).append(mention.value)
        return found

    @property
    def active_form(self) -> str | None:
        return frame.node if (frame := self.state.form_frame) else None

    @property
    def place(self) -> events.Place | None:
        return self.state.place

    @property
    def llm_node(self) -> LlmNode | None:
        """The node that the turn has reached, if it has settings for a model."""
        node = (place := self.place) and self.bot.flows[place.flow].by_id.get(place.node)
        return node if isinstance(node, LlmNode) else None

    def count(self, what: str) -> None:
        self.counts[what] += 1
        if self.counts[what] > LIMITS[what]:
            raise StepFailed("limit", _past_limit(what))

    def renew_limits(self) -> None:
        for what in LIMITS:
            del self.counts[what]

    def record(self, event: Event) -> None:
        if isinstance(event, events.TimedEvent):
            event.at = milliseconds_since(self._began)
        if self.mask.is_needed:
            self.mask.apply_to(event)
        self.events.append(event)
        self._listener.on_event(event)

    def record_failure(self, failure: events.Failure) -> None:
        failure.place = self.place
        self.record(events.FailureEvent(payload=failure))
        where = f"{failure.place.flow}/{failure.place.node}" if failure.place else "routing"
        log.warning("%s, %s: %s", self.bot.id, where, failure.traceback or failure.message)

    def understood(self, intent: str, by: Literal["command", "example", "model", "similarity"]) -> None:
        self.intent, _, self.topic = intent.partition("/")
        self.record(events.IntentEvent(payload=events.Understood(intent=intent, by=by)))

    def unclaimed(self) -> None:
        self.record(events.UnclaimedEvent(payload=events.Text(text=self.text)))

    def finish(self, *, keep_buttons: bool = False) -> None:
        for event in self.events if self.mask.names else ():  # again, now that every value of the turn is known
            self.mask.apply_to(event)
        if self.mask.secrets:
            self.mask.clear_of_secrets(self.state)
        if keep_buttons:
            return
        sent = (event.payload for event in self.events if isinstance(event, events.BotMessageEvent))
        self.state.buttons = {button.title: button.payload for said in sent for button in said.buttons}

    def set_slots(self, values: Mapping[str, object]) -> None:
        self._change_slots(self.mask.values_without_secrets(values))

    def _change_slots(self, values: Mapping[str, object]) -> None:
        slots = self.state.slots
        changes = {
            name: value
            for name, value in values.items()
            if name not in slots or (slots[name] is not value and _differ(slots[name], value))
        }
        if not changes:
            return
        try:
            encode(changes)  # refuses what a slot cannot hold
            size, shown = len(to_json(slots | changes)), to_jsonable_python(changes)
        except (TypeError, ValueError) as error:
            raise StepFailed("limit", str(error)) from None
        if size > MAX_SLOT_BYTES:
            raise StepFailed(
                "limit", tr("The slots of a conversation hold at most {most:,} bytes.", most=MAX_SLOT_BYTES)
            )
        slots.update(changes)
        self.mask.learn_from(changes)
        self.record(events.SlotsChangedEvent(payload=events.ChangedSlots(slots=shown)))

    def assign_slots(self, values: Mapping[str, object]) -> None:
        """For what scripts and nodes set. An open form takes the value of one of its fields like an answer."""
        if USER in values:
            fault = tr("`user` is the signed-in customer, whom no slot can stand for; choose another name")
            raise StepFailed("script", fault)
        self._change_slots(values := self.mask.values_without_secrets(values))
        self.escalates = bool(values.get(ESCALATION_SLOT, self.escalates))
        for frame in self.state.stack:
            node = self.bot.flows[frame.flow].by_id[frame.node]
            for name, value in values.items():
                if frame.form and isinstance(node, FormNode) and (node.field(name) or name in frame.form.added):
                    if value is None:
                        frame.form.answers.pop(name, None)
                    else:
                        frame.form.parked[name] = value

    def evaluated(
        self,
        how: Callable[[str, Slots], Result],
        source: str,
        slots: Slots | None = None,
        *,
        with_secrets: bool = False,
    ) -> Result:
        """Applies one of the functions of `expressions`."""
        scope = {
            "latest_intent": self.intent,
            "latest_entities": self.entities,
            "is_first_message": self.opens_session,
            "active_form": self.active_form,
            **(self.state.slots if slots is None else slots),
            **_NO_SERVER_VALUES,
            USER: self.state.user,
        }
        # Only the values that it names, so that no slot can stand in for them or choose among them.
        if used := named_in(source, how is expressions.holds):
            for word, kind in KINDS.items():
                if with_secrets or kind != "secret":
                    scope[word] = {one.name: self.server_value(one) for one in used if one.kind == kind and one.name}
        try:
            return how(source, scope)
        except expressions.ExpressionError as error:
            raise StepFailed("template", tr("{error} in: {source:.200}", error=error, source=source)) from None

    def server_value(self, named: Named) -> str:
        try:
            return self.services.values.read(*named)
        except NotSet as error:
            raise StepFailed("template", str(error)) from None

    def render(self, template: str | None, slots: Slots | None = None) -> str:
        return self.evaluated(expressions.render, template, slots) if template else ""

    def holds(self, condition: str | None, slots: Slots | None = None) -> bool:
        return not condition or self.evaluated(expressions.holds, condition, slots)

    def redacted(self, text: str) -> str:
        """For a whole text of a model or a script."""
        if not self.bot.redactor:
            return self.mask.without_secrets(text)
        _check_length(len(text))
        with _failing_closed():
            return self._redaction().whole(text)

    def _redaction(self) -> Redaction:
        """Rules and sensitive values in one pass: whichever came first could break up a match of the other."""
        return Redaction(*filter(None, (self.bot.redactor, *self.mask.redactors)))

    async def _redacted_stream(self, pieces: AsyncIterator[str]) -> AsyncIterator[str]:
        first = await anext(pieces, "")  # a script that is writing it may yet set a sensitive slot

        async def all_pieces() -> AsyncIterator[str]:
            _check_length(length := len(first))
            yield first
            async for piece in pieces:
                _check_length(length := length + len(piece))  # also of a reply that is replaced away
                yield piece

        with _failing_closed():
            async for ready in self._redaction().stream(all_pieces()):
                yield ready

    def say(self, text: str, buttons: Sequence[MessageButton] = (), data: object = None, **others: Any) -> None:
        """`others` are further keys of a BotMessage."""
        if not (text or buttons or others.get("image") or others.get("attachment")) and data is None:
            return
        self.count("messages")
        _check_length(len(text))
        message = BotMessage(text=self.mask.text(text), buttons=list(buttons), data=data, **others)
        if self._held_back is None:
            self._send(message)
        else:
            self._held_back.append(message)

    def show_partial_data(self, data: object) -> None:
        self._data_is_open = True
        self._listener.on_partial_data(data)

    def take_back_partial_data(self) -> None:
        if self._data_is_open:
            self._data_is_open = False
            self.record(events.MessageAbortedEvent(payload=events.Text(text="")))

    async def say_as_it_comes(
        self, pieces: AsyncIterator[str], buttons: Sequence[MessageButton], sources_of: SourcesOf | None = None
    ) -> str:
        """Returns what was sent. What scripts utter meanwhile follows it, so that the two do not interleave."""
        self.count("messages")
        sent: list[str] = []
        length, self._held_back = 0, []
        try:
            async for piece in self._redacted_stream(pieces) if self.bot.redactor or self.mask.is_needed else pieces:
                _check_length(length := length + len(piece))
                if piece:
                    sent.append(piece)
                    self._listener.on_delta(piece)
            text = "".join(sent)
            named = sources_of(text) if sources_of and (text or buttons) else []
            sources = [
                events.Source(file=self.redacted(s.file), page=s.page, heading=self.redacted(s.heading)) for s in named
            ]
        except BaseException:
            if sent:
                self.record(events.MessageAbortedEvent(payload=events.Text(text="".join(sent))))
            raise
        else:
            if text or buttons:
                self.record(
                    events.BotMessageEvent(payload=BotMessage(text=text, buttons=list(buttons), sources=sources))
                )
            return text
        finally:
            held_back, self._held_back = self._held_back, None
            for message in held_back:
                self._send(message)

    def _send(self, message: BotMessage) -> None:
        if message.data is None:
            self._listener.on_delta(message.text)
        else:
            self._data_is_open = False
        self.record(events.BotMessageEvent(payload=message))

    @property
    def said(self) -> list[Said]:
        """The messages of this turn so far."""
        said = []
        for event in self.events:
            if isinstance(event, events.UserMessageEvent):
                said.append(Said(role="user", content=event.payload.text))
            elif isinstance(event, events.BotMessageEvent):
                said.append(Said(role="assistant", content=_content(event.payload)))
        return said

    async def earlier_messages(self, turns: int | None) -> list[Said]:
        return [] if self.restarted else await self._history(turns)


def milliseconds_since(moment: float) -> float:
    return round((time.monotonic() - moment) * 1000, 1)


def _past_limit(what: str) -> str:
    names = {
        "steps": tr("steps"),
        "messages": tr("messages"),
        "model calls": tr("model calls"),
        "HTTP requests": tr("HTTP requests"),
    }
    return tr(
        "A turn takes at most {most} {what}. Does a flow loop without asking?", most=LIMITS[what], what=names[what]
    )


def _content(message: BotMessage) -> str:
    data = message.attachment or message.data
    return message.text or message.image or "" if data is None else to_json(data).decode()


def _differ(old: object, new: object) -> bool:
    return repr(old) != repr(new)  # 1 == 1.0 == True, yet they are different answers


@contextmanager
def _failing_closed() -> Iterator[None]:
    try:
        yield
    except RedactionFailed as error:
        raise StepFailed("limit", str(error)) from None


def _check_length(characters: int) -> None:
    if characters > MAX_REPLY_CHARACTERS:
        raise StepFailed("limit", tr("A reply holds at most {most:,} characters.", most=MAX_REPLY_CHARACTERS))
