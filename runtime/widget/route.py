"""The visitors' API, straight from ASGI: under Django, each visitor who waits for a person would hold a thread.

It takes no cookies and allows no other origin, so only the chat page can call it from a browser.
"""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qsl

from django.db import Error
from pydantic import ValidationError
from pydantic_core import to_json

from runtime.conversations.api.direct_route import Application, Receive, Send, read_body, send_reply
from runtime.conversations.api.json_api import explain, not_json
from runtime.conversations.api.messages import EVENT_STREAM, JSON, Reply, as_events
from runtime.engine.ports import Json
from runtime.sdk.values import json_object
from runtime.widget import limits
from runtime.widget.publishing import public_widget
from runtime.widget.refusals import Refused, no_such_chat
from runtime.widget.visits import MAX_CHARACTERS, Reading, Visit, Writing
from runtime.widget.vouching import user_in

PREFIX = "/api/widget/"
TOKEN = re.compile(r"Bearer ([0-9a-f]{64})")
MAX_BODY_BYTES = 2**16


def with_widget(others: Application, client_of: Callable[[dict[str, Any]], str]) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith(PREFIX):
            return await others(scope, receive, send)
        try:
            reply = await _reply(scope, receive, client_of(scope))
        except Refused as refused:
            reply = refused.reply
        except ValidationError as error:
            reply = Refused(422, "invalid", explain(error.errors())).reply
        except Error:
            reply = Refused(503, "away", "The database does not answer.").reply
        return await send_reply(reply._replace(headers=reply.headers | {"Cache-Control": "no-store"}), send)

    return application


async def _reply(scope: dict[str, Any], receive: Receive, client: str) -> Reply:
    await limits.count_request(client)
    bot, _, rest = scope["path"].removeprefix(PREFIX).partition("/")
    if rest != "conversation" or scope["method"] not in ("GET", "POST") or not (widget := await public_widget(bot)):
        raise no_such_chat()
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    if not (token := TOKEN.fullmatch(headers.get(b"authorization", ""))):
        raise Refused(401, "invalid", "A visitor's token is 32 random bytes in hex, sent as `Bearer TOKEN`.")
    signed = headers.get(b"talkloom-user")
    visit = Visit(widget, token[1], user_in(signed, widget) if signed else None, client)
    if scope["method"] == "GET":
        asked = Reading.model_validate(dict(parse_qsl(scope["query_string"].decode("latin-1"))))
        return Reply(200, JSON, to_json(await visit.read(asked)))
    frames = await visit.write(Writing.model_validate(await _body(receive)))
    return Reply(200, EVENT_STREAM, b"", (as_events(batch) async for batch in frames))


async def _body(receive: Receive) -> Json:
    if (body := await read_body(receive, MAX_BODY_BYTES)) is None:
        raise Refused(413, "invalid", f"A message holds at most {MAX_CHARACTERS} characters.")
    try:
        return json_object(body)
    except ValueError as error:
        raise Refused(400, "invalid", not_json(error)) from None
