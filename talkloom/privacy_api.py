"""The chat API's routes for a user's rights. They lie above the runtime, since they write the audit log."""

from functools import partial

from asgiref.sync import sync_to_async
from django.http import Http404, HttpRequest, HttpResponseBase
from ninja.errors import HttpError
from pydantic import BaseModel

from runtime.conversations.api.direct_route import beyond_key
from runtime.conversations.api.schemas import Refusal
from runtime.conversations.api.views import as_response, chat_api, key_of
from runtime.conversations.models import ApiKey, Bot
from runtime.transcripts import erasing, exporting
from runtime.transcripts.downloads import download
from runtime.transcripts.models import Summary
from talkloom.teams import audit

REFUSALS = {frozenset({401, 403, 404, 429}): Refusal}


class Erased(BaseModel):
    conversations: int


async def _refusal(request: HttpRequest, bot: str, name: str) -> HttpResponseBase | None:
    if refused := await beyond_key(key := key_of(request), bot):
        return as_response(refused)
    if not key.reads_transcripts:
        raise HttpError(403, "This key is for chatting only, and neither exports nor erases.")
    if not (bot.isprintable() and await Bot.objects.filter(id=bot).aexists()):
        raise Http404(f"There is no bot {bot!r}.")
    if not name.isprintable():
        raise Http404(f"No conversation or user is named {name!r}.")
    return None


@sync_to_async
def _record(request: HttpRequest, action: str, bot: str, subject: str = "") -> None:
    key = ApiKey.objects.filter(id=key_of(request).id).first()
    audit.record(f"{key.beginning if key else 'tl_'}…", action, bot, subject)


@chat_api.delete(
    "/bots/{bot}/conversations/{conversation}",
    response={200: Erased, **REFUSALS},
    tags=["privacy"],
    operation_id="erase_conversation",
)
async def erase_conversation(request: HttpRequest, bot: str, conversation: str) -> Erased | HttpResponseBase:
    """With its submissions and all else that holds its words. A turn that is running ends first."""
    if refused := await _refusal(request, bot, conversation):
        return refused
    if not (erased := await erasing.erase_conversation(bot, conversation)):
        raise Http404(f"The bot {bot!r} has no conversation {conversation!r}.")
    await _record(request, "conversation.erased", bot, f"#{erased}")
    return Erased(conversations=1)


@chat_api.get(
    "/bots/{bot}/users/{path:user}",
    response={200: dict[str, object], **REFUSALS},
    tags=["privacy"],
    operation_id="export_user",
)
async def export_user(request: HttpRequest, bot: str, user: str) -> HttpResponseBase:
    """The messages, slots and submissions of each conversation whose `user` has this id."""
    if refused := await _refusal(request, bot, user):
        return refused
    await _record(request, "customer.exported", bot)
    write = partial(exporting.write_json, bot, Summary.objects.filter(bot=bot, user_id=user), traced=False)
    return await sync_to_async(download)(f"{bot}-user.json", "application/json", write)


@chat_api.delete(
    "/bots/{bot}/users/{path:user}", response={200: Erased, **REFUSALS}, tags=["privacy"], operation_id="erase_user"
)
async def erase_user(request: HttpRequest, bot: str, user: str) -> Erased | HttpResponseBase:
    """Each conversation whose `user` has this id. There need not be any."""
    if refused := await _refusal(request, bot, user):
        return refused
    erased = await erasing.erase_user(bot, user)
    await _record(request, "customer.erased", bot, f"{erased} ×")
    return Erased(conversations=erased)
