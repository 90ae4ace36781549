"""Which deliveries are due, and what becomes of one after an attempt."""

import random
import threading
from datetime import timedelta
from typing import NamedTuple

from channels.db import database_sync_to_async
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from runtime.conversations.statements import read_rows
from runtime.translation import tr
from runtime.translation.stored import in_english
from runtime.webhooks.models import Delivery, Webhook

TEST = "webhook.test"
GONE = 410
PAUSE_SECONDS = (5, 60, 300, 1800, 3600, 7200, 14_400, 28_800, 32_400)
"""After each failed attempt. Together they make about a day."""
KEPT = timedelta(days=30)
PRUNED_AT_ONCE = 500

_PENDING = """
    SELECT id FROM webhooks_webhook
    WHERE id IN (SELECT webhook_id FROM webhooks_delivery WHERE due_at <= %s) AND busy_until <= %s
"""

news = threading.Event()
"""Set when this process has added a job."""


class Result(NamedTuple):
    status: int | None
    cause: str = ""
    retry_after: int = 0


def due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=timezone.now())


def pending_webhooks() -> list[tuple[int]]:
    now = timezone.now()
    return read_rows(_PENDING, now, now)


def record(delivery: Delivery, result: Result) -> None:
    due_at = None
    if result.cause and result.status != GONE and delivery.event != TEST and delivery.attempts < len(PAUSE_SECONDS):
        # The jitter spreads out the deliveries that one outage has failed together.
        pause = PAUSE_SECONDS[delivery.attempts] * random.uniform(1, 1.1)
        due_at = timezone.now() + timedelta(seconds=max(pause, min(result.retry_after, PAUSE_SECONDS[-1])))
    row = Delivery.objects.filter(id=delivery.id)
    row.update(attempts=F("attempts") + 1, status=result.status, cause=result.cause)
    row.filter(due_at=delivery.due_at).update(due_at=due_at)  # unless an author has decided otherwise meanwhile
    if result.status == GONE:
        switch_off(delivery.webhook_id)


@transaction.atomic
def switch_off(webhook_id: int) -> None:
    Webhook.objects.filter(id=webhook_id).update(active=False)
    waiting = Delivery.objects.filter(webhook=webhook_id, due_at__isnull=False)
    waiting.update(due_at=None, cause=in_english(lambda: tr("The webhook was switched off.")))


def send_again(delivery: Delivery) -> None:
    delivery.due_at = timezone.now()
    Delivery.objects.filter(id=delivery.id).update(due_at=delivery.due_at)
    transaction.on_commit(news.set)


async def prune() -> None:
    """In small steps, between which turns get to write."""
    while await database_sync_to_async(_prune_some)():
        pass


def _prune_some() -> int:
    old = Delivery.objects.filter(created_at__lt=timezone.now() - KEPT, due_at=None)
    return Delivery.objects.filter(id__in=list(old.values_list("id", flat=True)[:PRUNED_AT_ONCE])).delete()[0]
