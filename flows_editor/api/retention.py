"""How long a bot keeps conversations, their export, and the erasure of all of one user."""

from functools import partial
from typing import Annotated

from asgiref.sync import sync_to_async
from django.db import transaction
from django.http import HttpRequest, StreamingHttpResponse
from ninja import Query, Router
from pydantic import Field

from flows_editor.api.bots import existing_bot
from flows_editor.api.schemas import Schema
from flows_editor.api.transcripts import ConversationCount, existing_conversation
from runtime.engine.ports import Json
from runtime.engine.users import MAX_ID_CHARACTERS
from runtime.transcripts import erasing, exporting, retention
from runtime.transcripts.downloads import download
from runtime.transcripts.finding import Text
from runtime.transcripts.models import Submission, Summary
from talkloom.teams import audit
from talkloom.teams.guards import Needs

router = Router(tags=["retention"], auth=Needs("publisher"))
JSON_FILE: Json = {"responses": {200: {"content": {"application/json": {}}}}}
Days = Annotated[int, Field(ge=1, le=retention.MOST_DAYS)]


class RetentionPeriod(Schema):
    days: Days | None
    """Since a conversation's last turn. Null keeps them."""


class ProposedPeriod(Schema):
    days: Days


class Expiring(Schema):
    conversations: int
    submissions: int


class OneUser(Schema):
    user: Text = Field(min_length=1, max_length=MAX_ID_CHARACTERS)


@router.get("/bots/{bot}/retention", response=RetentionPeriod, auth=Needs("agent"))
def read_retention(request: HttpRequest, bot: str) -> RetentionPeriod:
    return RetentionPeriod(days=retention.days_of(existing_bot(bot).id))


@router.get("/bots/{bot}/retention/preview", response=Expiring)
def preview_retention(request: HttpRequest, bot: str, query: Query[ProposedPeriod]) -> Expiring:
    """What that period would delete now."""
    expired = retention.expired(existing_bot(bot).id, query.days)
    submissions = Submission.objects.filter(conversation__in=expired.values("conversation"))
    return Expiring(conversations=expired.count(), submissions=submissions.count())


@router.put("/bots/{bot}/retention", response=RetentionPeriod)
@transaction.atomic
def set_retention(request: HttpRequest, bot: str, period: RetentionPeriod) -> RetentionPeriod:
    retention.keep_for(existing_bot(bot).id, period.days)
    audit.record(request.user.get_username(), "retention.changed", bot, f"{period.days} d" if period.days else "∞")
    return period


@router.get("/bots/{bot}/conversations/{int:conversation}/export", auth=Needs("author"), openapi_extra=JSON_FILE)
def export_conversation(request: HttpRequest, bot: str, conversation: int) -> StreamingHttpResponse:
    chosen = Summary.objects.filter(pk=existing_conversation(existing_bot(bot).id, conversation).pk)
    audit.record(request.user.get_username(), "conversation.exported", bot, f"#{conversation}")
    write = partial(exporting.write_json, bot, chosen, traced=True)
    return download(f"{bot}-conversation-{conversation}.json", "application/json", write)


@router.get("/bots/{bot}/user-data", auth=Needs("author"), openapi_extra=JSON_FILE)
def export_user(request: HttpRequest, bot: str, query: Query[OneUser]) -> StreamingHttpResponse:
    chosen = Summary.objects.filter(bot=existing_bot(bot).id, user_id=query.user)
    audit.record(request.user.get_username(), "customer.exported", bot)
    return download(f"{bot}-user.json", "application/json", partial(exporting.write_json, bot, chosen, traced=True))


@router.delete("/bots/{bot}/user-data", response=ConversationCount)
async def erase_user(request: HttpRequest, bot: str, query: Query[OneUser]) -> ConversationCount:
    erased = await erasing.erase_user((await sync_to_async(existing_bot)(bot)).id, query.user)
    await sync_to_async(audit.record)(request.user.get_username(), "customer.erased", bot, f"{erased} ×")
    return ConversationCount(count=erased)
