from typing import Any

from runtime.conversations.deadlines import Deadlines
from runtime.conversations.store import NewTurn
from runtime.engine.events import ReminderEvent
from runtime.engine.reminders import Remind, next_due
from runtime.reminders.models import NextReminder

reminders = Deadlines("reminder", NextReminder.objects, "due", Remind())


def follow(turns: list[NewTurn], **_: Any) -> None:
    for turn in turns:
        if due := next_due(turn.state):
            NextReminder.objects.update_or_create(pk=turn.conversation_id, defaults={"due": due})
        elif turn.state.reminders or any(type(event) is ReminderEvent for event in turn.events):
            NextReminder.objects.filter(pk=turn.conversation_id).delete()
