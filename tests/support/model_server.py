"""A scripted OpenAI-compatible server on loopback.

Queued replies (`server.queue(...)`) go first. Otherwise the last message decides:

    a tool result           the text "About that: <the result>"
    say: a|b|c              the text "abc", in the chunks a, b and c
    slowly: a|b|c           the same, with a pause before each chunk
    call: {"guests": 2}     a call of the first function offered, with those arguments
    anything else           DEFAULT_CHUNKS; or a call without arguments, if the function is record_booking

It refuses what real servers refuse (`refusals.py`), and whatever `server.refuses(path, body)` answers.
"""

import asyncio
import json
import threading
from collections import deque
from dataclasses import dataclass, field

from aiohttp import web

from runtime.engine.model_calls import USER_WROTE
from tests.support import refusals

DEFAULT_CHUNKS = ["Hello", " from", " the", " scripted", " model."]
PAUSE = 0.25


def chunk(delta, finish=None):
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


@dataclass
class Reply:
    """An item is a chunk, raw bytes, seconds to pause, or a threading.Event to wait for."""

    items: list = field(default_factory=list)
    status: int = 200
    headers: dict = field(default_factory=dict)


def text_reply(*texts, finish="stop"):
    items = [chunk({"content": text}) if isinstance(text, str) else text for text in texts]
    return Reply([*items, *([chunk({}, finish)] if finish else [])])


def call_reply(name, arguments):
    call = {"index": 0, "id": "call_1", "type": "function", "function": {"name": name, "arguments": arguments}}
    return Reply([chunk({"tool_calls": [call]}), chunk({}, "tool_calls")])


def reply_by_rule(body):
    last = body["messages"][-1]
    functions = [tool["function"]["name"] for tool in body.get("tools", [])]
    command, _, rest = last["content"].split(USER_WROTE)[-1].partition(": ")
    if last["role"] == "tool":
        return text_reply("About that: ", last["content"])
    if command == "say":
        return text_reply(*rest.split("|"))
    if command == "slowly":
        return text_reply(*(item for text in rest.split("|") for item in (PAUSE, text)))
    if functions and (command == "call" or functions == ["record_booking"]):
        return call_reply(functions[0], rest or "{}")
    return text_reply(*DEFAULT_CHUNKS)


class ModelServer:
    def __init__(self):
        self.requests, self.headers, self._queued = [], [], deque()
        self.paths, self.refused, self.refuses = [], [], None
        self._loop = asyncio.new_event_loop()
        application = web.Application()
        application.add_routes([web.post(f"/v1{path}", self._complete) for path in ("/chat/completions", "/responses")])
        application.add_routes([web.get("/v1/models", self._models)])
        self._runner = web.AppRunner(application, shutdown_timeout=0.1, handler_cancellation=True)
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._listen(), self._loop).result()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"

    async def _listen(self):
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()

    @property
    def environment(self):
        return {"OPENAI_BASE_URL": self.url, "TALKLOOM_MODEL": "scripted"}

    def queue(self, *replies):
        self._queued.extend(replies)

    def reset(self):
        self.refuses = None
        for records in (self.requests, self.headers, self.paths, self.refused, self._queued):
            records.clear()

    def close(self):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _models(self, request):
        return web.json_response({"data": [{"id": "scripted"}]})

    async def _complete(self, request):
        self.requests.append(body := await request.json())
        self.headers.append(request.headers)
        self.paths.append(path := request.path.removeprefix("/v1"))
        if refusal := refusals.anywhere(path, body) or (self.refuses and self.refuses(path, body)):
            self.refused.append(body)
            error = {"message": refusal} if isinstance(refusal, str) else refusal
            return web.json_response({"error": error}, status=error.get("status", 400))
        reply = self._queued.popleft() if self._queued else reply_by_rule(body)
        if reply.status != 200:
            error = {"message": "".join(reply.items)}
            return web.json_response({"error": error}, status=reply.status, headers=reply.headers)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        try:
            for item in reply.items:
                if isinstance(item, threading.Event):
                    while not item.is_set():  # noqa: ASYNC110
                        await asyncio.sleep(0.01)
                elif isinstance(item, float):
                    await asyncio.sleep(item)
                else:
                    await response.write(item if isinstance(item, bytes) else f"data: {json.dumps(item)}\n\n".encode())
            await response.write(b"data: [DONE]\n\n")
        except ConnectionError:
            pass  # the product has stopped listening
        return response
