"""Making and revoking API keys, each with its line in the audit log."""

from collections.abc import Collection
from datetime import timedelta
from typing import Annotated

from django.db import transaction
from django.utils import timezone
from pydantic import BaseModel, ConfigDict, Field

from runtime.conversations.keys import create_key, digest_of, keys_have_changed
from runtime.conversations.models import ApiKey
from talkloom.teams.audit import record


class KeyTerms(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Annotated[str, Field(max_length=80)] = ""
    reads_transcripts: bool = True
    rest_only: bool = False
    per_minute: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    days: Annotated[int, Field(ge=1, le=3650)] | None = None


@transaction.atomic
def issue_key(actor: str, bots: Collection[str] | None, terms: KeyTerms) -> str:
    expires_at = timezone.now() + timedelta(days=terms.days) if terms.days else None
    reads = terms.reads_transcripts and not terms.rest_only
    text = create_key(actor, terms.name.strip(), bots, reads, terms.per_minute, expires_at, rest_only=terms.rest_only)
    _record(actor, "key.created", ApiKey.objects.get(digest=digest_of(text)))
    return text


@transaction.atomic
def revoke_key(actor: str, key: ApiKey, bot: str | None = None) -> None:
    """With a `bot`, for that one alone: its publishers have no say about others."""
    if bot and key.bots.exclude(id=bot).exists():
        key.bots.set(key.bots.exclude(id=bot))
        record(actor, "key.revoked", bot, str(key))
    else:
        _record(actor, "key.revoked", key)
        key.delete()
    keys_have_changed()


def _record(actor: str, action: str, key: ApiKey) -> None:
    for bot in key.bots.values_list("id", flat=True) or [""]:
        record(actor, action, bot, str(key))
