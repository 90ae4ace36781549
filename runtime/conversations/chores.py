"""What each server does by itself, again and again. Several servers may do the same chore at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from runtime.conversations.app_hooks import load_hooks

log = logging.getLogger(__name__)

Chore = Callable[[], Awaitable[object]]
PAUSE_AFTER_FAILURE_SECONDS = 5

_chores: dict[Chore, float] = {}


def every(seconds: float, chore: Chore) -> None:
    """For an app's `hooks`. The chore first runs when the server starts."""
    _chores[chore] = seconds


def start(loop: asyncio.AbstractEventLoop) -> list[asyncio.Task[None]]:
    load_hooks()
    return [loop.create_task(_repeat(chore, seconds)) for chore, seconds in _chores.items()]


async def _repeat(chore: Chore, seconds: float) -> None:
    while True:
        try:
            await chore()
        except Exception:
            log.exception("%s failed, and will be tried again", chore.__qualname__)
            await asyncio.sleep(PAUSE_AFTER_FAILURE_SECONDS)
        await asyncio.sleep(seconds)
