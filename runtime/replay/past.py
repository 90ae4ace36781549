"""A stored turn, and what it takes to begin it again."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from pydantic import BaseModel

from runtime.bot.model import Bot
from runtime.engine import events
from runtime.engine.events import Event
from runtime.engine.handover import Attend, HandBack, TimeOut
from runtime.engine.interventions import Intervention
from runtime.engine.masking import MASK
from runtime.engine.ports import Said
from runtime.engine.reminders import Remind
from runtime.engine.state import State
from runtime.engine.turn import Incoming

Payload = TypeVar("Payload", bound=BaseModel)


def payloads(happened: list[Event], kind: type[Payload]) -> Iterator[Payload]:
    return (event.payload for event in happened if isinstance(event.payload, kind))


@dataclass(frozen=True, eq=False)
class Version:
    """A deployment or the draft."""

    bot: Bot
    code: Mapping[str, str]
    """By script: a digest of its source and of the scripts that it imports."""


@dataclass(frozen=True)
class PastTurn:
    number: int
    version: Version
    events: list[Event]
    state: State
    """After it."""
    said: list[Said]
    history_from: int
    stored_at: datetime

    @property
    def text(self) -> str | None:
        return next((event.payload.text for event in self.events if event.type == "UserMessageEvent"), None)

    @property
    def holds_mask(self) -> bool:
        return any(MASK in event.payload.model_dump_json() for event in self.events)

    @property
    def is_reminder(self) -> bool:
        return any(step.did == "due" for step in payloads(self.events, events.ReminderStep))

    def incoming(self, conversation: str) -> Incoming:
        consent = next((event.payload.text for event in self.events if event.type == "ConsentEvent"), None)
        began = self.state.handover and any(step.did == "began" for step in payloads(self.events, events.HandoverStep))
        received_at = self.state.handover.since if began and self.state.handover else self.stored_at
        sent_at = self.state.last_active or self.stored_at  # a restart forgets it
        sent_at = self.stored_at if self.is_reminder else sent_at
        return Incoming(conversation, self.text, f"replay {conversation} {self.number}", sent_at, received_at, consent)

    def intervention(self) -> Intervention | None:
        """What an agent or the clock did, in a turn that has no message."""
        if self.text is not None:
            return None
        if self.is_reminder:
            return Remind(early=True)
        for step in payloads(self.events, events.HandoverStep):
            if step.did in ("handed_back", "timed_out"):
                return HandBack(step.agent) if step.agent else TimeOut(early=True)
        if self.state.handover and self.state.handover.agent:
            written = (message.text for message in payloads(self.events, events.BotMessage) if message.human)
            return Attend(self.state.handover.agent, next(written, ""))
        return None


@dataclass(frozen=True)
class PastConversation:
    id: int
    name: str
    turns: Iterator[PastTurn]
    """Parsed as they are needed, so that a long conversation does not hold up the server."""
    is_shortened: bool = False
