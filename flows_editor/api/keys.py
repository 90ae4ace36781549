"""API keys: those of one bot for its publishers, and all of them for administrators."""

from datetime import datetime

from django.db.models import Prefetch, QuerySet
from django.http import Http404, HttpRequest
from ninja import Router, Status
from pydantic import Field

from flows_editor.api.bots import existing_bot
from flows_editor.api.schemas import Schema
from runtime.conversations.models import ApiKey
from runtime.translation import tr
from talkloom.teams.guards import Needs
from talkloom.teams.keys import KeyTerms, issue_key, revoke_key
from talkloom.teams.roles import bots_of

router = Router(tags=["keys"], auth=Needs("administrator"))
PUBLISHER = Needs("publisher")


class ScopedKeyTerms(KeyTerms):
    bots: list[str] | None = Field(default=None, min_length=1, max_length=1000)
    """Null is all of them, later ones too."""


class NewKey(Schema):
    key: str
    """Shown once: only its hash is stored."""


class ShownKey(Schema):
    id: int
    name: str
    beginning: str
    bots: list[str] | None
    reads_transcripts: bool
    rest_only: bool
    per_minute: int | None
    author: str
    created_at: datetime
    expires_at: datetime | None
    last_used_at: datetime | None


UNRESTRICTED = ScopedKeyTerms()


@router.get("/keys", response=list[ShownKey])
def list_keys(request: HttpRequest) -> list[ShownKey]:
    return _shown(request, ApiKey.objects.all())


@router.post("/keys", response=NewKey)
def make_key(request: HttpRequest, terms: ScopedKeyTerms = UNRESTRICTED) -> NewKey:
    bots = None if terms.bots is None else {existing_bot(bot).id for bot in terms.bots}
    return NewKey(key=issue_key(request.user.get_username(), bots, terms))


@router.delete("/keys/{key}", response={204: None})
def revoke(request: HttpRequest, key: int) -> Status[None]:
    revoke_key(request.user.get_username(), _existing(ApiKey.objects.filter(id=key)))
    return Status(204, None)


@router.get("/bots/{bot}/keys", response=list[ShownKey], auth=PUBLISHER)
def list_keys_of_bot(request: HttpRequest, bot: str) -> list[ShownKey]:
    return _shown(request, existing_bot(bot).keys.all())


@router.post("/bots/{bot}/keys", response=NewKey, auth=PUBLISHER)
def make_key_for_bot(request: HttpRequest, bot: str, terms: KeyTerms) -> NewKey:
    return NewKey(key=issue_key(request.user.get_username(), [existing_bot(bot).id], terms))


@router.delete("/bots/{bot}/keys/{key}", response={204: None}, auth=PUBLISHER)
def revoke_for_bot(request: HttpRequest, bot: str, key: int) -> Status[None]:
    revoke_key(request.user.get_username(), _existing(existing_bot(bot).keys.filter(id=key)), bot)
    return Status(204, None)


def _existing(rows: QuerySet[ApiKey]) -> ApiKey:
    if not (key := rows.first()):
        raise Http404(tr("This key has been revoked already."))
    return key


def _shown(request: HttpRequest, rows: QuerySet[ApiKey]) -> list[ShownKey]:
    visible = Prefetch("bots", bots_of(request.user, "viewer").order_by("id"))
    return [
        ShownKey(
            bots=None if row.all_bots else [bot.id for bot in row.bots.all()],
            **{name: getattr(row, name) for name in ShownKey.model_fields if name != "bots"},
        )
        for row in rows.prefetch_related(visible).order_by("-id")
    ]
