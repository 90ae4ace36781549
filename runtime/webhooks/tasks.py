"""The Celery task that sends what is due for one webhook."""

import asyncio
import re
from contextlib import aclosing
from datetime import timedelta

from celery import shared_task
from django.db import connection, transaction
from django.utils import timezone

from runtime.engine.ports import StepFailed
from runtime.translation import tr
from runtime.web.policy import policy_from_environment
from runtime.web.session import Session
from runtime.webhooks import deliveries
from runtime.webhooks.deliveries import Result
from runtime.webhooks.models import Delivery, Webhook
from runtime.webhooks.signing import secret_is_lost, signed_headers

AT_ONCE = 8
SECONDS = 15
LEASE = timedelta(seconds=60)
"""Longer than any attempt. It is how late a delivery goes out whose process was killed."""


@shared_task  # type: ignore[untyped-decorator]
def deliver(webhook_id: int) -> bool:
    """Makes one attempt at a few deliveries. False if another process is at it."""
    now, row = timezone.now(), Webhook.objects.filter(id=webhook_id)
    if not row.filter(busy_until__lte=now).update(busy_until=now + LEASE) or not (webhook := row.first()):
        return False
    batch = list(deliveries.due().filter(webhook=webhook).order_by("due_at", "id")[:AT_ONCE])
    connection.close()  # slow receivers must not use up the pool
    results = asyncio.run(_attempt_all(webhook, batch))
    with transaction.atomic():
        row.filter(busy_until=now + LEASE).update(busy_until=now)
        for delivery, result in zip(batch, results, strict=True):
            deliveries.record(delivery, result)
    return True


async def _attempt_all(webhook: Webhook, batch: list[Delivery]) -> list[Result]:
    async with aclosing(Session(policy_from_environment())) as session:
        return await asyncio.gather(*(_attempt(session, webhook, delivery) for delivery in batch))


async def _attempt(session: Session, webhook: Webhook, delivery: Delivery) -> Result:
    if secret_is_lost(webhook):
        return Result(None, tr("The secret was saved under another TALKLOOM_SECRET_KEY. Make a new one."))
    try:
        status, headers = await session.notify(
            webhook.url, signed_headers(webhook, delivery), delivery.body.encode(), SECONDS
        )
    except StepFailed as error:
        return Result(None, error.failure.message)
    wait = re.fullmatch(r"[0-9]{1,9}", headers.get("Retry-After", ""))
    return Result(status, _cause(status), int(wait[0]) if wait else 0)


def _cause(status: int) -> str:
    if 200 <= status < 300:
        return ""
    if 300 <= status < 400:
        return tr("The receiver redirects ({status}), which is not followed. Enter its final URL.", status=status)
    if status == deliveries.GONE:
        return tr("The receiver wants no more deliveries (410), so the webhook was switched off.")
    return tr("The receiver answered with status {status}.", status=status)
