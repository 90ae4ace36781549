"""API keys. Only their hashes are stored."""

import secrets
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from hashlib import sha256
from typing import Any, NamedTuple

from channels.db import database_sync_to_async
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from runtime.conversations.models import ApiKey, Bot
from runtime.conversations.recent import Recent
from runtime.conversations.request_counts import seconds_to_wait


class Key(NamedTuple):
    id: int
    bots: frozenset[str] | None
    """None is all of them."""
    reads_transcripts: bool
    per_minute: int | None
    expires_at: datetime | None
    rest_only: bool

    def allows(self, bot: str) -> bool:
        return self.bots is None or bot in self.bots

    async def seconds_to_wait(self) -> int:
        """Counts one request. Zero, unless it is one too many for this key."""
        return 0 if self.per_minute is None else await seconds_to_wait(f"key:{self.id}", self.per_minute)


@database_sync_to_async
def _look_up(digest: str) -> Key | None:
    return _by_digest(ApiKey.objects.filter(digest=digest)).get(digest)


def _by_digest(rows: QuerySet[ApiKey]) -> dict[str, Key]:
    bots_by_key: dict[tuple[Any, ...], set[str]] = defaultdict(set)
    for bot, *key in rows.values_list(
        "bots", "digest", "id", "all_bots", "reads_transcripts", "per_minute", "expires_at", "rest_only"
    ):
        bots_by_key[tuple(key)].update([bot] if bot else [])
    return {
        digest: Key(id_, None if all_bots else frozenset(bots), *terms)
        for (digest, id_, all_bots, *terms), bots in bots_by_key.items()
    }


_keys = Recent(lambda: _by_digest(ApiKey.objects.all()))
_used: set[int] = set()


def digest_of(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


@transaction.atomic
def create_key(
    author: str,
    name: str = "",
    bots: Collection[str] | None = None,
    reads_transcripts: bool = True,
    per_minute: int | None = None,
    expires_at: datetime | None = None,
    *,
    rest_only: bool = False,
) -> str:
    """Nothing can show it again. With no `bots`, it is for all, later ones too."""
    text = f"tl_{secrets.token_urlsafe(32)}"
    row = ApiKey.objects.create(
        digest=digest_of(text),
        beginning=text[:9],
        author=author,
        name=name,
        all_bots=bots is None,
        reads_transcripts=reads_transcripts,
        per_minute=per_minute,
        expires_at=expires_at,
        rest_only=rest_only,
    )
    row.bots.set(Bot.objects.filter(id__in=bots or ()))
    return text


def keys_have_changed() -> None:
    """This process heeds the change at once, and the others within a second."""
    transaction.on_commit(_keys.forget)


async def key_for(text: str, *, on_rest_channel: bool = False) -> Key | None:
    digest = digest_of(text)
    key = (await _keys.get()).get(digest) or await _look_up(digest)  # one that was made a moment ago works at once
    if not key or (key.rest_only and not on_rest_channel) or (key.expires_at and key.expires_at <= timezone.now()):
        return None
    _used.add(key.id)
    return key


async def note_uses() -> None:
    """A chore, so that a key's last use costs no write a turn."""
    if used := _used.copy():
        _used.clear()
        await database_sync_to_async(ApiKey.objects.filter(id__in=used).update)(last_used_at=timezone.now())
