"""The events of one turn: timed, masked, and told to the listener as they come."""

import time

from pydantic_core import to_json

from runtime.engine.events import BotMessage, BotMessageEvent, Event, TimedEvent, UserMessageEvent
from runtime.engine.masking import Mask
from runtime.engine.ports import Listener, Said


class Trace:
    def __init__(self, mask: Mask, listener: Listener) -> None:
        self.mask, self.listener = mask, listener
        self.events: list[Event] = []
        self._began = time.monotonic()

    def record(self, event: Event) -> None:
        if isinstance(event, TimedEvent):
            event.at = milliseconds_since(self._began)
        if self.mask.is_needed:
            self.mask.apply_to(event)
        self.events.append(event)
        self.listener.on_event(event)


def milliseconds_since(moment: float) -> float:
    return round((time.monotonic() - moment) * 1000, 1)


def said_in(events: list[Event]) -> list[Said]:
    said = []
    for event in events:
        if isinstance(event, UserMessageEvent):
            said.append(Said(role="user", content=event.payload.text))
        elif isinstance(event, BotMessageEvent):
            said.append(Said(role="assistant", content=_content(event.payload)))
    return said


def _content(message: BotMessage) -> str:
    if (data := message.attachment or message.data) is not None:
        return to_json(data).decode()
    return message.text or message.image or ""
