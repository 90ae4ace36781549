"""The inbox, in which support agents take conversations over from their bots."""

import asyncio
from datetime import datetime
from typing import Annotated, Any, Literal

from channels.db import database_sync_to_async
from django.db.models import Case, Count, Q, When
from django.http import HttpRequest
from ninja import Query, Router, Status
from ninja.errors import HttpError
from pydantic import Field

from flows_editor.api.schemas import Schema
from flows_editor.api.transcripts import existing_conversation
from flows_editor.dev_chat.views import DevTurn
from runtime.conversations import news, store
from runtime.conversations.api.messages import NOT_STORED
from runtime.conversations.api.schemas import MessageText
from runtime.conversations.turns import Message, Stopping, start_turn
from runtime.engine.handover import Attend, HandBack
from runtime.engine.masking import shown_slots
from runtime.engine.ports import Impossible, Listener
from runtime.engine.state import Handover
from runtime.engine.users import name_of
from runtime.inbox.models import OpenHandover
from runtime.transcripts.exporting import SEEN_BY_USER
from talkloom.teams.guards import Needs
from talkloom.teams.roles import bots_of

router = Router(tags=["inbox"], auth=Needs("agent"))

MOST_LISTED, WAIT_SECONDS = 200, 25


class InboxEntry(Schema):
    id: int
    bot: str
    since: datetime
    until: datetime
    agent: str
    customer: str
    latest_message: str
    unanswered: bool


class Inbox(Schema):
    entries: list[InboxEntry]
    """The asker's own, then those that no one has taken, then the others; in each group the oldest first."""
    total: int
    waiting: int
    """How many no one has taken."""
    calling: int
    """Those, and the asker's own that lack an answer."""


class Standing(Schema):
    customer: str
    slots: dict[str, Any]
    user: dict[str, Any] | None
    handover: Handover | None


class InboxNews(Schema):
    turns: list[DevTurn]
    standing: Standing | None
    """After the last of the turns, if there are any."""


class Deed(Schema):
    id: str = Field(min_length=1, max_length=100)
    """A deed that is sent again is not done again."""
    do: Literal["attend", "hand_back"]
    text: MessageText = ""


@router.get("/inbox", response=Inbox)
def read_inbox(request: HttpRequest) -> Inbox:
    rows = OpenHandover.objects.filter(conversation__bot__in=bots_of(request.user, "agent"))
    own, untaken = Q(agent=request.user.get_username()), Q(agent="")
    urgency = Case(When(own, then=0), When(untaken, then=1), default=2)
    listed = rows.select_related("conversation").order_by(urgency, "since")[:MOST_LISTED]
    counts = rows.aggregate(
        total=Count("pk"),
        waiting=Count("pk", filter=untaken),
        calling=Count("pk", filter=untaken | own & Q(unanswered=True)),
    )
    return Inbox(entries=list(map(_entry, listed)), **counts)


def _entry(row: OpenHandover) -> InboxEntry:
    columns = {name: getattr(row, name) for name in InboxEntry.model_fields.keys() - {"id", "bot"}}
    return InboxEntry(id=row.pk, bot=row.conversation.bot_id, **columns)


@database_sync_to_async
def _address(bot: str, conversation: int) -> store.Address:
    return store.Address(bot, "live", existing_conversation(bot, conversation).conversation.name)


@router.get("/bots/{bot}/inbox/{conversation}", response=InboxNews)
async def follow_conversation(
    request: HttpRequest, bot: str, conversation: int, after: Annotated[int | None, Query(ge=0, lt=2**31)] = None
) -> InboxNews:
    """The latest turns. With `after`, it waits a while for those that follow that one."""
    address = await _address(bot, conversation)
    if after is None:
        turns = await database_sync_to_async(store.latest_turns)(address, news.MOST_TURNS)
    else:
        turns = await news.turns_after(address, after, WAIT_SECONDS)
    if not turns:
        return InboxNews(turns=[], standing=None)
    state = turns[-1].state
    standing = Standing(
        customer=name_of(state.user), slots=shown_slots(state), user=state.user, handover=state.handover
    )
    return InboxNews(turns=[_messages_only(turn) for turn in turns], standing=standing)


def _messages_only(turn: store.Outcome) -> DevTurn:
    shown = [event for event in turn.events if event.type in SEEN_BY_USER]
    return DevTurn(number=turn.number, id=None, events=[*shown], at=turn.state.last_active)


@router.post("/bots/{bot}/inbox/{conversation}", response={204: None})
async def act_as_agent(request: HttpRequest, bot: str, conversation: int, deed: Deed) -> Status[None]:
    address, agent = await _address(bot, conversation), (await request.auser()).get_username()
    intervention = Attend(agent, deed.text.strip()) if deed.do == "attend" else HandBack(agent)
    try:
        await asyncio.shield(
            start_turn(address, Message(None, f"agent:{deed.id}", intervention=intervention), Listener())
        )
    except Impossible as error:
        raise HttpError(409, str(error)) from None
    except Stopping:
        raise HttpError(503, NOT_STORED) from None
    return Status(204, None)
