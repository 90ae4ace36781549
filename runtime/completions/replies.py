"""Answers a request for a completion, whole or in chunks, apart from any web framework."""

import asyncio
import time
import uuid
from collections.abc import AsyncIterator, Mapping

from pydantic_core import from_json, to_json

from runtime.bot.model import Bot
from runtime.completions import answering, exchanges
from runtime.completions.histories import Sender, is_side_request, line_of, lines_of, wants_json
from runtime.completions.schemas import AnswerMessage, Choice, Completion, CompletionRequest, OpenAiError, Usage
from runtime.completions.wording import Writer
from runtime.conversations import store
from runtime.conversations.api.direct_route import beyond_key
from runtime.conversations.api.messages import EVENT_STREAM, JSON, Reply, as_events, explained, refusal
from runtime.conversations.api.schemas import MAX_NAME_CHARACTERS
from runtime.conversations.keys import Key
from runtime.engine.ports import Json
from runtime.engine.turn import MAX_MESSAGE_CHARACTERS

CONVERSATION_HEADER = "X-Talkloom-Conversation"
PERSON_HEADERS = ("x-openwebui-user-id", "x-openwebui-chat-id")
AMBIGUOUS = (
    "Several chats have had these very messages, so this one cannot be answered again. Start a new chat. "
    "Sending `user` with each request prevents this."
)


def in_openais_words(reply: Reply) -> Reply:
    if reply.status < 400:
        return reply
    status = 400 if reply.status == 422 else reply.status
    # A retry joins the latest request that is like it. After a refusal, that would be someone else's.
    headers = reply.headers | ({"X-Should-Retry": "false"} if status < 500 else {})
    return Reply(status, headers, to_json(OpenAiError.of(status, from_json(reply.body)["detail"])))


def no_such_bot(bot: str) -> Reply:
    return refusal(404, f"No bot {bot[:100]!r} has been deployed. A model is a bot's id.")


async def complete(asked: CompletionRequest, headers: Mapping[str, str], key: Key) -> Reply:
    """The headers are asked for in lower case."""
    if refused := await beyond_key(key, asked.model):
        return refused
    position = await store.load((store.Address(asked.model, "live", ""), None))
    if not (position and position.snapshot):
        return no_such_bot(asked.model)
    return await _reply_of(position.snapshot, asked, headers, key)


async def _reply_of(bot: Bot, asked: CompletionRequest, headers: Mapping[str, str], key: Key) -> Reply:
    name = headers.get(CONVERSATION_HEADER.lower()) or (asked.metadata.conversation if asked.metadata else None) or None
    last = asked.messages[-1]
    text, writer = last.text, Writer(bot.settings.language, streams=bool(asked.stream))
    if last.role != "user" or not text.strip():
        return refusal(400, "The last message must be the user's, and hold text. A bot takes no images or files.")
    if is_side_request(text):
        writer.paragraph("{}" if wants_json(text) else bot.settings.name)
        return await _reply(asked, f"chatcmpl-{uuid.uuid4().hex}", writer, asyncio.create_task(_no_usage()))
    if len(text) > MAX_MESSAGE_CHARACTERS:
        return refusal(400, f"A message holds at most {MAX_MESSAGE_CHARACTERS} characters.")
    if name and (len(name) > MAX_NAME_CHARACTERS or not name.isprintable()):
        return refusal(400, f"A conversation's name is at most {MAX_NAME_CHARACTERS} printable characters.")
    person = tuple(filter(None, (asked.user, asked.safety_identifier, *map(headers.get, PERSON_HEADERS))))
    attempt = headers.get("x-stainless-retry-count", "")[:3]
    request = exchanges.Request(
        Sender(key.id, asked.model, person, name),
        history=lines_of(asked.messages[:-1]),
        message=line_of("user", text),
        attempt=int(attempt) if attempt.isdecimal() else 0,
        idempotency_key=headers.get("idempotency-key"),
    )
    if (placed := await exchanges.place(request)) is None:
        return refusal(409, AMBIGUOUS)
    reply = await _reply(asked, placed.exchange.message_id, writer, answering.start(request, text, placed, writer))
    named = {CONVERSATION_HEADER: placed.exchange.name} if placed.exchange.name.isascii() else {}
    return reply._replace(headers=reply.headers | named)


async def _no_usage() -> Usage:
    return Usage()


async def _reply(asked: CompletionRequest, message_id: str, writer: Writer, answer: asyncio.Task[Usage]) -> Reply:
    now, frames = int(time.time()), writer.until_end_of(answer)
    # The status waits for the first piece: until then, the turn may be refused.
    if first := await anext(frames, None):
        head = {"id": message_id, "object": "chat.completion.chunk", "created": now, "model": asked.model}
        with_usage = bool(asked.stream_options and asked.stream_options.include_usage)
        head |= {"usage": None} if with_usage else {}
        opening = [_chunk(head, {"role": "assistant", "content": ""}), _content(head, first)]
        return Reply(200, EVENT_STREAM, as_events(opening), _rest_of(frames, answer, head))
    if error := answer.exception():
        return refusal(*explained(error))
    choice = Choice(message=AnswerMessage(content=writer.text))
    completion = Completion(id=message_id, created=now, model=asked.model, choices=[choice], usage=answer.result())
    return Reply(200, JSON, to_json(completion))


async def _rest_of(frames: AsyncIterator[list[Json]], answer: asyncio.Task[Usage], head: Json) -> AsyncIterator[bytes]:
    async for batch in frames:
        yield as_events([_content(head, batch)])
    if error := answer.exception():
        yield as_events([OpenAiError.of(*explained(error)).model_dump()])
        return
    usage = [head | {"choices": [], "usage": answer.result()}] if "usage" in head else []
    yield as_events([_chunk(head, {}, "stop"), *usage]) + b"data: [DONE]\n\n"


def _content(head: Json, frames: list[Json]) -> Json:
    return _chunk(head, {"content": "".join(frame["text"] for frame in frames)})


def _chunk(head: Json, delta: Json, finish_reason: str | None = None) -> Json:
    return head | {"choices": [{"index": 0, "delta": delta, "logprobs": None, "finish_reason": finish_reason}]}
