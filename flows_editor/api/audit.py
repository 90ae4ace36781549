"""The audit log: all of it for administrators, and one bot's for its publishers."""

from datetime import datetime
from typing import Annotated

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from flows_editor.api.bots import existing_bot
from flows_editor.api.schemas import Schema
from runtime.conversations.moments import Moment
from talkloom.teams.guards import Needs
from talkloom.teams.models import AuditEntry

router = Router(tags=["audit"], auth=Needs("administrator"))
PAGE = 50
Name = Annotated[str, Field(max_length=150, pattern=r"^[^\x00]*$")]


class AuditFilter(BaseModel):
    actor: Name | None = None
    action: Name | None = None
    of_bot: Name | None = None
    until: Moment | None = None
    before: int | None = None
    """The id of the last entry of the page before."""


class AuditLine(Schema):
    id: int
    at: datetime
    actor: str
    """Empty for a sign-in under a name that no account has."""
    action: str
    bot: str
    subject: str


class AuditChoices(Schema):
    actors: list[str]
    actions: list[str]
    bots: list[str]


class AuditPage(Schema):
    entries: list[AuditLine]
    """The newest first."""
    has_more: bool
    choices: AuditChoices | None
    """What there is to filter by. Only a first page has it."""


@router.get("/audit", response=AuditPage)
def read_audit_log(request: HttpRequest, wanted: Query[AuditFilter]) -> AuditPage:
    return _page(AuditEntry.objects.all(), wanted)


@router.get("/bots/{bot}/audit", response=AuditPage, auth=Needs("publisher"))
def read_audit_log_of_bot(request: HttpRequest, bot: str, wanted: Query[AuditFilter]) -> AuditPage:
    # Earlier entries are about a deleted bot that had the same id.
    return _page(AuditEntry.objects.filter(bot=bot, at__gte=existing_bot(bot).created_at), wanted)


def _page(rows: QuerySet[AuditEntry], wanted: AuditFilter) -> AuditPage:
    lookups = {
        "actor": wanted.actor,
        "action": wanted.action,
        "bot": wanted.of_bot,
        "at__lte": wanted.until,
        "id__lt": wanted.before,
    }
    found = rows.filter(**{lookup: value for lookup, value in lookups.items() if value is not None})
    entries = [AuditLine.model_validate(row) for row in found.order_by("-id").values()[: PAGE + 1]]
    choices = _choices(rows) if wanted.before is None else None
    return AuditPage(entries=entries[:PAGE], has_more=len(entries) > PAGE, choices=choices)


def _choices(rows: QuerySet[AuditEntry]) -> AuditChoices:
    found = list(rows.values_list("bot", "action", "actor").distinct())  # one pass through one index
    bots, actions, actors = (sorted({row[column] for row in found} - {""}) for column in range(3))
    return AuditChoices(actors=actors, actions=actions, bots=bots)
