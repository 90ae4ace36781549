"""Bots as zip files, in and out."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from ninja import File, Router, Status, UploadedFile

from flows_editor import bots
from flows_editor.api.bots import existing_bot
from flows_editor.api.deployments import stored_files
from flows_editor.api.schemas import Schema
from runtime.bot.archive import read_archive, write_archive
from runtime.bot.problems import FaultyBot
from runtime.conversations.api.schemas import Refusal
from runtime.indexing.files import content_of
from talkloom.teams.audit import record
from talkloom.teams.guards import Needs, require

router = Router(tags=["archives"], auth=Needs("author"))


class Imported(Schema):
    bot: str
    left_out: list[str]
    """The files that are no part of a bot."""


@router.get(
    "/bots/{bot}/archive",
    openapi_extra={"responses": {200: {"content": {"application/zip": {}}}}},
    auth=Needs("viewer"),
)
def export_bot(request: HttpRequest, bot: str, deployment: int | None = None) -> HttpResponse:
    archive = write_archive(bot, stored_files(bot, deployment), partial(content_of, bot))
    record(request.user.get_username(), "bot.exported", bot, f"#{deployment}" if deployment else "")
    name = f"{bot}.zip" if deployment is None else f"{bot}-{deployment}.zip"
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(archive, "application/zip", headers={"Content-Disposition": disposition})


@router.post("/archives", response={200: Imported, 422: Refusal})
def import_bot(request: HttpRequest, file: File[UploadedFile], into: str | None = None) -> Status[object]:
    """Makes a new bot, or replaces the draft of the bot `into`."""
    require(request, into or None, "author" if into else "publisher")
    author = request.user.get_username()
    try:
        archive = read_archive(file.name or "", file)
        if into:
            bots.import_as_draft(bot := existing_bot(into).id, archive.files, author, archive.contents)
        else:
            bot = bots.import_as_new_bot(archive.bot_id, archive.files, author, archive.contents)
    except FaultyBot as fault:
        return Status(422, Refusal(detail=str(fault)))
    return Status(200, Imported(bot=bot, left_out=archive.others))
