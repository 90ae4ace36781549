"""Replaying real conversations against the draft."""

from asgiref.sync import sync_to_async
from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError
from pydantic import Field

from flows_editor.api.bots import existing_bot
from flows_editor.api.schemas import Schema
from flows_editor.replay import MAX_CONVERSATIONS, USUAL_CONVERSATIONS, replay
from runtime.bot.problems import FaultyBot
from runtime.replay.results import ReplayReport
from runtime.translation import tr
from talkloom.teams.guards import Needs
from talkloom.teams.roles import has_role

router = Router(tags=["replay"], auth=Needs("author"))
RUN_SECONDS = 60


class ReplayChoice(Schema):
    conversations: int = Field(default=USUAL_CONVERSATIONS, ge=1, le=MAX_CONVERSATIONS)
    """How many of the latest."""


@router.post("/bots/{bot}/replays", response=ReplayReport)
async def replay_conversations(request: HttpRequest, bot: str, sent: ReplayChoice) -> ReplayReport:
    """Stores nothing, and ends when its caller goes away."""
    may_deploy = await sync_to_async(lambda: has_role(request.user, existing_bot(bot).id, "publisher"))()
    try:
        return await replay(bot, sent.conversations, RUN_SECONDS, shows_sensitive=may_deploy)
    except FaultyBot:
        raise HttpError(422, tr("Nothing can be replayed until the draft's problems are mended.")) from None
