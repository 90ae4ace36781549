"""/healthz and /metrics. They stand before Django, since probes ask each server by its own address, over plain HTTP."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from django.db import Error

from runtime.conversations import turns
from runtime.conversations.api.direct_route import Application, Receive, Send, key_in, send_reply
from runtime.conversations.api.messages import JSON, Reply, refusal
from runtime.conversations.batching import Batcher
from runtime.indexing.models import IndexEntry
from talkloom.accounts.rate_limit import over_limit

PATIENCE_SECONDS = 1
NO_DATABASE = "The database does not answer."

_refusals: Counter[tuple[str]] = Counter()
_scrapers: set[bytes] = set()  # their keys were valid when last checked, so they see the figures through an outage
# Probes that come together share one query, on a thread and a connection that a busy server cannot take from them.
_count_jobs: Batcher[None, int] = Batcher(lambda asked: [IndexEntry.objects.filter(pending=True).count()] * len(asked))


def monitored(others: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        async def counting(message: Mapping[str, Any]) -> None:
            if message.get("status", 0) >= 400:
                _refusals[(str(message["status"]),)] += 1
            await send(message)

        if scope["path"] == "/healthz" and scope.get("method") in ("GET", "HEAD"):
            await send_reply(await _health(), send)
        elif scope["path"] == "/metrics" and scope.get("method") == "GET":
            await send_reply(await _metrics(scope), counting)
        else:
            await others(scope, receive, counting)

    return application


async def _pending_jobs() -> int | None:
    """None if the database does not answer."""
    try:
        return await asyncio.wait_for(_count_jobs(None), PATIENCE_SECONDS)
    except (Error, TimeoutError):
        return None


async def _health() -> Reply:
    if turns.is_stopping():  # a proxy keeps its connections, so it would not notice that the port has closed
        return refusal(503, "This server is stopping.")
    return refusal(503, NO_DATABASE) if await _pending_jobs() is None else Reply(200, JSON, b'{"status": "ok"}')


async def _metrics(scope: dict[str, Any]) -> Reply:
    pending_jobs, credentials = (
        await _pending_jobs(),
        sha256(dict(scope["headers"]).get(b"authorization", b"")).digest(),
    )
    try:
        if pending_jobs is not None:
            _scrapers.discard(credentials)
            if not (key := await key_in(scope)):
                return await over_limit(scope) or refusal(401, "Unauthorized")
            if key.bots is not None:
                return refusal(403, "The figures are about all bots, and this key is not for all.")
            _scrapers.add(credentials)
    except Error:
        return refusal(503, NO_DATABASE)
    if credentials not in _scrapers:
        return refusal(503, NO_DATABASE)
    from talkloom.metrics import report

    return report(_refusals, pending_jobs)
