"""Serves posted messages straight from ASGI: Django's middleware would cost more than a form turn itself.

Its routes have the same guards, schemas and handlers as those in `views`, which describe them in OpenAPI.
"""

import re
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from django.db import DatabaseError
from pydantic import BaseModel, ValidationError

from runtime.conversations.api import rest_channel
from runtime.conversations.api.json_api import explain, not_json
from runtime.conversations.api.messages import JSON, NOT_STORED, Reply, answer, refusal
from runtime.conversations.api.rest_channel import RestMessage
from runtime.conversations.api.schemas import NewMessage
from runtime.conversations.keys import Key, key_for
from runtime.engine.turn import MAX_MESSAGE_CHARACTERS
from runtime.sdk.values import json_object

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Application = Callable[[Any, Any, Any], Awaitable[None]]
Limit = Callable[[dict[str, Any]], Awaitable[Reply | None]]
"""Counts a request that has no valid key, and may refuse it."""
Body = TypeVar("Body", bound=BaseModel)

PATH = re.compile(r"/api/v1/bots/([^/]+)/conversations/([^/]+)/messages")
REST_PATH = re.compile(r"/api/v1/bots/([^/]+)/webhooks/rest(/webhook)?/?")
# The key is all that counts there, never a cookie, so a page of any origin may call.
ANY_ORIGIN = {"Access-Control-Allow-Origin": "*"}
PREFLIGHT = {"Access-Control-Allow-Headers": "authorization, content-type, *", "Access-Control-Max-Age": "7200"}
MAX_BODY_BYTES = 2**18  # the longest message, with every character escaped as a surrogate pair
BODY_LIMITS = f"{MAX_BODY_BYTES} bytes, and a message at most {MAX_MESSAGE_CHARACTERS} characters"


def with_direct_route(others: Application, over_limit: Limit) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope.get("method") == "POST" and (match := PATH.fullmatch(scope["path"])):
            bot, conversation = match.groups()
            key = await _admitted(scope, over_limit, bot)
            reply = key if isinstance(key, Reply) else await _read(receive, NewMessage)
            await send_reply(reply if isinstance(reply, Reply) else await answer(bot, conversation, reply), send)
        elif scope["type"] == "http" and (match := REST_PATH.fullmatch(scope["path"])):
            reply = await _rest_reply(scope, receive, over_limit, *match.groups())
            await send_reply(reply._replace(headers=reply.headers | ANY_ORIGIN), send)
        else:
            await others(scope, receive, send)

    return application


async def _rest_reply(
    scope: dict[str, Any], receive: Receive, over_limit: Limit, bot: str, webhook: str | None
) -> Reply:
    method = "POST" if webhook else "GET"
    if scope["method"] == "OPTIONS":
        return Reply(200, PREFLIGHT | {"Access-Control-Allow-Methods": method}, b"")
    if scope["method"] != method:
        return refusal(405, f"This route takes {method}.")._replace(headers=JSON | {"Allow": method})
    if isinstance(key := await _admitted(scope, over_limit, bot), Reply):
        return key
    posted = await _read(receive, RestMessage) if webhook else await rest_channel.status(bot)
    if isinstance(posted, Reply):
        return posted
    return await rest_channel.answer(bot, posted, _query_of(scope).get("stream", "").lower() == "true", key)


async def key_in(scope: dict[str, Any]) -> Key | None:
    scheme, _, text = dict(scope["headers"]).get(b"authorization", b"").decode("latin-1").partition(" ")
    on_rest_channel = bool(REST_PATH.fullmatch(scope["path"]))
    key = await key_for(text, on_rest_channel=on_rest_channel) if scheme.lower() == "bearer" else None
    if not key and on_rest_channel and (token := _query_of(scope).get("token")):
        return await key_for(token, on_rest_channel=True)
    return key


def _query_of(scope: dict[str, Any]) -> dict[str, str]:
    return dict(parse_qsl(scope["query_string"].decode("latin-1")))


async def beyond_key(key: Key, bot: str) -> Reply | None:
    """Counts a request, and gives the refusal if the key does not cover it. That tells nothing of which bots exist."""
    if not key.allows(bot):
        return refusal(403, f"This key is not for the bot {bot!r}.")
    if wait := await key.seconds_to_wait():
        reply = refusal(429, f"This key allows {key.per_minute} requests a minute. Try again in {wait} s.")
        return reply._replace(headers=reply.headers | {"Retry-After": str(wait)})
    return None


async def _admitted(scope: dict[str, Any], over_limit: Limit, bot: str) -> Key | Reply:
    try:
        if not (key := await key_in(scope)):
            return await over_limit(scope) or refusal(401, "Unauthorized")
    except DatabaseError:
        return refusal(503, NOT_STORED)
    return await beyond_key(key, bot) or key


async def _read(receive: Receive, schema: type[Body]) -> Body | Reply:
    if (body := await read_body(receive, MAX_BODY_BYTES)) is None:
        return refusal(413, f"A request holds at most {BODY_LIMITS}.")
    return parsed_body(body, schema)


def parsed_body(body: bytes, schema: type[Body]) -> Body | Reply:
    try:
        return schema.model_validate(json_object(body))
    except ValidationError as error:
        return refusal(422, explain(error.errors()))
    except ValueError as error:
        return refusal(400, not_json(error))


async def read_body(receive: Receive, most_bytes: int) -> bytes | None:
    """None as soon as it is longer."""
    body, more = b"", True
    while more and len(body) <= most_bytes:
        part = await receive()
        body, more = body + part.get("body", b""), part.get("more_body", False)
    return body if len(body) <= most_bytes else None


async def send_reply(reply: Reply, send: Send) -> None:
    headers = [(name.encode(), value.encode()) for name, value in reply.headers.items()]
    if reply.more is None:
        headers.append((b"Content-Length", b"%d" % len(reply.body)))
    await send({"type": "http.response.start", "status": reply.status, "headers": headers})
    await send({"type": "http.response.body", "body": reply.body, "more_body": reply.more is not None})
    if reply.more is not None:
        async for part in reply.more:
            await send({"type": "http.response.body", "body": part, "more_body": True})
        await send({"type": "http.response.body"})
