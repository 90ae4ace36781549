"""The versions of a bot's files."""

from datetime import datetime

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from ninja import Router, Status

from flows_editor import bots, drafts
from flows_editor.api.bots import existing_bot
from flows_editor.api.schemas import Schema
from flows_editor.changes import Change, change_of
from flows_editor.models import TABLES
from runtime.translation import tr
from talkloom.history.models import FileVersion
from talkloom.history.versions import earlier_version
from talkloom.teams.guards import Needs

router = Router(tags=["history"], auth=Needs("viewer"))
PAGE = 50


class Version(Schema):
    path: str
    number: int
    author: str
    created_at: datetime
    deleted: bool
    latest: bool
    set_aside: bool


class VersionPage(Schema):
    versions: list[Version]
    """The newest first."""
    has_more: bool


class Comparisons(Schema):
    to_earlier: Change
    """What this version changed."""
    to_draft: Change
    """What restoring it would change."""


class WhichVersion(Schema):
    path: str
    number: int


@router.get("/bots/{bot}/history", response=list[Version])
def list_files(request: HttpRequest, bot: str) -> list[Version]:
    """The latest version of every file that the bot has or has had."""
    found = [version for table in TABLES for version in _listed(_of(bot, table).filter(latest=True))]
    return sorted(found, key=lambda version: version.path)


@router.get("/bots/{bot}/history/versions", response=VersionPage)
def list_versions(request: HttpRequest, bot: str, path: str, before: int | None = None) -> VersionPage:
    rows = _of(bot, drafts.table_of(path)).filter(path=path).order_by("-number")
    versions = _listed(rows if before is None else rows.filter(number__lt=before), PAGE + 1)
    return VersionPage(versions=versions[:PAGE], has_more=len(versions) > PAGE)


@router.get("/bots/{bot}/history/version", response=Comparisons)
def compare_version(request: HttpRequest, bot: str, path: str, number: int) -> Comparisons:
    version = _existing_version(bot, path, number)
    earlier, in_draft = earlier_version(version), drafts.draft_texts(bot, [path])
    return Comparisons(
        to_earlier=change_of(path, earlier.content if earlier else None, version.content),
        to_draft=change_of(path, in_draft.get(path), version.content),
    )


@router.post("/bots/{bot}/history/restore", response={204: None}, auth=Needs("author"))
def restore_version(request: HttpRequest, bot: str, which: WhichVersion) -> Status[None]:
    bots.restore_version(_existing_version(bot, which.path, which.number), request.user.get_username())
    return Status(204, None)


def _of(bot: str, table: type[FileVersion]) -> QuerySet[FileVersion]:
    return table.objects.filter(bot=existing_bot(bot))


def _listed(rows: QuerySet[FileVersion], most: int | None = None) -> list[Version]:
    described = rows.annotate(deleted=Q(content__isnull=True)).values(*Version.model_fields)
    return [Version.model_validate(row) for row in described[:most]]


def _existing_version(bot: str, path: str, number: int) -> FileVersion:
    if not (version := _of(bot, drafts.table_of(path)).filter(path=path, number=number).first()):
        raise Http404(tr("{path} has no version {number}.", path=path, number=number))
    return version
