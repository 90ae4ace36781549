"""The chat API's routes and its OpenAPI description."""

from collections.abc import AsyncIterator
from typing import Annotated, cast

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from ninja import Query
from ninja.errors import HttpError
from ninja.security import APIKeyQuery, HttpBearer

from runtime.conversations import news, store
from runtime.conversations.api import rest_channel
from runtime.conversations.api.direct_route import beyond_key
from runtime.conversations.api.json_api import JsonApi
from runtime.conversations.api.messages import Reply, answer
from runtime.conversations.api.rest_channel import RestItem, RestMessage
from runtime.conversations.api.schemas import (
    NewMessage,
    News,
    NextReminder,
    OpenHandover,
    Refusal,
    Transcript,
    TranscriptMessage,
    TurnAnswer,
)
from runtime.conversations.keys import Key, key_for
from runtime.engine.masking import shown_slots


class ApiKey(HttpBearer):
    async def authenticate(self, request: HttpRequest, token: str) -> Key | None:
        return await key_for(token)


class RestKey(HttpBearer):
    async def authenticate(self, request: HttpRequest, token: str) -> Key | None:
        return await key_for(token, on_rest_channel=True)


class TokenInQuery(APIKeyQuery):
    param_name = "token"

    async def authenticate(self, request: HttpRequest, key: str | None) -> Key | None:
        return await key_for(key, on_rest_channel=True) if key else None


def key_of(request: HttpRequest) -> Key:
    return cast(Key, request.auth)  # type: ignore[attr-defined]


def as_response(reply: Reply) -> HttpResponseBase:
    if reply.more is None:
        return HttpResponse(reply.body, status=reply.status, headers=reply.headers)
    return StreamingHttpResponse(_whole_body(reply.body, reply.more), headers=reply.headers)


async def _whole_body(first: bytes, more: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    yield first
    async for part in more:
        yield part


chat_api = JsonApi(
    title="Talkloom chat API",
    version="1",
    description="Talk to the live deployment of a bot. `talkloom key` makes a key.",
    urls_namespace="chat",
    auth=ApiKey(),
)


@chat_api.post(
    "/bots/{bot}/conversations/{conversation}/messages",
    response={200: TurnAnswer, frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503}): Refusal},
    tags=["conversations"],
    operation_id="send_message",
    openapi_extra={"responses": {200: {"content": {"text/event-stream": {"schema": {"type": "string"}}}}}},
)
async def send_message(request: HttpRequest, bot: str, conversation: str, message: NewMessage) -> HttpResponseBase:
    """Takes one turn. The first message creates the conversation."""
    return as_response(await beyond_key(key_of(request), bot) or await answer(bot, conversation, message))


@chat_api.get(
    "/bots/{bot}/conversations/{conversation}",
    response={200: Transcript, frozenset({401, 403, 404, 429}): Refusal},
    tags=["conversations"],
    operation_id="read_conversation",
)
async def read_conversation(request: HttpRequest, bot: str, conversation: str) -> Transcript | HttpResponseBase:
    """The messages since the conversation began or last restarted, and its slots."""
    if refused := await beyond_key(key_of(request), bot):
        return as_response(refused)
    if not key_of(request).reads_transcripts:
        raise HttpError(403, "This key is for chatting only, and does not read transcripts.")
    address, position = await _existing(bot, conversation)
    said = await store.messages_from((address, position.history_from))
    messages = [TranscriptMessage(role=item["role"], text=item["content"]) for item in said]
    return Transcript(messages=messages, slots=shown_slots(position.state))


@chat_api.get(
    "/bots/{bot}/conversations/{conversation}/news",
    response={200: News, frozenset({401, 403, 404, 422, 429}): Refusal},
    tags=["conversations"],
    operation_id="wait_for_news",
)
async def wait_for_news(
    request: HttpRequest,
    bot: str,
    conversation: str,
    after: Annotated[int, Query(ge=0)],
    wait: Annotated[float, Query(ge=0, le=60, description="Seconds to wait for something to happen.")] = 25,
) -> News | HttpResponseBase:
    """What a person answers during a handover, and what the bot says after it or for a reminder."""
    if refused := await beyond_key(key_of(request), bot):
        return as_response(refused)
    address, position = await _existing(bot, conversation)
    later = await news.turns_after(address, after, wait if news.may_come(position.state) else 0)
    number, state = (later[-1].number, later[-1].state) if later else (position.turns, position.state)
    return News(
        messages=news.unasked(later),
        handover=OpenHandover.after(number, state.handover),
        reminder=NextReminder.after(number, state),
    )


@chat_api.post(
    "/bots/{bot}/webhooks/rest/webhook",
    response={200: list[RestItem], frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503}): Refusal},
    auth=[RestKey(), TokenInQuery()],
    tags=["Rasa's REST channel"],
    operation_id="send_rest_message",
    openapi_extra={"responses": {200: {"content": {"text/event-stream": {"schema": {"type": "string"}}}}}},
)
async def send_rest_message(
    request: HttpRequest, bot: str, message: RestMessage, stream: bool = False
) -> HttpResponseBase:
    """Takes one turn. With `stream`, each item is a line of JSON, sent as soon as it is whole."""
    key = key_of(request)
    return as_response(await beyond_key(key, bot) or await rest_channel.answer(bot, message, stream, key))


@chat_api.get(
    "/bots/{bot}/webhooks/rest/",
    response={200: dict[str, str], frozenset({401, 403, 404, 429}): Refusal},
    auth=[RestKey(), TokenInQuery()],
    tags=["Rasa's REST channel"],
    operation_id="rest_status",
)
async def rest_status(request: HttpRequest, bot: str) -> HttpResponseBase:
    """Answers `{"status": "ok"}` if the bot is deployed."""
    return as_response(await beyond_key(key_of(request), bot) or await rest_channel.status(bot))


async def _existing(bot: str, conversation: str) -> tuple[store.Address, store.Position]:
    address = store.Address(bot, "live", conversation)
    position = await store.load((address, None)) if (bot + conversation).isprintable() else None
    if not (position and position.turns):
        raise Http404(f"The bot {bot!r} has no conversation {conversation!r}.")
    return address, position
