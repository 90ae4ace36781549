"""Finding, reading and erasing live conversations."""

from datetime import datetime
from typing import Any

from asgiref.sync import sync_to_async
from django.db.models import F
from django.http import Http404, HttpRequest
from ninja import Query, Router
from pydantic import Field

from flows_editor.api.bots import existing_bot
from flows_editor.api.schemas import Schema
from flows_editor.dev_chat.views import DevTurn
from runtime.conversations.models import Turn
from runtime.conversations.store import Channel
from runtime.engine.masking import shown_slots
from runtime.transcripts import erasing, exporting, finding
from runtime.transcripts.finding import Cursor, Filters, Flag
from runtime.transcripts.models import Summary
from runtime.translation import tr
from talkloom.teams import audit
from talkloom.teams.guards import Needs
from talkloom.teams.roles import has_role

router = Router(tags=["transcripts"], auth=Needs("agent"))
CONVERSATIONS_A_PAGE, TURNS_A_PAGE = 50, 100


class ConversationQuery(Filters):
    after: Cursor | None = None
    """The `next` of the page before."""


class ConversationSummary(Schema):
    id: int
    name: str
    started_at: datetime
    last_at: datetime
    turns: int
    channel: Channel
    user: str
    deployments: list[int]
    """The numbers of the one that it began on and, if that is another, of the one that it ended on."""
    first_message: str
    flags: list[Flag]
    with_person: bool
    excerpt: list[str]
    """Of a message with the words that were searched for. Every second part is one of them."""


class ConversationPage(Schema):
    conversations: list[ConversationSummary]
    next: str | None


class ConversationCount(Schema):
    count: int


class TranscriptQuery(Schema):
    after: int = Field(default=0, ge=0, lt=2**31)
    """The number of a turn."""


class TranscriptPage(Schema):
    summary: ConversationSummary
    turns: list[DevTurn]
    """For support agents, with messages alone."""
    slots: dict[str, Any]
    user: dict[str, Any] | None


def existing_conversation(bot: str, conversation: int) -> Summary:
    if not (
        summary := Summary.objects.filter(bot=bot, conversation__id=conversation).select_related("conversation").first()
    ):
        raise _gone()
    return summary


def _gone() -> Http404:
    return Http404(tr("This conversation no longer exists."))


def _summaries(ids: list[int], query: str = "") -> list[ConversationSummary]:
    excerpts = finding.excerpts(ids, query)
    rows = Summary.objects.filter(conversation__in=ids).select_related("conversation")
    numbered = rows.annotate(began_on=F("first_deployment__number"), ended_on=F("last_deployment__number"))
    return [
        ConversationSummary.model_validate(
            {key: getattr(row, key) for key in ("started_at", "last_at", "turns", "channel", "first_message")}
            | {
                "id": row.pk,
                "name": row.conversation.name,
                "user": row.user_id,
                "deployments": list(dict.fromkeys([row.began_on, row.ended_on])),
                "flags": [flag for flag in finding.FLAGS if getattr(row, flag)],
                "with_person": row.open_handover,
                "excerpt": excerpts.get(row.pk, []),
            }
        )
        for row in sorted(numbered, key=lambda row: ids.index(row.pk))
    ]


@router.get("/bots/{bot}/conversations", response=ConversationPage)
def list_conversations(request: HttpRequest, bot: str, query: Query[ConversationQuery]) -> ConversationPage:
    ids, cursor = finding.page(finding.found(existing_bot(bot).id, query), query.after, CONVERSATIONS_A_PAGE)
    return ConversationPage(conversations=_summaries(ids, query.q), next=cursor)


@router.get("/bots/{bot}/conversation-count", response=ConversationCount)
def count_conversations(request: HttpRequest, bot: str, query: Query[Filters]) -> ConversationCount:
    return ConversationCount(count=finding.found(existing_bot(bot).id, query).count())


@router.get("/bots/{bot}/conversations/{int:conversation}", response=TranscriptPage)
def read_transcript(request: HttpRequest, bot: str, conversation: int, query: Query[TranscriptQuery]) -> TranscriptPage:
    if not (summaries := _summaries([existing_conversation(existing_bot(bot).id, conversation).pk])):
        raise _gone()
    traced, state = has_role(request.user, bot, "author"), exporting.latest_state(conversation)
    rows = Turn.objects.filter(conversation=conversation, number__gt=query.after).order_by("number")
    turns = [
        DevTurn.model_validate({"number": number, "id": id_, "at": at, "events": exporting.events_of(events, traced)})
        for number, id_, at, events in rows.values_list("number", "message_id", "created_at", "events")[:TURNS_A_PAGE]
    ]
    return TranscriptPage(summary=summaries[0], turns=turns, slots=shown_slots(state), user=state.user)


@router.delete("/bots/{bot}/conversations/{int:conversation}", response=ConversationCount, auth=Needs("publisher"))
async def erase_conversation(request: HttpRequest, bot: str, conversation: int) -> ConversationCount:
    summary = await sync_to_async(lambda: existing_conversation(existing_bot(bot).id, conversation))()
    if not await erasing.erase_conversation(bot, summary.conversation.name):
        raise _gone()
    await sync_to_async(audit.record)(request.user.get_username(), "conversation.erased", bot, f"#{conversation}")
    return ConversationCount(count=1)
