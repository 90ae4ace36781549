"""What webhooks are told. A delivery is written with the turn that causes it, so none is lost and none is made up."""

import uuid
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal

from django.db import transaction
from django.db.backends.utils import CursorWrapper
from django.utils import timezone
from pydantic_core import from_json, to_json

from runtime.conversations.statements import marks, write_rows
from runtime.conversations.store import NewTurn
from runtime.engine.events import HandoverEvent
from runtime.engine.masking import shown_slots
from runtime.engine.ports import Json
from runtime.engine.users import id_of
from runtime.webhooks.deliveries import TEST, news
from runtime.webhooks.models import Delivery, Webhook

EventName = Literal["form.completed", "handover.started"]

_ACTIVE = "SELECT id, bot_id, CAST(events AS TEXT) FROM webhooks_webhook WHERE active AND bot_id IN {}"
_ADD = """
    INSERT INTO webhooks_delivery (
        webhook_id, conversation_id, message_id, event, body, created_at, due_at, attempts, cause
    ) VALUES {}
"""


def add_deliveries(turns: list[NewTurn], cursor: CursorWrapper, now: datetime, **_: Any) -> None:
    if not (found := [(turn, name, details) for turn in turns for name, details in _events_of(turn)]):
        return
    bots = list({turn.address.bot for turn, _, _ in found})
    cursor.execute(_ACTIVE.format(marks(len(bots))), bots)
    listeners = defaultdict(list)
    for webhook, bot, names in cursor.fetchall():
        for name in set(from_json(names)):
            listeners[bot, name].append(webhook)
    at, rows = cursor.db.ops.adapt_datetimefield_value(now), []
    for turn, name, details in found:
        bot, _stage, conversation = turn.address
        if not (webhooks := listeners[bot, name]):
            continue
        data = {"bot": bot, "conversation": conversation, "channel": turn.channel, "user_id": id_of(turn.state.user)}
        message = _new_id(), name, _body(name, now, data | details)
        rows += [(webhook, turn.conversation_id, *message, at, at, 0, "") for webhook in webhooks]
    if rows:
        write_rows(cursor, _ADD, rows)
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
