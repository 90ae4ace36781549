"""What is worked out once for a snapshot of a bot."""

from collections.abc import Callable
from typing import TypeVar
from weakref import finalize

from runtime.bot.model import Bot

T = TypeVar("T")


def once_per_bot(index: Callable[[Bot], T]) -> Callable[[Bot], T]:
    """Keeps what `index` makes of a snapshot for as long as that lives, so the result must not hold the bot itself."""
    indexed: dict[int, T] = {}

    def of(bot: Bot) -> T:
        if id(bot) not in indexed:
            indexed[id(bot)] = index(bot)
            finalize(bot, indexed.pop, id(bot))
        return indexed[id(bot)]

    return of
