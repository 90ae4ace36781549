"""An OpenAI-compatible server that answers everything with 200 tokens: `python -m benchmarks.peers.model PORT`.

The model `paced` sends one each 10 ms, and `instant` does not wait. GET / gives the messages of the latest request.
"""

import asyncio
import json
import sys

import uvloop
from aiohttp import web

TOKENS = [f" word{number}" + ("." if number % 10 == 9 else "") for number in range(200)]
PACE_SECONDS = 0.01


def _event(choices, **more):
    chunk = {"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 1, "model": "scripted"}
    return f"data: {json.dumps(chunk | {'choices': choices} | more)}\n\n".encode()


def _delta(finish_reason=None, **delta):
    return _event([{"index": 0, "delta": delta, "finish_reason": finish_reason}])


OPENING, CHUNKS = _delta(role="assistant", content=""), [_delta(content=token) for token in TOKENS]
USAGE = _event([], usage={"prompt_tokens": 50, "completion_tokens": len(TOKENS), "total_tokens": 50 + len(TOKENS)})
latest = []


async def complete(request):
    body = await request.json()
    latest[:] = body["messages"]
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await response.prepare(request)
    await response.write(OPENING)
    for chunk in CHUNKS:
        if body["model"] == "paced":
            await asyncio.sleep(PACE_SECONDS)
        await response.write(chunk)
    await response.write(_delta("stop") + USAGE)
    await response.write_eof(b"data: [DONE]\n\n")
    return response


async def latest_messages(_request):
    return web.json_response(latest)


if __name__ == "__main__":
    application = web.Application(client_max_size=2**25)
    application.add_routes([web.post("/v1/chat/completions", complete), web.get("/", latest_messages)])
    options = {"access_log": None, "print": None, "backlog": 2048, "loop": uvloop.new_event_loop()}
    web.run_app(application, host="127.0.0.1", port=int(sys.argv[1]), **options)
