"""Tries a connection: does the server reply, does its model call functions, and which settings does it need?"""

import time
from contextlib import aclosing, suppress
from dataclasses import replace

from runtime.bot.parts import LlmSettings
from runtime.documented import Documented
from runtime.engine.model_calls import function
from runtime.engine.ports import Completion, ModelRequest, StepFailed
from runtime.llm.chat_model import ChatModel
from runtime.llm.connection import Connection, FunctionMode
from runtime.translation import tr

SAMPLE_CHARACTERS = 300
GREETING = ModelRequest(
    [{"role": "user", "content": "Greet me in one short sentence."}],
    settings=LlmSettings(max_tokens=1000),
    streamed=False,
)
BOOKING = ModelRequest(
    [
        {"role": "system", "content": "Record what the user says by calling the function."},
        {"role": "user", "content": "We are 4 guests."},
    ],
    [function("record_booking", "Records the number of guests.", {"guests": {"type": "integer"}})],
    "required",
)


class ModelTest(Documented, json_schema_serialization_defaults_required=True):
    error: str | None = None
    """Why the server gave no reply."""
    reply: str | None = None
    milliseconds: int | None = None
    functions: FunctionMode | None = None
    """The way in which the model has called a function, if any. Forms and routing need one; LLM responses do not."""
    starts_in_reasoning: bool = False
    models: list[str] = []
    """What the server lists, if it does."""


async def probe(connection: Connection) -> ModelTest:
    result = ModelTest()
    async with aclosing(ChatModel(connection)) as model:
        try:
            await _examine(model, result)
        except StepFailed as error:
            result.error = str(error)
    if result.reply and not result.functions and connection.functions == "tools":
        async with aclosing(ChatModel(replace(connection, functions="schema"))) as model:
            result.functions = await _way_of_calling(model)
    return result


async def _examine(model: ChatModel, result: ModelTest) -> None:
    if not (name := model.connection.model):
        result.models = await model.client.model_names()
        return
    with suppress(StepFailed):
        result.models = await model.client.model_names()
    began = time.monotonic()
    reply, _ = await _sample(model, GREETING)
    if not reply:
        raise StepFailed("model", tr("The model's reply was empty."))
    result.reply, result.milliseconds = reply, round((time.monotonic() - began) * 1000)
    result.starts_in_reasoning = model.profile_of(name).starts_in_reasoning
    result.functions = await _way_of_calling(model)


async def _way_of_calling(model: ChatModel) -> FunctionMode | None:
    with suppress(StepFailed):
        if (await _sample(model, BOOKING))[1]:
            return "schema" if model.profile_of(model.connection.model).calling == "schema" else "tools"
    return None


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
