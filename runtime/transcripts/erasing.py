"""Deletes live conversations whole. All that holds their words hangs on them, and goes with them."""

import asyncio
import time
from contextlib import AsyncExitStack, suppress

from channels.db import database_sync_to_async
from django.db import transaction
from django.db.models import QuerySet

from runtime.conversations import news, turns
from runtime.conversations.models import Conversation
from runtime.conversations.names import shared_with_copies
from runtime.conversations.store import Address
from runtime.transcripts.scrubbing import scrub_aside

AT_ONCE, LISTED_AT_ONCE, SETTLE_SECONDS = 200, 100_000, 10
LEAST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.025, 0.11


def lock(conversations: QuerySet[Conversation]) -> list[int]:
    """In the order in which the store does, until the transaction ends."""
    return list(conversations.select_for_update(of=["self"]).order_by("id").values_list("id", flat=True))


@transaction.atomic
def delete(conversations: QuerySet[Conversation]) -> list[int]:
    """Locks them first, so that nothing comes to refer to them meanwhile. A turn that tries is not stored."""
    ids = lock(conversations)
    Conversation.objects.filter(id__in=ids).delete()
    return ids


def pause_after(began: float) -> float:
    """Long enough for a turn that has waited since then to look again: SQLite looks ever more seldom, up to 0.1 s."""
    return min(max((time.monotonic() - began) / 2, LEAST_PAUSE_SECONDS), LONGEST_PAUSE_SECONDS)


def delete_all_of(bot: str) -> None:
    """A few at a time, so that neither memory nor the wait of other bots' turns grows with their number.

    In the order of their ids, since neighbours share pages, each of which is then overwritten once.
    """
    in_order = Conversation.objects.filter(bot=bot).order_by("id").values_list("id", flat=True)
    while ids := list(in_order[:LISTED_AT_ONCE]):
        for first in range(0, len(ids), AT_ONCE):
            began, some = time.monotonic(), ids[first : first + AT_ONCE]
            delete(Conversation.objects.filter(id__in=some))
            time.sleep(pause_after(began) if len(some) == AT_ONCE else 0)


async def _erase(bot: str, names: list[str]) -> list[int]:
    """Their running turns end first. A message that comes afterwards begins a new conversation."""
    addresses = [Address(bot, "live", name) for name in sorted(names)]
    async with AsyncExitStack() as locks:
        for address in addresses:
            await locks.enter_async_context(turns.in_turn(address))
        erased = await database_sync_to_async(delete)(
            Conversation.objects.filter(bot=bot, stage="live", name__in=names)
        )
    for address in addresses:
        news.tell(address)
    return erased


async def erase_conversation(bot: str, name: str) -> int | None:
    """Gives the id that it had, if there was one."""
    named = Conversation.objects.filter(bot=bot, stage="live", name=name).values_list("id", flat=True)
    async with turns.in_turn(Address(bot, "live", name)):  # its first turn may be running
        own = await database_sync_to_async(named.first)()
    if own is not None:
        await _erase(bot, await _with_branches(bot, name))
        await scrub_aside()
    return own


@database_sync_to_async
def _with_branches(bot: str, name: str) -> list[str]:
    """When an OpenAI client edits a message, the earlier turns are copied. So all the copies hold the same words."""
    if not (stem := shared_with_copies(name)):
        return [name]
    family = Conversation.objects.filter(bot=bot, stage="live", name__startswith=stem)
    return list(family.values_list("name", flat=True))


async def erase_user(bot: str, user: str) -> int:
    """Gives the number of conversations."""
    theirs = Conversation.objects.filter(summary__bot=bot, summary__user_id=user).values_list("name", flat=True)
    await _let_running_turns_end(bot)
    erased = 0
    while user and (names := await database_sync_to_async(lambda: list(theirs[:AT_ONCE]))()):
        erased += len(await _erase(bot, names))
    if erased:
        await scrub_aside()
    return erased


async def _let_running_turns_end(bot: str) -> None:
    """Whose a conversation is shows only when its first turn is stored."""
    with suppress(TimeoutError):
        async with asyncio.timeout(SETTLE_SECONDS):
            await turns.let_turns_of_bot_end(bot)
