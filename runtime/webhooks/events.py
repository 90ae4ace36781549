"""What webhooks are told. A delivery is written with the turn that causes it, so none is lost and none is made up."""

import uuid
from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.utils import timezone
from pydantic_core import to_json

from runtime.conversations.store import NewTurn
from runtime.engine.events import HandoverEvent
from runtime.engine.masking import shown_slots
from runtime.engine.ports import Json
from runtime.engine.users import id_of
from runtime.webhooks.deliveries import TEST, news
from runtime.webhooks.models import Delivery, Webhook

EventName = Literal["form.completed", "handover.started"]

_ADD = """
    INSERT INTO webhooks_delivery (
        webhook_id, conversation_id, message_id, event, body, created_at, due_at, attempts, cause
    ) SELECT id, %s, %s, %s, %s, %s, %s, 0, '' FROM webhooks_webhook
    WHERE bot_id = %s AND active AND CAST(events AS TEXT) LIKE %s
"""


def add_deliveries(turns: list[NewTurn], cursor: CursorWrapper, now: datetime, **_: Any) -> None:
    if not (found := [(turn, name, details) for turn in turns for name, details in _events_of(turn)]):
        return
    at, rows = connection.ops.adapt_datetimefield_value(now), []
    for turn, name, details in found:
        bot, _stage, conversation = turn.address
        data = {"bot": bot, "conversation": conversation, "channel": turn.channel, "user_id": id_of(turn.state.user)}
        body = _body(name, now, data | details)
        rows.append((turn.conversation_id, _new_id(), name, body, at, at, bot, f'%"{name}"%'))
    cursor.executemany(_ADD, rows)
    if cursor.rowcount:
        transaction.on_commit(news.set)


def add_test(webhook: Webhook) -> Delivery:
    now = timezone.now()
    body = _body(TEST, now, {"bot": webhook.bot_id})
    delivery = webhook.deliveries.create(message_id=_new_id(), event=TEST, body=body, due_at=now)
    transaction.on_commit(news.set)
    return delivery


def _events_of(turn: NewTurn) -> Iterator[tuple[EventName, Json]]:
    """The turn has masked its events."""
    for place, values in turn.completed_forms:
        yield "form.completed", {"flow": place.flow, "form": place.node, "values": values}
    for event in turn.events:
        if type(event) is HandoverEvent and event.payload.did == "began":
            yield "handover.started", {"slots": shown_slots(turn.state)}


def _body(name: str, moment: datetime, data: Json) -> str:
    return to_json({"type": name, "timestamp": moment, "data": data}).decode()


def _new_id() -> str:
    return f"msg_{uuid.uuid4().hex}"
