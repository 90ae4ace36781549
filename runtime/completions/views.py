"""The routes that OpenAI's clients expect, as a part of the chat API."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from channels.db import database_sync_to_async
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from ninja import Router
from ninja.decorators import decorate_view

from runtime.completions.replies import complete, in_openais_words, no_such_bot
from runtime.completions.schemas import BotAsModel, Completion, CompletionRequest, ModelList, OpenAiError
from runtime.conversations.api.direct_route import beyond_key
from runtime.conversations.api.messages import NOT_STORED, Reply, refusal
from runtime.conversations.api.views import as_response, key_of
from runtime.conversations.deployments import snapshot_of
from runtime.conversations.models import Bot

View = Callable[..., Awaitable[HttpResponseBase]]

router = Router(tags=["OpenAI"])


def _refusing_as_openai(view: View) -> View:
    """Rewords every refusal, also those of the key's check and of the schema."""

    @wraps(view)
    async def reworded(request: HttpRequest, **path: Any) -> HttpResponseBase:
        try:
            response = await view(request, **path)
        except DatabaseError:
            response = as_response(refusal(503, NOT_STORED))
        if response.status_code >= 400 and isinstance(response, HttpResponse):
            return as_response(in_openais_words(Reply(response.status_code, dict(response.items()), response.content)))
        return response

    return reworded


@router.get("/models", response={200: ModelList, frozenset({401, 429}): OpenAiError}, operation_id="list_models")
@decorate_view(_refusing_as_openai)
async def list_models(request: HttpRequest) -> ModelList | HttpResponseBase:
    """The deployed bots that this key is for."""
    key = key_of(request)
    if refused := await beyond_key(key._replace(bots=None), ""):  # only its rate, since no bot is asked for
        return as_response(refused)
    return ModelList(data=await _deployed(key.bots))


@router.get(
    "/models/{bot}", response={200: BotAsModel, frozenset({401, 403, 404, 429}): OpenAiError}, operation_id="read_model"
)
@decorate_view(_refusing_as_openai)
async def read_model(request: HttpRequest, bot: str) -> BotAsModel | HttpResponseBase:
    if refused := await beyond_key(key_of(request), bot):
        return as_response(refused)
    if not (found := await _deployed(frozenset([bot]))):
        return as_response(no_such_bot(bot))
    return found[0]


@router.post(
    "/chat/completions",
    response={200: Completion, frozenset({400, 401, 403, 404, 409, 429, 503}): OpenAiError},
    operation_id="create_chat_completion",
    openapi_extra={"responses": {200: {"content": {"text/event-stream": {"schema": {"type": "string"}}}}}},
)
@decorate_view(_refusing_as_openai)
async def create_chat_completion(request: HttpRequest, asked: CompletionRequest) -> HttpResponseBase:
    """Takes one turn, in the conversation that the earlier messages belong to."""
    return as_response(await complete(asked, request.headers, key_of(request)))


@database_sync_to_async
def _deployed(among: frozenset[str] | None) -> list[BotAsModel]:
    bots = Bot.objects.exclude(live=None) if among is None else Bot.objects.exclude(live=None).filter(id__in=among)
    return [
        BotAsModel(id=bot, created=int(created_at.timestamp()), name=snapshot_of(live).settings.name)
        for bot, created_at, live in bots.order_by("id").values_list("id", "created_at", "live")
    ]
