"""One turn while it runs: what nodes read, and the only ways in which they change anything."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal, TypeVar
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
from runtime.engine.limits import Counts, check_size_of_slots
from runtime.engine.masking import Mask
from runtime.engine.mentions import EntityMention
from runtime.engine.phrases import PHRASES
from runtime.engine.ports import History, Json, Listener, Said, Services, StepFailed
from runtime.engine.server_values import NotSet
from runtime.engine.state import State
from runtime.engine.trace import Trace, said_in
from runtime.engine.voice import Voice
from runtime.sdk.values import encode
from runtime.translation import tr

Result = TypeVar("Result")

MAX_MESSAGE_CHARACTERS = 20_000
ESCALATION_SLOT = "escalate_to_human"
ABOUT_THE_TURN = ("latest_intent", "latest_entities", "is_first_message", "active_form")
"""What templates can name besides slots."""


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


@dataclass(slots=True)
class Pending:
    """What the turn takes up once its flows wait or have ended."""

    action: str | None = None
    """One that the action server wants run after a form has asked."""
    text: str | None = None
    """A message: the user's, a reminder's, or one that the action server has put into the user's mouth."""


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
        self.bot, self.state, self.message, self.services = bot, state, message, services
        self.brake, self.counts, self.pending, self._history = brake or Brake(), Counts(), Pending(), history
        self.phrases = PHRASES[bot.settings.language]
        self.slots_before = dict(state.slots)

        state.sensitive = sorted({*state.sensitive, *bot.sensitive_slots})
        self.mask = Mask(state, services.values.to_mask)
        trace = Trace(self.mask, listener)
        self.events, self.record = trace.events, trace.record
        self.voice = Voice(trace, self.counts, bot.redactor)
        self.say = self.voice.say

        self.text = state.payload_of(message.text or "")
        """The message; for the title of a button, that button's payload."""
        self.intent: str | None = None
        self.topic = ""
        """Of the intent `faq/hours`, the part after the slash."""
        self.mentions: list[EntityMention] = []

        self.model = services.model
        """For forms and routing. None after a failure, so that they can end the turn by rules."""
        self.server_has_failed = False
        """A form does not try the action server again in this turn."""
        self.opens_session = False
        self.restarted = False
        """The history has been left behind."""
        self.escalates = False
        """The slot that calls for a person has been set."""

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

    def record_failure(self, failure: events.Failure) -> None:
        failure.place = self.place
        self.record(events.FailureEvent(payload=failure))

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
            # 1 == 1.0 == True, yet they are different answers.
            if name not in slots or (slots[name] is not value and repr(slots[name]) != repr(value))
        }
        if not changes:
            return
        try:
            encode(changes)  # refuses what a slot cannot hold
            size, shown = len(to_json(slots | changes)), to_jsonable_python(changes)
        except (TypeError, ValueError) as error:
            raise StepFailed("limit", str(error)) from None
        check_size_of_slots(size)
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
            if (form := frame.form) and isinstance(node := self.bot.flows[frame.flow].by_id[frame.node], FormNode):
                for name in (name for name in values if node.field(name) or name in form.added):
                    if values[name] is None:
                        form.answers.pop(name, None)
                    else:
                        form.parked[name] = values[name]

    def evaluated(
        self,
        how: Callable[[str, Slots], Result],
        source: str,
        slots: Slots | None = None,
        *,
        with_secrets: bool = False,
    ) -> Result:
        """Applies one of the functions of `expressions`."""
        facts = self.intent, self.entities, self.opens_session, self.active_form
        scope: dict[str, object] = dict(zip(ABOUT_THE_TURN, facts, strict=True))
        scope |= self.state.slots if slots is None else slots
        scope |= {**dict.fromkeys(KINDS), USER: self.state.user}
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

    @property
    def said(self) -> list[Said]:
        """The messages of this turn so far."""
        return said_in(self.events)

    async def earlier_messages(self, turns: int | None) -> list[Said]:
        return [] if self.restarted else await self._history(turns)
