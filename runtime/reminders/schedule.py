from typing import Any

from django.db.backends.utils import CursorWrapper

from runtime.conversations.deadlines import Deadlines
from runtime.conversations.statements import write_rows
from runtime.conversations.store import NewTurn
from runtime.engine.events import ReminderEvent
from runtime.engine.reminders import Remind, next_due
from runtime.reminders.models import NextReminder

reminders = Deadlines("reminder", NextReminder.objects, "due", Remind())

_WRITE = """
    INSERT INTO reminders_nextreminder (conversation_id, due) VALUES {}
    ON CONFLICT (conversation_id) DO UPDATE SET due = excluded.due
"""
_DELETE = "DELETE FROM reminders_nextreminder WHERE conversation_id IN ({})"


def follow(turns: list[NewTurn], cursor: CursorWrapper, **_: Any) -> None:
    rows, ended = [], []
    for turn in turns:
        if due := next_due(turn.state):
            rows.append((turn.conversation_id, cursor.db.ops.adapt_datetimefield_value(due)))
        elif turn.state.reminders or ReminderEvent in map(type, turn.events):
            ended.append((turn.conversation_id,))
    write_rows(cursor, _WRITE, rows)
    write_rows(cursor, _DELETE, ended)
