"""How much one visitor, and one address, may ask. These counts are apart from those of other strangers."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from runtime.conversations.request_counts import seconds_to_wait
from runtime.widget.refusals import Code, Refused

MESSAGES_A_VISITOR = 30
MOST_WAITING, MOST_WAITING_AN_ADDRESS = 2000, 50

_waiting: Counter[str] = Counter()


async def count_request(client: str) -> None:
    await _count("requests", "an address", client, settings.ANONYMOUS_RATE * 4)


async def count_message(client: str, conversation: str) -> None:
    await _count("messages", "a visitor", conversation, MESSAGES_A_VISITOR)
    await _count("messages", "an address", client, settings.ANONYMOUS_RATE // 2)


async def count_conversation(client: str) -> None:
    await _count("new conversations", "an address", client, settings.ANONYMOUS_RATE // 10, "too_many_chats")


async def _count(what: str, whose: str, name: str, most: int, code: Code = "too_fast") -> None:
    if wait := await seconds_to_wait(f"widget-{what.split()[-1]}:{name}", most):
        raise Refused(429, code, f"Too many {what}: {whose} has {most} a minute. Try again in {wait} s.", wait=wait)


@contextmanager
def place_to_wait(client: str) -> Iterator[bool]:
    """Who gets none is answered at once, and asks again a little later."""
    if _waiting[client] >= MOST_WAITING_AN_ADDRESS or _waiting.total() >= MOST_WAITING:
        yield False
        return
    _waiting[client] += 1
    try:
        yield True
    finally:
        _waiting[client] -= 1
        if not _waiting[client]:
            del _waiting[client]
