"""The content of the files under tests/. They travel with a bot, but are no part of the snapshot that runs."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field, StringConstraints, field_validator

from runtime.bot.parts import Part

DEFAULT_NOW = datetime.fromisoformat("2030-01-07T12:00")  # a Monday
_DURATION = re.compile(r"(\d{1,5}(?:\.\d+)?) *(s|m|h|d|(?:sec|second|min|minute|hour|day)s?)", re.IGNORECASE)
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}

Item = TypeVar("Item")


def _listed(value: object) -> list[object]:
    return [item for item in value if item is not None] if isinstance(value, list) else [value]


def _short_for(key: str) -> Callable[[object], object]:
    return lambda value: {key: value} if isinstance(value, str | list) else value


def _reason(value: object) -> object:
    return {"true": "The test has this fail.", "false": None}.get(str(value).lower(), value)


OneOrMore = Annotated[list[Item], BeforeValidator(_listed)]
Phrase = Annotated[str, StringConstraints(min_length=1)]
Reason = Annotated[Phrase | None, BeforeValidator(_reason)]


class ModelReply(Part):
    text: OneOrMore[str] = Field(default_factory=list)
    """In the chunks that the model sends."""
    call: str | None = None
    """Part of the name of the function to call; by default the first that is offered."""
    arguments: dict[str, Any] | None = None
    fails: Reason = None
    """The call breaks off with this message, after any text."""

    @property
    def is_call(self) -> bool:
        return self.call is not None or self.arguments is not None


class ExpectedRequest(Part):
    method: str | None = None
    url: str | None = None
    headers: dict[str, str | None] = Field(default_factory=dict)
    body: dict[str, Any] = Field(default_factory=dict)
    """Some keys of the JSON body."""


class StandIn(Part):
    """Takes the place of an action node's script, or of the server that an HTTP node calls."""

    slots: dict[str, Any] = Field(default_factory=dict)
    says: OneOrMore[str] = Field(default_factory=list)
    status: int = Field(default=200, ge=100, le=599)
    data: Any = Field(default=None, alias="json")
    text: str | None = None
    request: ExpectedRequest | None = None
    fails: Reason = None


StandIns = dict[str, Annotated[StandIn, BeforeValidator(lambda value: {} if value is None else value)]]


class ExpectedButton(Part):
    title: str
    payload: str | None = None


class ExpectedEvent(Part):
    type: str
    payload: dict[str, Any] = Field(default_factory=dict)
    """Some of its keys, at any depth."""


class Step(Part):
    """One turn."""

    user: str | None = None
    open: bool = False
    """Opens the chat window, as a first step without `user` does."""
    after: str | None = None
    """The time that passes before this step, such as 90 minutes."""
    model: OneOrMore[Annotated[ModelReply, BeforeValidator(_short_for("text"))]] = Field(default_factory=list)
    stand_ins: StandIns = Field(default_factory=dict)

    bot: OneOrMore[str] | None = None
    contains: OneOrMore[Phrase] = Field(default_factory=list)
    not_contains: OneOrMore[Phrase] = Field(default_factory=list)
    buttons: OneOrMore[Annotated[ExpectedButton, BeforeValidator(_short_for("title"))]] | None = None
    slots: dict[str, Any] = Field(default_factory=dict)
    events: OneOrMore[Annotated[ExpectedEvent, BeforeValidator(_short_for("type"))]] = Field(default_factory=list)

    @field_validator("after")
    @classmethod
    def _is_a_duration(cls, text: str | None) -> str | None:
        if text is not None and not _DURATION.fullmatch(text):
            raise ValueError(f"{text!r} is no length of time; write it like 30 seconds, 90 minutes, 2 hours or 3 days")
        return text

    @property
    def pause(self) -> timedelta:
        found = _DURATION.fullmatch(self.after or "")
        return timedelta(seconds=float(found[1]) * _SECONDS[found[2][0].casefold()] if found else 0)

    @property
    def expects_something(self) -> bool:
        exact = self.bot is not None or self.buttons is not None
        return exact or bool(self.contains or self.not_contains or self.slots or self.events)


class ConversationTest(Part):
    name: str | None = None
    now: datetime = DEFAULT_NOW
    """When the conversation begins; without an offset, in the bot's time zone."""
    with_model: bool | None = None
    """Whether the bot has a model; by default, if any step records a reply."""
    slots: dict[str, Any] = Field(default_factory=dict)
    stand_ins: StandIns = Field(default_factory=dict)
    steps: OneOrMore[Step]

    @field_validator("now", mode="before")
    @classmethod
    def _is_a_moment(cls, value: object) -> datetime:
        try:
            moment = datetime.fromisoformat(str(value))  # Pydantic would take 2031 for a count of seconds
        except ValueError:
            raise ValueError(f"{value!r:.60} is no date and time; write it like 2031-06-01 09:30") from None
        if not 1900 <= moment.year < 3000:
            raise ValueError("the year must be from 1900 to 2999")
        return moment

    @property
    def has_model(self) -> bool:
        return any(step.model for step in self.steps) if self.with_model is None else self.with_model
