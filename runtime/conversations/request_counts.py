"""Counts requests by the minute of the clock: in this process, and among all servers while Redis answers."""

import asyncio
import logging
import time
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from django.conf import settings
from django.core.cache import caches
from django.core.cache.backends.base import BaseCache

log = logging.getLogger(__name__)

MOST_CLIENTS = 50_000
PATIENCE_SECONDS, PAUSE_SECONDS = 0.5, 5


class RequestCounts:
    def __init__(self, shared: BaseCache | None) -> None:
        self._shared = shared
        self._threads = ThreadPoolExecutor(2, thread_name_prefix="request-counts")
        self._paused_until = 0.0
        self._minute = 0
        self._here: OrderedDict[str, int] = OrderedDict()

    async def allows(self, client: str, minute: int, most: int) -> bool:
        """Counts one request. A client that is known to be over costs no trip to Redis."""
        if minute != self._minute:
            self._minute, self._here = minute, OrderedDict()
        here = self._here
        count = here[client] = here.pop(client, 0) + 1
        if len(here) > MOST_CLIENTS:
            here.popitem(last=False)  # the one that has been quiet for longest
        if count > most:
            return False
        if await self._among_servers(f"requests:{minute}:{client}") > most:
            here[client] = most
            return False
        return True

    async def _among_servers(self, key: str) -> int:
        if self._shared is None or time.monotonic() < self._paused_until:
            return 0
        counting = asyncio.get_running_loop().run_in_executor(self._threads, _increase, self._shared, key)
        try:
            return await asyncio.wait_for(counting, PATIENCE_SECONDS)
        except Exception as error:
            if time.monotonic() >= self._paused_until:
                log.warning("Redis does not answer, so this server counts requests by itself: %r", error)
            self._paused_until = time.monotonic() + PAUSE_SECONDS
            return 0


def _increase(shared: BaseCache, key: str) -> int:
    return 1 if shared.add(key, 1, timeout=120) else shared.incr(key)


async def seconds_to_wait(client: str, most_a_minute: int) -> int:
    """Counts one request. Zero, unless it is one too many."""
    minute, second = divmod(int(time.time()), 60)
    return 0 if await request_counts().allows(client, minute, most_a_minute) else 60 - second


@cache
def request_counts() -> RequestCounts:
    # Django's `cache` would connect anew for each request.
    return RequestCounts(caches.create_connection("default") if settings.REDIS_URL else None)
