"""Serves requests for a completion straight from ASGI, by the handler that `views` describes in OpenAPI."""

from typing import Any

from django.db import DatabaseError

from runtime.completions.replies import complete, in_openais_words
from runtime.completions.schemas import CompletionRequest
from runtime.conversations.api.direct_route import (
    Application,
    Limit,
    Receive,
    Send,
    key_in,
    parsed_body,
    read_body,
    send_reply,
)
from runtime.conversations.api.messages import NOT_STORED, Reply, refusal

PATH = "/api/v1/chat/completions"
HISTORY_MEGABYTES = 4  # OpenAI's clients send the whole conversation each time


def with_completions(others: Application, over_limit: Limit) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or scope["path"] != PATH:
            return await others(scope, receive, send)
        try:
            reply = await _reply(scope, receive, over_limit)
        except DatabaseError:
            reply = refusal(503, NOT_STORED)
        return await send_reply(in_openais_words(reply), send)

    return application


async def _reply(scope: dict[str, Any], receive: Receive, over_limit: Limit) -> Reply:
    if not (key := await key_in(scope)):
        return await over_limit(scope) or refusal(401, "Unauthorized")
    if (body := await read_body(receive, HISTORY_MEGABYTES * 2**20)) is None:
        return refusal(413, f"A request holds at most {HISTORY_MEGABYTES} MB.")
    if isinstance(asked := parsed_body(body, CompletionRequest), Reply):
        return asked
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    return await complete(asked, headers, key)
