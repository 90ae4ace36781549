"""A Rasa project as a zip file makes a new bot."""

from pathlib import PurePosixPath

from django.http import HttpRequest
from ninja import File, Router, Status, UploadedFile

from flows_editor import bots
from flows_editor.api.schemas import Schema
from runtime.bot.problems import FaultyBot
from runtime.conversations.api.schemas import Refusal
from runtime.rasa import files
from runtime.rasa.report import Kind, Report
from talkloom.teams.guards import Needs, require

router = Router(tags=["rasa"], auth=Needs("author"))


class RasaFinding(Schema):
    kind: Kind
    file: str
    """In the project."""
    line: int
    message: str


class RasaConversion(Schema):
    bot: str
    findings: list[RasaFinding]
    """By kind, then by file and line."""


@router.post("/rasa-projects", response={200: RasaConversion, 422: Refusal})
def import_rasa_project(request: HttpRequest, file: File[UploadedFile]) -> Status[object]:
    from runtime.rasa.conversion import convert

    require(request, None, "publisher")
    name, report = file.name or "", Report()
    try:
        converted = convert(PurePosixPath(name).stem, files.in_archive(name, file), report)
        bot = bots.import_as_new_bot(converted.name, converted.files, request.user.get_username(), {})
    except FaultyBot as fault:
        return Status(422, Refusal(detail=str(fault)))
    findings = [
        RasaFinding(kind=found.kind, file=found.where.file, line=found.where.line, message=found.message)
        for found in report.in_order()
    ]
    return Status(200, RasaConversion(bot=bot, findings=findings))
