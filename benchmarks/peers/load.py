"""Holds conversations with a server, checks every reply, and takes the times and the CPU that they cost."""

import asyncio
import json
import statistics
import time
import uuid
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass

import aiohttp

Turn = Callable[[aiohttp.ClientSession, str, str], AsyncIterator[str]]
"""Sends a text to the named conversation, and yields the reply as it arrives."""

# What the user says, and what the reply must hold.
DIALOGUES = {
    "stream": [(f"Tell me more, part {number}", "WORD199") for number in range(4)],
    "form": [("/book", "name"), ("Ada", "guests"), ("40", "at most 12"), ("4", "email"), ("ada@example.com", "Booked")],
}


@dataclass(frozen=True)
class Figures:
    """In milliseconds a turn. Times are medians."""

    cpu: float
    first_text: float
    whole: float
    whole_p95: float


def session():
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), timeout=aiohttp.ClientTimeout(total=300))


async def converse(turn, http, dialogue, conversation=None):
    """The seconds to each reply's first text, and to its end."""
    conversation, times = conversation or uuid.uuid4().hex, []
    for text, expected in dialogue:
        began, first_text, pieces = time.perf_counter(), None, []
        async for piece in turn(http, conversation, text):
            first_text = first_text or (piece and time.perf_counter() - began)
            pieces.append(piece)
        times.append((first_text, time.perf_counter() - began))
        assert expected in (reply := "".join(pieces)), f"{text!r} got {reply[-200:]!r}"
    return times


async def measure(turn, dialogue, cpu_seconds, users, rounds, conversation=None):
    """Each of the users holds the dialogue `rounds` times, and all talk at once."""

    async def user():
        return [pair for _ in range(rounds) for pair in await converse(turn, http, dialogue, conversation)]

    async with session() as http:
        cpu = cpu_seconds()
        times = [pair for pairs in await asyncio.gather(*(user() for _ in range(users))) for pair in pairs]
        cpu = cpu_seconds() - cpu
    first_texts, wholes = zip(*times, strict=True)
    seconds = statistics.median(first_texts), statistics.median(wholes), statistics.quantiles(wholes, n=20)[-1]
    return Figures(*(value * 1000 for value in (cpu / len(times), *seconds)))


def straight_to_model(url, model):
    """The turn of a client that asks the model itself, which shows what a product adds."""

    async def turn(http, _conversation, text):
        body = {"model": model, "stream": True, "messages": [{"role": "user", "content": text}]}
        async with http.post(f"{url}/chat/completions", json=body) as response:
            async for event in events(response):
                yield "".join(choice["delta"].get("content", "") for choice in event["choices"]).upper()

    return turn


async def events(response):
    """The JSON objects of a stream of server-sent events, or of lines."""
    response.raise_for_status()
    rest = b""
    async for block in response.content.iter_any():
        *lines, rest = (rest + block).split(b"\n")
        for line in lines:
            if (data := line.removeprefix(b"data:").strip()).startswith(b"{"):
                yield json.loads(data)
