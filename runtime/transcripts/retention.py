"""Deletes the conversations that have been idle for longer than their bot keeps them."""

import asyncio
import time
from datetime import timedelta

from channels.db import database_sync_to_async
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from runtime.conversations.models import Conversation
from runtime.transcripts import erasing
from runtime.transcripts.models import Retention, Summary
from runtime.transcripts.scrubbing import scrub_aside

SWEEP_SECONDS, MOST_DAYS = 300, 36_500


def days_of(bot: str) -> int | None:
    return Retention.objects.filter(bot=bot).values_list("days", flat=True).first()


def keep_for(bot: str, days: int | None) -> None:
    """None is for good."""
    if days is None:
        Retention.objects.filter(bot=bot).delete()
    else:
        Retention.objects.update_or_create(bot_id=bot, defaults={"days": days})


def expired(bot: str, days: int) -> QuerySet[Summary]:
    return Summary.objects.filter(bot=bot, last_at__lt=timezone.now() - timedelta(days=days), open_handover=False)


def _abandoned_copies(bot: str, days: int) -> QuerySet[Conversation]:
    """A copy has no summary until it has a turn of its own, which may have failed."""
    copies = Conversation.objects.filter(bot=bot, stage="live", summary=None)
    return copies.exclude(turns__created_at__gte=timezone.now() - timedelta(days=days))


def _delete_some(bot: str) -> int:
    """Asks for the period each time, so that a mistake can be taken back while the sweep runs."""
    if (days := days_of(bot)) is None:
        return 0
    ids = list(expired(bot, days).order_by("last_at").values_list("conversation", flat=True)[: erasing.AT_ONCE])
    ids = ids or list(_abandoned_copies(bot, days).values_list("id", flat=True)[: erasing.AT_ONCE])
    if not ids:
        return 0
    with transaction.atomic():
        # Only a statement after the lock sees the turn that the lock has waited for.
        erasing.lock(chosen := Conversation.objects.filter(id__in=ids))
        still_idle = Q(id__in=expired(bot, days).filter(conversation__in=ids).values("conversation")) | Q(summary=None)
        return len(erasing.delete(chosen.filter(still_idle)))


async def sweep() -> None:
    deleted = False
    for bot in await database_sync_to_async(lambda: list(Retention.objects.values_list("bot", flat=True)))():
        began = time.monotonic()
        while await database_sync_to_async(_delete_some, thread_sensitive=False)(bot):
            await asyncio.sleep(erasing.pause_after(began))
            deleted, began = True, time.monotonic()
    if deleted:
        await scrub_aside()
