"""The content of the files under tests/. They travel with a bot, but are no part of the snapshot that runs.

This fixes only their shape, so that a half-finished test fits. Whether one can run is for `testing.faults` to say.
"""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Annotated, Any, TypeVar

from pydantic import AliasChoices, BeforeValidator, Field, WithJsonSchema

from runtime.bot.nodes.handover import Rehearsed
from runtime.bot.parts import AnyCase, Part
from runtime.translation import tr

DEFAULT_NOW = "2030-01-07 12:00"  # a Monday
DURATION = re.compile(r"(\d{1,5}(?:\.\d+)?) *(s|m|h|d|(?:sec|second|min|minute|hour|day)s?)", re.IGNORECASE)
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}

Item = TypeVar("Item")


def _listed(value: object) -> list[object]:
    return [item for item in value if item is not None] if isinstance(value, list) else [value]


def _short_for(key: str) -> Callable[[object], object]:
    return lambda value: {key: value} if isinstance(value, str | list) else value


def _reason(value: object) -> object:
    return {"true": "", "false": None}.get(str(value).lower(), value)


OneOrMore = Annotated[list[Item], BeforeValidator(_listed)]
# Of any type in a file. The editor gets each as one text: see `testing.spelling`.
Value = Annotated[Any, WithJsonSchema({"type": "string"})]
Values = dict[str, Value]


class MayFail(Part):
    fails: Annotated[str | None, BeforeValidator(_reason)] = None
    """It fails with this message, which may be empty."""

    @property
    def failure(self) -> str | None:
        return None if self.fails is None else self.fails or tr("The test has this fail.")


class RecordedCall(Part):
    call: str | None = None
    """Part of the name of the function to call; by default the first that is offered."""
    arguments: Values | None = None


class ModelReply(MayFail, RecordedCall):
    text: OneOrMore[str] = Field(default_factory=list)
    """In the chunks that the model sends. A failure comes after them."""
    also: OneOrMore[RecordedCall] = Field(default_factory=list)
    """Further calls in the same reply."""

    @property
    def calls(self) -> list[RecordedCall]:
        return [self, *self.also] if self.call is not None or self.arguments is not None else self.also


class ExpectedRequest(Part):
    method: str | None = None
    url: str | None = None
    headers: Values = Field(default_factory=dict)
    body: Values = Field(default_factory=dict)
    """Some keys of the JSON body."""


class StandInAnswer(MayFail):
    slots: Values = Field(default_factory=dict)
    says: OneOrMore[str] = Field(default_factory=list)
    status: int = 200
    data: Value = Field(default=None, validation_alias=AliasChoices("data", "json"))
    """Files call it `json`, a name that Pydantic's models have taken."""
    text: str | None = None
    request: ExpectedRequest | None = None

    @property
    def written_out(self) -> object:
        return self.text if self.data is None else self.data


class StandIn(StandInAnswer):
    """Takes the place of an action node's script, of the server that an HTTP node calls, or of a server's action."""

    then: OneOrMore[StandInAnswer] = Field(default_factory=list)
    """For the further calls in the same step. The last is for all that remain."""

    @property
    def answers(self) -> list[StandInAnswer]:
        return [self, *self.then]

    @property
    def expects_request(self) -> bool:
        return any(answer.request for answer in self.answers)


StandIns = dict[str, Annotated[StandIn, BeforeValidator(lambda value: {} if value is None else value)]]


class ExpectedButton(Part):
    title: str
    payload: str | None = None


class ExpectedEvent(Part):
    type: str
    payload: Values = Field(default_factory=dict)
    """Some of its keys, at any depth."""


class Step(Part):
    """One turn."""

    after: str | None = None
    """The time that passes before this step, such as 90 minutes."""
    user: str | None = None
    open: bool = False
    """Opens the chat window, as a first step that does nothing else does."""
    set_slots: Values | None = None
    start_at: str | None = None
    """A node. This and `set_slots` do what an author can in the dev chat, in place of a message."""
    handover: Annotated[Rehearsed, AnyCase] | None = None
    """What becomes of the open handover, in place of a message."""
    reminder: bool = False
    """Has the earliest reminder come due, in place of a message."""
    model: OneOrMore[Annotated[ModelReply, BeforeValidator(_short_for("text"))]] = Field(default_factory=list)
    stand_ins: StandIns = Field(default_factory=dict)

    bot: OneOrMore[str] | None = None
    contains: OneOrMore[str] = Field(default_factory=list)
    not_contains: OneOrMore[str] = Field(default_factory=list)
    buttons: OneOrMore[Annotated[ExpectedButton, BeforeValidator(_short_for("title"))]] | None = None
    slots: Values = Field(default_factory=dict)
    events: OneOrMore[Annotated[ExpectedEvent, BeforeValidator(_short_for("type"))]] = Field(default_factory=list)

    @property
    def pause(self) -> timedelta:
        found = DURATION.fullmatch(self.after or "")
        return timedelta(seconds=float(found[1]) * _SECONDS[found[2][0].casefold()] if found else 0)

    @property
    def expects_something(self) -> bool:
        exact = self.bot is not None or self.buttons is not None
        return exact or bool(self.contains or self.not_contains or self.slots or self.events)


class ConversationTest(Part):
    name: str | None = None
    now: str = DEFAULT_NOW
    """When the conversation begins; without an offset, in the bot's time zone."""
    with_model: bool | None = None
    """Whether the bot has a model; by default, if any step records a reply."""
    slots: Values = Field(default_factory=dict)
    variables: dict[str, str] = Field(default_factory=dict)
    """In place of the server's."""
    stand_ins: StandIns = Field(default_factory=dict)
    steps: OneOrMore[Step] = Field(default_factory=list)

    @property
    def beginning(self) -> datetime:
        """Raises ValueError."""
        return datetime.fromisoformat(self.now)

    @property
    def has_model(self) -> bool:
        return any(step.model for step in self.steps) if self.with_model is None else self.with_model
