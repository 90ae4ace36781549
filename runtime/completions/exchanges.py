"""Finds a request's conversation from the history that it repeats.

Two people may send the very same history. So each answer is continued once, by whoever comes first: they have said
and seen the same, and it does not matter who gets which. Whoever comes to an answer that has been continued is
editing or regenerating, and gets a copy. Nothing is copied or repeated unless it is the same whoever asks.
"""

import uuid
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from channels.db import database_sync_to_async
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from runtime.completions.histories import Line, Sender
from runtime.completions.models import Exchange
from runtime.conversations import store
from runtime.conversations.batching import Batcher
from runtime.conversations.models import Conversation
from runtime.conversations.news import MOST_TURNS
from runtime.conversations.store import Address, Outcome

RETRIED_WITHIN = timedelta(minutes=11)  # OpenAI's libraries wait for ten
NAME_PREFIX = "openai-"
_FREE = Q(is_continued__in=[False])  # `=False` becomes a NOT, for which SQLite uses no index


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

    @property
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
        return Exchange.objects.filter(message_id=request.message_id).first()
    if not request.attempt:
        return None
    now = timezone.now()
    earlier = Q(request=request.digest, attempt__lt=request.attempt, tried_at__gt=now - RETRIED_WITHIN)
    return _claim(Exchange.objects.filter(earlier, _FREE), attempt=request.attempt, tried_at=now)


def _claim(rows: QuerySet[Exchange], **change: object) -> Exchange | None:
    """Changes the newest so that it is no longer among them. Another server may be after the same one."""
    while row := rows.order_by("-id").first():
        if rows.filter(id=row.id).update(**change):
            return row
    return None


def _named(request: Request) -> Exchange:
    sender, name = request.sender, request.sender.conversation or ""
    latest = Exchange.objects.filter(name=name, bot=sender.bot).order_by("-id").first()
    if latest is None:
        turns = store.latest_turns(Address(sender.bot, "live", name), 1)
        return _add(request, name, turns[0].number if turns else 0)
    if latest.request == request.digest and not latest.trail.startswith(sender.ending(request.history)):
        return latest  # its history does not reach the latest answer, so it asks for that one again
    Exchange.objects.filter(id=latest.id).update(is_continued=True)
    return _add(request, name, max(latest.heard, latest.heard_before))


def _traced(request: Request) -> Exchange | None:
    if (ends := _ends_of(request.sender, request.history)) is None:
        return _anew(request)
    if free := _claim(ends.filter(_FREE), is_continued=True):
        return _add(request, free.name, max(free.heard, free.heard_before), follows=free)
    same = Exchange.objects.filter(request=request.digest, follows__in=ends.values("id"), is_only_words=False)
    if done := same.order_by("-id").first():  # to run it again would change nothing, or do something twice
        others = same.exclude(id=done.id)
        is_clear = not (others.exclude(trail=done.trail, state=done.state) if done.turn else others).exists()
        return done if is_clear else None
    end = ends.order_by("-id")[0]
    return _branch(request, end) if end.turn and not ends.exclude(state=end.state).exists() else _anew(request)


def _ends_of(sender: Sender, history: list[Line]) -> QuerySet[Exchange] | None:
    """The exchanges at which this history may end."""
    if history and history[-1].role == "user":  # its answer broke off, or the message never arrived
        ends = _answered_otherwise(sender, history)
        while history and history[-1].role == "user":
            history = history[:-1]
        return _ends_of(sender, history) if ends is None else ends
    if not history:
        return None
    if (whole := Exchange.objects.filter(trail=sender.trail(history))).exists():
        return whole
    ending = sender.ending(history)
    if sender.is_told_by(history):
        trimmed = Exchange.objects.filter(trail__gte=ending, trail__lt=f"{ending}a")
        # Among a person's own chats, those that have gone on since are out of the question.
        if sender.person and (own := _if_one_conversation(trimmed.filter(_FREE))) is not None:
            return trimmed.filter(name=own[0].name)
        if trimmed.exists():
            return _if_one_conversation(trimmed)
    return _answered_otherwise(sender, history[:-1])


def _answered_otherwise(sender: Sender, lines: list[Line]) -> QuerySet[Exchange] | None:
    """The user has stopped the answer to these lines, or the client has changed it."""
    rows = Exchange.objects.filter(request=sender.digest(lines))
    if len(lines) == 1 and not sender.person:  # an opening, which may be that of a chat with another model
        rows = rows.filter(is_only_words=True)
    elif not sender.is_told_by(lines):
        rows = rows.filter(is_whole=True)
    return _if_one_conversation(rows)


def _if_one_conversation(rows: QuerySet[Exchange]) -> QuerySet[Exchange] | None:
    names = list(rows.values_list("name", flat=True)[:1])
    return rows if names and not rows.exclude(name=names[0]).exists() else None


def _anew(request: Request) -> Exchange:
    """Only the last message runs. A history of nothing but a client's own greeting is no loss."""
    roles = [line.role for line in request.history]
    is_lost = "user" in roles and "assistant" in roles[roles.index("user") :]
    return _add(request, NAME_PREFIX + uuid.uuid4().hex, 0, is_lost=is_lost)


def _branch(request: Request, end: Exchange) -> Exchange:
    if not (turns := store.turns_after(address_of(end), end.turn - 1, 1)):
        return _anew(request)
    if turns[0].state.handover:  # a person has read it, and cannot be wound back
        return _add(request, end.name, end.heard, follows=end)
    name = f"{end.name.partition('.')[0]}.{uuid.uuid4().hex[:12]}"
    store.copy_beginning(address_of(end), end.turn, name)
    return _add(request, name, end.turn, follows=end)


def _add(request: Request, name: str, heard: int, follows: Exchange | None = None, is_lost: bool = False) -> Exchange:
    return Exchange.objects.create(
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


@transaction.atomic
def _settle_all(exchanges: list[Exchange]) -> list[None]:
    for exchange in exchanges:
        conversation = Conversation.objects.filter(bot=exchange.bot, stage="live", name=exchange.name)
        answered = {name: getattr(exchange, name) for name in ("turn", "heard", "trail", "state", "is_only_words")}
        Exchange.objects.filter(id=exchange.id).update(conversation=conversation.values("id")[:1], **answered)
    return [None] * len(exchanges)


place = Batcher(_place_all)
settle = Batcher(_settle_all)


@database_sync_to_async
def prune() -> None:
    """Those that were never answered. The others go with their conversation."""
    Exchange.objects.filter(conversation=None, tried_at__lt=timezone.now() - timedelta(days=1)).delete()
