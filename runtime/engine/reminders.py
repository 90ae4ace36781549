"""A reminder has the bot handle an intent at a later time, without a message from the user."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from pydantic_core import to_json

from runtime.engine import events
from runtime.engine.commands import command_text
from runtime.engine.intents import intents_of
from runtime.engine.ports import Impossible, Json, StepFailed
from runtime.engine.state import Reminder, State
from runtime.engine.turn import Turn
from runtime.translation import tr

MOST_REMINDERS, MAX_REMINDER_BYTES = 20, 4000
MOST_UNPROMPTED = 100
"""Or a reminder that sets itself again would run for ever, for a user who has long gone."""
SOONEST = timedelta(seconds=1)


def _record(turn: Turn, did: events.ReminderDeed, reminder: Reminder) -> None:
    turn.record(events.ReminderEvent(payload=events.ReminderStep(did=did, intent=reminder.intent, due=reminder.due)))


def schedule(turn: Turn, reminder: Reminder) -> None:
    """It takes the place of one with the same name. Raises StepFailed."""
    others = [other for other in turn.state.reminders if reminder.name is None or other.name != reminder.name]
    if len(others) >= MOST_REMINDERS or len(to_json(reminder)) > MAX_REMINDER_BYTES:
        fault = tr(
            "A conversation has at most {most} reminders, of {size:,} bytes each.",
            most=MOST_REMINDERS,
            size=MAX_REMINDER_BYTES,
        )
        raise StepFailed("limit", fault)
    if turn.state.unprompted >= MOST_UNPROMPTED:
        fault = tr("No reminder is set after {most} turns without a message from the user.", most=MOST_UNPROMPTED)
        return turn.record_failure(events.Failure(cause="limit", message=fault))
    due = reminder.due if reminder.due.tzinfo else reminder.due.replace(tzinfo=turn.now.tzinfo)
    due = max(due, turn.message.clock + SOONEST).astimezone(UTC)
    while any(other.due == due for other in others):  # the turn of a reminder is known by this time
        due += timedelta(microseconds=1)
    reminder = reminder.model_copy(update={"due": due})
    turn.state.reminders = sorted([*others, reminder], key=lambda one: one.due)
    return _record(turn, "set", reminder)


def cancel(turn: Turn, name: str | None = None, intent: str | None = None, entities: Json | None = None) -> None:
    """Those that have all that is given."""
    for one in list(turn.state.reminders):
        if (name or one.name, intent or one.intent, entities or one.entities) == (one.name, one.intent, one.entities):
            _drop(turn, one, "cancelled")


def user_has_written(turn: Turn) -> None:
    for reminder in [one for one in turn.state.reminders if one.kill_on_user_message]:
        _drop(turn, reminder, "cancelled")


def _drop(turn: Turn, reminder: Reminder, did: events.ReminderDeed) -> None:
    turn.state.reminders.remove(reminder)
    _record(turn, did, reminder)


def next_due(state: State) -> datetime | None:
    """While a person has the conversation, reminders wait."""
    return state.reminders[0].due if state.reminders and not state.handover else None


def flow_over_form(turn: Turn) -> str | None:
    """The flow of a reminder that comes while a form waits, which must not take it for an answer."""
    is_waiting = turn.message.text is None and any(frame.form for frame in turn.state.stack[-1:])
    return intents_of(turn.bot).flow_for(turn, turn.intent) if is_waiting else None


@dataclass(frozen=True, slots=True)
class Remind:
    """Handles the earliest reminder."""

    early: bool = False
    """For tests and authors, who do not wait for it."""

    def apply(self, turn: Turn) -> bool:
        if (due := next_due(turn.state)) is None or not (self.early or due <= turn.message.clock):
            raise Impossible(tr("No reminder is due."))
        _drop(turn, reminder := turn.state.reminders[0], "due")
        if intents_of(turn.bot).named(turn, reminder.intent):
            turn.pending.text = command_text(reminder.intent, reminder.entities)
        else:  # the fallback would tell a user who has said nothing that it has not understood
            fault = tr("Nothing handles the intent {intent!r} of a reminder.", intent=reminder.intent)
            turn.record_failure(events.Failure(cause="template", message=fault))
        return False
