"""Short ways to ask the model adapter."""

from contextlib import aclosing
from dataclasses import dataclass

from runtime.bot.parts import LlmSettings
from runtime.engine.model_calls import function
from runtime.engine.ports import Completion, ModelRequest, Route

BOOK = function("book", "Books a table.", {"guests": {"type": "integer", "description": "How many?"}})
CANCEL = function("cancel", "Cancels a booking.", {})


def user(text):
    return {"role": "user", "content": text}


def assistant(text):
    return {"role": "assistant", "content": text}


def system(text):
    return {"role": "system", "content": text}


@dataclass
class Answer:
    chunks: list
    completion: Completion
    route: Route

    @property
    def text(self):
        return "".join(self.chunks)

    @property
    def calls(self):
        return [(call.name, call.arguments) for call in self.completion.calls]


def request(*messages, tools=(), choice="auto", schema=None, streamed=True, **settings):
    return ModelRequest(messages or [user("hello")], tools, choice, schema, LlmSettings(**settings), streamed)


async def first_batch(model, **options):
    async with aclosing(model.stream(request(**options))) as stream:
        return await anext(stream)


async def ask(model, *messages, **options):
    sent = request(*messages, **options)
    *batches, completion = [item async for item in model.stream(sent)]
    return Answer([text for batch in batches for text in batch], completion, sent.route)
