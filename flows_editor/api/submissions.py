"""What users have filled in, as a table for each form."""

from datetime import datetime
from functools import partial
from typing import Any, Literal
from zoneinfo import ZoneInfo

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.text import slugify
from ninja import Query, Router
from ninja.errors import HttpError

from flows_editor.api.bots import existing_bot
from flows_editor.api.schemas import Schema
from runtime.bot.slots import FieldType
from runtime.conversations.deployments import snapshot_of
from runtime.transcripts import spreadsheets
from runtime.transcripts.downloads import download
from runtime.transcripts.finding import Period, RowId, Text
from runtime.transcripts.submissions import Table, forms_of
from runtime.translation import tr
from talkloom.teams import audit
from talkloom.teams.guards import Needs

router = Router(tags=["submissions"], auth=Needs("agent"))
ROWS_A_PAGE = 100
CSV, XLSX = "text/csv; charset=utf-8", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class SubmittedForm(Schema):
    flow: str
    node: str
    submissions: int
    latest: datetime


class FormQuery(Period):
    flow: Text
    node: Text


class SubmissionQuery(FormQuery):
    before: RowId | None = None
    """The id of the last one on the page before."""


class SpreadsheetQuery(FormQuery):
    format: Literal["csv", "xlsx"]
    separator: spreadsheets.Separator = ","


class SubmissionColumn(Schema):
    name: str
    label: str
    type: FieldType | None


class SubmissionRow(Schema):
    id: int
    created_at: datetime
    conversation: int
    user: str
    deployment: int
    answers: dict[str, Any]


class SubmissionPage(Schema):
    columns: list[SubmissionColumn]
    rows: list[SubmissionRow]
    more: bool
    count: int


@router.get("/bots/{bot}/submitted-forms", response=list[SubmittedForm])
def list_submitted_forms(request: HttpRequest, bot: str) -> list[SubmittedForm]:
    return [SubmittedForm(**form._asdict()) for form in forms_of(existing_bot(bot).id)]


@router.get("/bots/{bot}/submissions", response=SubmissionPage)
def list_submissions(request: HttpRequest, bot: str, query: Query[SubmissionQuery]) -> SubmissionPage:
    table = Table(existing_bot(bot).id, query.flow, query.node, query)
    rows = table.page(query.before, ROWS_A_PAGE + 1)
    return SubmissionPage(
        columns=[SubmissionColumn(**column._asdict()) for column in table.columns()],
        rows=[SubmissionRow.model_validate(row, from_attributes=True) for row in rows[:ROWS_A_PAGE]],
        more=len(rows) > ROWS_A_PAGE,
        count=table.count(),
    )


@router.get("/bots/{bot}/submissions/export", openapi_extra={"responses": {200: {"content": {CSV: {}, XLSX: {}}}}})
def export_submissions(request: HttpRequest, bot: str, query: Query[SpreadsheetQuery]) -> StreamingHttpResponse:
    """Times are in the bot's time zone."""
    live = existing_bot(bot).live_id
    table = Table(bot, query.flow, query.node, query)
    zone = ZoneInfo(snapshot_of(live).settings.timezone if live else "UTC")
    name = f"{bot}-{slugify(query.flow)}-{slugify(query.node)}.{query.format}"
    if query.format == "csv":
        answer = download(name, CSV, partial(spreadsheets.write_csv, table, zone, separator=query.separator))
    elif table.count() <= spreadsheets.MOST_ROWS:
        answer = download(name, XLSX, partial(spreadsheets.write_xlsx, table, zone))
    else:
        message = tr("A sheet holds at most {most} rows. Choose a shorter period, or CSV.", most=spreadsheets.MOST_ROWS)
        raise HttpError(422, message)
    audit.record(request.user.get_username(), "submissions.exported", bot, name[:200])
    return answer
