"""Keeps a row for each open handover, in the transaction of its turn."""

from typing import Any

from django.db.backends.utils import CursorWrapper

from runtime.conversations.statements import write_rows
from runtime.conversations.store import NewTurn
from runtime.engine.events import BotMessageEvent, HandoverEvent, UserMessageEvent
from runtime.engine.ports import Json
from runtime.engine.state import Handover
from runtime.engine.users import name_of

EXCERPT_CHARACTERS = 200

_AT_FIRST: Json = {"latest_message": "", "unanswered": True}
_WRITE = "INSERT INTO inbox_openhandover ({}) VALUES {{}} ON CONFLICT (conversation_id) DO UPDATE SET {}"
_DELETE = "DELETE FROM inbox_openhandover WHERE conversation_id IN ({})"


def follow(turns: list[NewTurn], cursor: CursorWrapper, **_: Any) -> None:
    ended = []
    for turn in turns:
        if turn.state.handover:
            changed = _columns(turn, turn.state.handover, cursor)
            row = {"conversation_id": turn.conversation_id} | _AT_FIRST | changed
            changes = ", ".join(f"{name} = excluded.{name}" for name in changed)
            write_rows(cursor, _WRITE.format(", ".join(row), changes), [list(row.values())])
        elif HandoverEvent in map(type, turn.events):
            ended.append((turn.conversation_id,))
    write_rows(cursor, _DELETE, ended)


def _columns(turn: NewTurn, handover: Handover, cursor: CursorWrapper) -> Json:
    columns: Json = {
        "since": cursor.db.ops.adapt_datetimefield_value(handover.since),
        "until": cursor.db.ops.adapt_datetimefield_value(handover.until),
        "agent": handover.agent or "",
        "customer": name_of(turn.state.user)[:EXCERPT_CHARACTERS],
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
