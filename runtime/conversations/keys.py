"""API keys. Only their hashes are stored."""

import secrets
from hashlib import sha256

from channels.db import database_sync_to_async

from runtime.conversations.models import ApiKey
from runtime.conversations.recent import Recent

_digests = Recent(lambda: set(ApiKey.objects.values_list("digest", flat=True)))


def _digest(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def create_key(author: str) -> str:
    key = f"tl_{secrets.token_urlsafe(32)}"
    ApiKey.objects.create(digest=_digest(key), beginning=key[:9], author=author)
    return key


async def is_valid_key(key: str) -> bool:
    digest = _digest(key)
    # A key that was made a moment ago works at once.
    return digest in await _digests.get() or await database_sync_to_async(ApiKey.objects.filter(digest=digest).exists)()
