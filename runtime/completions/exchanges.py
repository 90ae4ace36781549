"""Finds a request's conversation from the history that it repeats.

Two people may send the very same history. So each answer is continued once, by whoever comes first: they have said
and seen the same, and it does not matter who gets which. Whoever comes to an answer that has been continued is
editing or regenerating, and gets a copy. Nothing is copied or repeated unless it is the same whoever asks.
"""

import uuid
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from channels.db import database_sync_to_async
from django.db import transaction
from django.utils import timezone

from runtime.completions.histories import Line, Sender, is_users
from runtime.completions.models import Exchange
from runtime.completions.rows import Rows, add, where
from runtime.conversations import names, store
from runtime.conversations.batching import Batcher
from runtime.conversations.news import MOST_TURNS
from runtime.conversations.statements import read_rows
from runtime.conversations.store import Address, Outcome

RETRIED_WITHIN = timedelta(minutes=11)  # OpenAI's libraries wait for ten
_FREE = "is_continued = FALSE"  # for a NOT, SQLite would use no index
_SETTLE = f"""
    UPDATE completions_exchange SET turn = %s, heard = %s, trail = %s, state = %s, is_only_words = %s,
        conversation_id = ({store.CONVERSATION_ID})
    WHERE id = %s RETURNING id
"""


@dataclass(frozen=True)
class Request:
    sender: Sender
    history: list[Line]
    message: Line
    attempt: int
    idempotency_key: str | None

    @property
    def lines(self) -> list[Line]:
        return [*self.history, self.message]

    @cached_property
    def digest(self) -> str:
        return self.sender.digest(self.lines)

    @property
    def message_id(self) -> str:
        return f"chatcmpl-{self.sender.digest(self.idempotency_key or uuid.uuid4())}"


class Placed(NamedTuple):
    exchange: Exchange
    unheard: list[Outcome]
    """The turns that the client knows nothing of."""


def address_of(exchange: Exchange) -> Address:
    return Address(exchange.bot, "live", exchange.name)


@transaction.atomic
def _place_all(requests: list[Request]) -> list[Placed | None]:
    """None if a request repeats one of several people's, and its answer would depend on whose."""
    found = [_retried(request) or (_named if request.sender.conversation else _traced)(request) for request in requests]
    return [_with_unheard(exchange) if exchange else None for exchange in found]


def _with_unheard(exchange: Exchange) -> Placed:
    return Placed(exchange, store.turns_after(address_of(exchange), exchange.heard_before, MOST_TURNS))


def _retried(request: Request) -> Exchange | None:
    if request.idempotency_key:
        return where("message_id = %s", request.message_id).one()
    if not request.attempt:
        return None
    now = timezone.now()
    earlier = where("request = %s AND attempt < %s", request.digest, request.attempt)
    return _claim(
        earlier.also("tried_at > %s", now - RETRIED_WITHIN).also(_FREE), attempt=request.attempt, tried_at=now
    )


def _claim(rows: Rows, **change: object) -> Exchange | None:
    """Changes the newest so that it is no longer among them. Another server may be after the same one."""
    while row := rows.newest():
        if rows.also("id = %s", row.id).update(**change):
            return row
    return None


def _named(request: Request) -> Exchange:
    sender, name = request.sender, request.sender.conversation or ""
    latest = where("name = %s AND bot = %s", name, sender.bot).newest()
    if latest is None:
        turns = store.latest_turns(Address(sender.bot, "live", name), 1)
        return _add(request, name, turns[0].number if turns else 0)
    if latest.request == request.digest and not latest.trail.startswith(sender.ending(request.history)):
        return latest  # its history does not reach the latest answer, so it asks for that one again
    where("id = %s", latest.id).update(is_continued=True)
    return _add(request, name, max(latest.heard, latest.heard_before))


def _traced(request: Request) -> Exchange | None:
    if (ends := _ends_of(request.sender, request.history)) is None:
        return _anew(request)
    if free := _claim(ends.also(_FREE), is_continued=True):
        return _add(request, free.name, max(free.heard, free.heard_before), follows=free)
    same = ends.followers().also("request = %s AND NOT is_only_words", request.digest)
    if done := same.newest():  # to run it again would change nothing, or do something twice
        others = same.also("id <> %s", done.id)
        differing = others.also("(trail <> %s OR state <> %s)", done.trail, done.state) if done.turn else others
        return None if differing.one() else done
    end = ends.newest()
    return (
        _branch(request, end) if end and end.turn and not ends.also("state <> %s", end.state).one() else _anew(request)
    )


def _ends_of(sender: Sender, history: list[Line]) -> Rows | None:
    """The exchanges at which this history may end."""
    if history and is_users(history[-1]):  # its answer broke off, or the message never arrived
        answered = next((n for n in range(len(history), 0, -1) if not is_users(history[n - 1])), 0)
        return _answered_otherwise(sender, history) or _ends_of(sender, history[:answered])
    if not history:
        return None
    if (whole := where("trail = %s", sender.trail(history))).one():
        return whole
    if sender.is_told_by(history):
        trimmed = where("trail >= %s AND trail < %s", ending := sender.ending(history), f"{ending}a")
        # Among a person's own chats, those that have gone on since are out of the question.
        if sender.person and (name := _only_name(trimmed.also(_FREE))):
            return trimmed.also("name = %s", name)
        if trimmed.one():
            return trimmed if _only_name(trimmed) else None
    return _answered_otherwise(sender, history[:-1])


def _answered_otherwise(sender: Sender, lines: list[Line]) -> Rows | None:
    """The user has stopped the answer to these lines, or the client has changed it."""
    rows = where("request = %s", sender.digest(lines))
    if len(lines) == 1 and not sender.person:  # an opening, which may be that of a chat with another model
        rows = rows.also("is_only_words")
    elif not sender.is_told_by(lines):
        rows = rows.also("is_whole")
    return rows if _only_name(rows) else None


def _only_name(rows: Rows) -> str | None:
    """If they are all of one conversation."""
    return row.name if (row := rows.one()) and not rows.also("name <> %s", row.name).one() else None


def _anew(request: Request) -> Exchange:
    """Only the last message runs. A history of nothing but a client's own greeting is no loss."""
    is_lost = any(is_users(line) and not is_users(reply) for line, reply in pairwise(request.history))
    return _add(request, names.made_by("openai", uuid.uuid4().hex), 0, is_lost=is_lost)


def _branch(request: Request, end: Exchange) -> Exchange:
    if not (turns := store.turns_after(address_of(end), end.turn - 1, 1)):
        return _anew(request)
    if turns[0].state.handover:  # a person has read it, and cannot be wound back
        return _add(request, end.name, end.heard, follows=end)
    name = names.for_copy_of(end.name)
    store.copy_beginning(address_of(end), end.turn, name)
    return _add(request, name, end.turn, follows=end)


def _add(request: Request, name: str, heard: int, follows: Exchange | None = None, is_lost: bool = False) -> Exchange:
    exchange = Exchange(
        message_id=request.message_id,
        bot=request.sender.bot,
        name=name,
        request=request.digest,
        follows=follows.id if follows else None,
        is_whole=not follows or (follows.is_whole and len(request.history) > follows.length),
        length=len(request.lines),
        is_lost=is_lost,
        heard_before=heard,
        attempt=request.attempt,
    )
    return add(exchange)


@transaction.atomic
def _settle_all(exchanges: list[Exchange]) -> list[None]:
    for exchange in exchanges:
        answered = exchange.turn, exchange.heard, exchange.trail, exchange.state, exchange.is_only_words
        read_rows(_SETTLE, *answered, *address_of(exchange), exchange.id)
    return [None] * len(exchanges)


place = Batcher(_place_all)
settle = Batcher(_settle_all)


@database_sync_to_async
def prune() -> None:
    """Those that were never answered. The others go with their conversation."""
    Exchange.objects.filter(conversation=None, tried_at__lt=timezone.now() - timedelta(days=1)).delete()
