"""Deletes the conversations that have been idle for longer than their bot keeps them."""

import asyncio
from datetime import timedelta

from channels.db import database_sync_to_async
from django.db.models import QuerySet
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


def _delete_some(bot: str) -> int:
    """Asks for the period each time, so that a mistake can be taken back while the sweep runs."""
    if (days := days_of(bot)) is None:
        return 0
    ids = list(expired(bot, days).order_by("last_at").values_list("conversation", flat=True)[: erasing.AT_ONCE])
    still_idle = expired(bot, days).filter(conversation__in=ids).values("conversation")
    return len(erasing.delete(Conversation.objects.filter(id__in=still_idle))) if ids else 0


async def sweep() -> None:
    deleted = False
    for bot in await database_sync_to_async(lambda: list(Retention.objects.values_list("bot", flat=True)))():
        while await database_sync_to_async(_delete_some, thread_sensitive=False)(bot):
            deleted = True
            await asyncio.sleep(erasing.PAUSE_SECONDS)
    if deleted:
        await scrub_aside()
