"""Keeps each live conversation's summary, in the transaction of its turn."""

from datetime import datetime
from typing import Any

from django.db.backends.utils import CursorWrapper

from runtime.conversations.statements import write_rows
from runtime.conversations.store import NewTurn
from runtime.engine.users import id_of
from runtime.sdk.values import clean_text

SHOWN_CHARACTERS = 160

_WRITE = """
    INSERT INTO transcripts_summary AS s (
        conversation_id, started_at, last_at, indexed_turns, bot_id, turns, channel, user_id, first_deployment_id,
        last_deployment_id, first_message, failed, unclaimed, completed_form, handed_over, open_form, open_handover
    ) VALUES {}
    ON CONFLICT (conversation_id) DO UPDATE SET
        last_at = excluded.last_at,
        turns = excluded.turns,
        user_id = coalesce(nullif(s.user_id, ''), excluded.user_id),
        last_deployment_id = excluded.last_deployment_id,
        first_message = coalesce(nullif(s.first_message, ''), excluded.first_message),
        failed = s.failed OR excluded.failed,
        unclaimed = s.unclaimed OR excluded.unclaimed,
        completed_form = s.completed_form OR excluded.completed_form,
        handed_over = s.handed_over OR excluded.handed_over,
        open_form = excluded.open_form,
        open_handover = excluded.open_handover
"""


def follow(turns: list[NewTurn], cursor: CursorWrapper, now: datetime, **_: Any) -> None:
    written = cursor.db.ops.adapt_datetimefield_value(now)
    # In the order in which indexing locks these rows too.
    write_rows(cursor, _WRITE, sorted(_row(turn, written) for turn in turns))


def _row(turn: NewTurn, now: object) -> tuple[Any, ...]:
    happened = {event.type for event in turn.events}
    return (
        turn.conversation_id,
        now,
        now,
        0,
        turn.address.bot,
        turn.number,
        turn.channel,
        id_of(turn.state.user) or "",
        turn.at.deployment_id,
        turn.at.deployment_id,
        _users_message(turn),
        "FailureEvent" in happened,
        "UnclaimedEvent" in happened,
        "FormValidationSuccessEvent" in happened,
        "HandoverEvent" in happened,
        any(frame.form for frame in turn.state.stack),
        turn.state.handover is not None,
    )


def _users_message(turn: NewTurn) -> str:
    text = next((said["content"] for said in turn.said if said["role"] == "user"), "")
    if turn.number == 2 and text.startswith("/"):  # a button of the greeting, whose title says more than its payload
        text = turn.state_before.title_of(text)
    return clean_text(text.strip()[:SHOWN_CHARACTERS])
