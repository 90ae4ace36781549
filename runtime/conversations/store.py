"""The log of turns. A turn reads one row and writes one, in SQL, which costs a tenth of the ORM's building it."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Literal, NamedTuple

from django.db import connection, transaction
from django.db.models import Max, QuerySet
from django.dispatch import Signal
from django.utils import timezone
from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from runtime.bot.model import Bot as Snapshot
from runtime.conversations.app_hooks import load_hooks
from runtime.conversations.batching import Batcher
from runtime.conversations.deployments import snapshot_of
from runtime.conversations.models import Conversation, Turn
from runtime.conversations.statements import read_rows, write_rows
from runtime.engine.events import Event, Place
from runtime.engine.ports import Json, Said
from runtime.engine.state import State

EVENTS = TypeAdapter(list[Event])
Channel = Literal["api", "widget", "openai", "studio"]

turns_stored = Signal()
"""Sent with live `turns`, a `cursor` and `now`, inside the transaction that stores them.

What is derived from the log is thus never ahead of it or behind. Receivers run on every turn, so they must be cheap.
"""

CONVERSATION_ID = "SELECT id FROM conversations_conversation WHERE bot_id = %s AND stage = %s AND name = %s"
_LOAD = f"""
    SELECT b.live_id, b.rollbacks, t.conversation_id, t.number, t.history_from, t.deployment_id, t.rollbacks, t.state
    FROM conversations_bot b LEFT JOIN conversations_turn t ON t.id = (
        SELECT id FROM conversations_turn WHERE conversation_id = ({CONVERSATION_ID}) ORDER BY number DESC LIMIT 1
    ) WHERE b.id = %s
"""
_EARLIER_ANSWER = f"""
    SELECT events, state, number, message_id FROM conversations_turn
    WHERE conversation_id = ({CONVERSATION_ID}) AND message_id = %s
"""
_AFTER = f"""
    SELECT events, state, number, message_id FROM conversations_turn
    WHERE conversation_id = ({CONVERSATION_ID}) AND number > %s ORDER BY number LIMIT %s
"""
_MESSAGES = f"""
    SELECT messages FROM conversations_turn WHERE conversation_id = ({CONVERSATION_ID}) AND number >= %s ORDER BY number
"""
_ADD_CONVERSATION = "INSERT INTO conversations_conversation (bot_id, stage, name) VALUES (%s, %s, %s) RETURNING id"
_HOLD = "SELECT FROM conversations_{} WHERE id = ANY(%s) ORDER BY id FOR KEY SHARE"
_ADD_TURN = """
    INSERT INTO conversations_turn (
        conversation_id, number, message_id, deployment_id, rollbacks, history_from, messages, state, events, created_at
    ) VALUES {}
"""


class Address(NamedTuple):
    bot: str
    stage: Literal["live", "draft"]
    conversation: str


class Outcome(NamedTuple):
    events: list[Event]
    state: State
    number: int = 0
    """0 if there was nothing to do, and so no turn."""
    message_id: str | None = None
    repeated: bool = False
    """Its message id was known, so nothing ran."""


@dataclass(frozen=True, slots=True)
class Position:
    """Where a conversation stands, and the deployment that its next turn runs on."""

    conversation_id: int | None
    turns: int
    history_from: int
    state: State
    stored_state: str
    """As it was read, since the turn changes `state` in place."""
    rollbacks: int
    deployment_id: int | None
    snapshot: Snapshot | None
    earlier_answer: Outcome | None


@dataclass
class NewTurn:
    address: Address
    at: Position
    """Where the conversation stood before it."""
    message_id: str | None
    channel: Channel
    restarted: bool
    said: list[Said]
    state: State
    events: list[Event]
    milliseconds: float
    conversation_id: int = field(init=False)

    @property
    def number(self) -> int:
        return self.at.turns + 1

    @cached_property
    def state_before(self) -> State:
        return State.model_validate_json(self.at.stored_state)

    @cached_property
    def completed_forms(self) -> list[tuple[Place, Json]]:
        """Each with its masked values. The event does not name its flow."""
        found, entered = [], None
        for event in self.events:
            if event.type == "NodeEnteredEvent":
                entered = event.payload
            elif event.type == "FormValidationSuccessEvent" and entered:
                found.append((entered, event.payload.validated_slots))
        return found


def _load(wanted: list[tuple[Address, str | None]]) -> list[Position | None]:
    positions: list[Position | None] = []
    with connection.cursor() as cursor:
        for address, message_id in wanted:
            cursor.execute(_LOAD, (*address, address.bot))
            if (row := cursor.fetchone()) is None:
                positions.append(None)
                continue
            live, rollbacks, conversation, turns, history_from, pinned, rollbacks_then, stored = row
            state = State.model_validate_json(stored := stored or "{}")
            deployment = pinned if (state.stack or state.handover) and rollbacks_then == rollbacks else live
            deployment = deployment if address.stage == "live" else None
            earlier = None
            if turns and message_id is not None:
                cursor.execute(_EARLIER_ANSWER, (*address, message_id))
                earlier = next((_outcome(*found) for found in cursor.fetchall()), None)
            snapshot = snapshot_of(deployment) if deployment else None
            positions.append(
                Position(
                    conversation, turns or 0, history_from or 1, state, stored, rollbacks, deployment, snapshot, earlier
                )
            )
    return positions


def _outcome(events: str, state: str, number: int, message_id: str | None) -> Outcome:
    return Outcome(EVENTS.validate_json(events), State.model_validate_json(state), number, message_id)


def _messages(wanted: list[tuple[Address, int]]) -> list[list[Said]]:
    found = []
    with connection.cursor() as cursor:
        for address, first_turn in wanted:
            cursor.execute(_MESSAGES, (*address, first_turn))
            found.append([said for (messages,) in cursor.fetchall() for said in from_json(messages)])
    return found


def _append(turns: list[NewTurn]) -> list[None]:
    now = timezone.now()
    written_now = connection.ops.adapt_datetimefield_value(now)
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # The commit would take these locks last, when it holds rows that a deletion of them is waiting for.
            cursor.execute(_HOLD.format("bot"), [list({turn.address.bot for turn in turns})])
            if known := [turn.at.conversation_id for turn in turns if turn.at.turns]:
                cursor.execute(_HOLD.format("conversation"), [known])
        for turn in turns:
            if turn.at.conversation_id is None:
                cursor.execute(_ADD_CONVERSATION, turn.address)
            turn.conversation_id = turn.at.conversation_id or cursor.fetchone()[0]
        write_rows(cursor, _ADD_TURN, [(*_row(turn), written_now) for turn in turns])
        if live := [turn for turn in turns if turn.address.stage == "live"]:
            load_hooks()
            turns_stored.send(None, turns=live, cursor=cursor, now=now)
    return [None] * len(turns)


def _row(turn: NewTurn) -> tuple[str | int | None, ...]:
    return (
        turn.conversation_id,
        turn.number,
        turn.message_id,
        turn.at.deployment_id,
        turn.at.rollbacks,
        turn.number if turn.restarted else turn.at.history_from,
        to_json(turn.said).decode(),
        turn.state.model_dump_json(),
        EVENTS.dump_json(turn.events).decode(),
    )


load = Batcher(_load)
messages_from = Batcher(_messages)
append = Batcher(_append)


def _turns_of(address: Address) -> QuerySet[Turn]:
    bot, stage, name = address
    return Turn.objects.filter(conversation__bot=bot, conversation__stage=stage, conversation__name=name)


def latest_turns(address: Address, most: int) -> list[Outcome]:
    rows = _turns_of(address).order_by("-number").values_list("events", "state", "number", "message_id")[:most]
    return [_outcome(*row) for row in reversed(list(rows))]


def turns_after(address: Address, number: int, most: int) -> list[Outcome]:
    return [_outcome(*row) for row in read_rows(_AFTER, *address, number, most)]


@transaction.atomic
def copy_beginning(address: Address, turns: int, name: str) -> bool:
    """Makes a conversation of that name from the first turns of this one, if it has that many."""
    kept = list(_turns_of(address).filter(number__lte=turns))
    if len(kept) < turns:
        return False
    if kept:  # otherwise its first turn makes it
        copy = Conversation.objects.create(bot_id=address.bot, stage=address.stage, name=name)
        for turn in kept:
            turn.pk, turn.conversation = None, copy
        Turn.objects.bulk_create(kept)
    return True


def delete_idle_drafts(bot: str, since: datetime, spared: str) -> None:
    """Deletes the dev chat's conversations that have had no turn since then."""
    others = Conversation.objects.filter(bot=bot, stage="draft").exclude(name=spared)
    others.annotate(latest=Max("turns__created_at")).filter(latest__lt=since).delete()
