"""All that a visitor sees of a turn. What is not named here stays on the server."""

from runtime.conversations.outbox import Outbox
from runtime.conversations.store import Outcome
from runtime.engine.events import BotMessageEvent, Event, HandoverEvent, MessageAbortedEvent, UserMessageEvent
from runtime.engine.ports import Json


def shown_turn(turn: Outcome) -> Json:
    entries = [entry for event in turn.events if (entry := _entry(event))]
    return {"number": turn.number, "id": turn.message_id if _is_visitors(turn) else None, "entries": entries}


def _is_visitors(turn: Outcome) -> bool:
    """The id of an agent's message is none of the visitor's business."""
    return any(isinstance(event, UserMessageEvent) for event in turn.events)


def _entry(event: Event) -> Json | None:
    match event:
        case UserMessageEvent():
            return {"from": "visitor", "text": event.payload.text}
        case BotMessageEvent(payload=message):
            return {
                "from": "person" if message.human else "bot",
                "text": message.text,
                "buttons": [{"title": button.title, "payload": button.payload} for button in message.buttons],
                "sources": [{"file": one.file, "page": one.page, "heading": one.heading} for one in message.sources],
                "data": message.data,
                **message.model_dump(include={"image", "attachment"}),
            }
        case HandoverEvent(payload=step) if step.did in ("joined", "handed_back"):
            return {"from": "handover", "text": step.did}
    return None


class VisitorsOutbox(Outbox):
    def on_event(self, event: Event) -> None:
        if isinstance(event, BotMessageEvent):
            self.put({"type": "message", "entry": _entry(event)})
        elif isinstance(event, MessageAbortedEvent):
            self.put({"type": "abort"})
