"""A stored conversation as the dev chat shows it."""

from datetime import datetime
from typing import Any

from flows_editor.api.schemas import Schema
from runtime.bot.slots import USER
from runtime.conversations.store import Outcome
from runtime.engine.events import Event, Place
from runtime.engine.masking import shown_slots
from runtime.engine.state import State


class DevTurn(Schema):
    number: int
    id: str | None
    """Of the request that it answers."""
    events: list[Event]
    at: datetime | None = None
    """In a live conversation."""

    @classmethod
    def of(cls, outcome: Outcome) -> "DevTurn":
        return cls(number=outcome.number, id=outcome.message_id, events=outcome.events)


class DevConversation(Schema):
    turns: list[DevTurn]
    slots: dict[str, Any]
    place: Place | None
    """The node that waits for the user."""
    asked: str | None
    """The field that it has asked for."""
    handed_over: bool
    reminds: bool

    @classmethod
    def of(cls, outcomes: list[Outcome]) -> "DevConversation":
        """These turns, and where the conversation stands after them."""
        state = outcomes[-1].state if outcomes else State()
        form = state.stack[-1].form if state.stack else None
        return cls(
            turns=[DevTurn.of(outcome) for outcome in outcomes if outcome.number],
            slots=({USER: state.user} if state.user is not None else {}) | shown_slots(state),
            place=state.place,
            asked=form.asked if form else None,
            handed_over=state.handover is not None,
            reminds=bool(state.reminders),
        )
