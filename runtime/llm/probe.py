"""Tries a connection: does the server reply, and does its model call tools?"""

import asyncio
import time
from contextlib import aclosing, suppress

from pydantic import BaseModel

from runtime.engine.model_calls import function
from runtime.engine.ports import Completion, ModelRequest, StepFailed
from runtime.llm.chat_model import ChatModel
from runtime.llm.connection import Connection
from runtime.translation import tr

SECONDS = 90
SAMPLE_CHARACTERS = 300
GREETING = ModelRequest([{"role": "user", "content": "Greet me in one short sentence."}])
BOOKING = ModelRequest(
    [
        {"role": "system", "content": "Record what the user says by calling the function."},
        {"role": "user", "content": "We are 4 guests."},
    ],
    [function("record_booking", "Records the number of guests.", {"guests": {"type": "integer"}})],
)


class ModelTest(BaseModel, use_attribute_docstrings=True, json_schema_serialization_defaults_required=True):
    error: str | None = None
    """Why the server gave no reply."""
    reply: str | None = None
    milliseconds: int | None = None
    calls_tools: bool | None = None
    """Forms and routing need tool calls; LLM responses do not."""
    models: list[str] = []
    """What the server lists, if it does."""


async def probe(connection: Connection) -> ModelTest:
    result = ModelTest()
    async with aclosing(ChatModel(connection)) as model:
        try:
            async with asyncio.timeout(SECONDS):
                await _examine(model, result)
        except StepFailed as error:
            result.error = str(error)
        except TimeoutError:
            result.error = tr("The server took more than {seconds} seconds.", seconds=SECONDS)
    return result


async def _examine(model: ChatModel, result: ModelTest) -> None:
    if not model.connection.model:
        result.models = await model.model_names()
        return
    with suppress(StepFailed):
        result.models = await model.model_names()
    began = time.monotonic()
    result.reply, _ = await _sample(model, GREETING)
    result.milliseconds, result.calls_tools = round((time.monotonic() - began) * 1000), False
    with suppress(StepFailed):
        _, result.calls_tools = await _sample(model, BOOKING)


async def _sample(model: ChatModel, request: ModelRequest) -> tuple[str, bool]:
    text = ""
    async with aclosing(model.stream(request)) as stream:
        async for item in stream:
            if isinstance(item, Completion):
                return text, bool(item.calls)
            text += "".join(item)
            if len(text) > SAMPLE_CHARACTERS:
                break
    return f"{text[:SAMPLE_CHARACTERS]}…", False
