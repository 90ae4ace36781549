from typing import Any

from runtime.conversations.store import NewTurn
from runtime.engine.events import BotMessageEvent, HandoverEvent, UserMessageEvent
from runtime.engine.ports import Json
from runtime.engine.state import Handover
from runtime.engine.users import name_of
from runtime.inbox.models import OpenHandover

EXCERPT_CHARACTERS = 200


def follow(turns: list[NewTurn], **_: Any) -> None:
    for turn in turns:
        if turn.state.handover:
            OpenHandover.objects.update_or_create(pk=turn.conversation_id, defaults=_columns(turn, turn.state.handover))
        elif any(type(event) is HandoverEvent for event in turn.events):
            OpenHandover.objects.filter(pk=turn.conversation_id).delete()


def _columns(turn: NewTurn, handover: Handover) -> Json:
    customer = name_of(turn.state.user)[:EXCERPT_CHARACTERS]
    columns: Json = {
        "since": handover.since,
        "until": handover.until,
        "agent": handover.agent or "",
        "customer": customer,
    }
    for event in turn.events:
        if isinstance(event, UserMessageEvent):
            columns |= {
                "latest_message": turn.state_before.title_of(event.payload.text)[:EXCERPT_CHARACTERS],
                "unanswered": True,
            }
        elif isinstance(event, BotMessageEvent) and event.payload.human:
            columns["unanswered"] = False
    return columns
