"""Redacts structured data."""

import asyncio
from collections.abc import Awaitable, Callable, Container
from typing import Any

from runtime.engine.turn import Turn


async def redacted_data(
    turn: Turn, data: Any, fields: Container[str], first: Callable[[str], Awaitable[str]] | None = None
) -> Any:
    """Strings, numbers, and the keys that are not among `fields`. Each string goes through `first` before."""
    if isinstance(data, dict):
        checked: dict[str, Any] = {}
        for key, value in data.items():
            name = key if key in fields else await redacted_data(turn, key, fields, first)
            while name in checked:  # two keys may have got the same replacement
                name = f"{name} ({len(checked) + 1})"
            checked[name] = await redacted_data(turn, value, fields, first)
        return checked
    if isinstance(data, list):
        return [await redacted_data(turn, item, fields, first) for item in data]
    if isinstance(data, str) and data:
        await asyncio.sleep(0)  # or the times that rules may take would add up without a break
        return turn.voice.redacted(await first(data) if first else data)
    if type(data) in (int, float) and (redacted := turn.voice.redacted(str(data))) != str(data):
        return redacted
    return data
