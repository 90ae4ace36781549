"""A bot's webhooks on this server, and their deliveries. A secret is in one answer only: the one that makes it."""

from datetime import datetime
from typing import Annotated, Literal, get_args

from django.db import transaction
from django.http import Http404, HttpRequest
from ninja import Router, Status
from ninja.errors import HttpError
from pydantic import Field, StringConstraints
from yarl import URL

from flows_editor.api.bots import existing_bot
from flows_editor.api.schemas import Schema
from runtime.translation import tr
from runtime.translation.stored import retold
from runtime.web.request import Unfit, first_request
from runtime.webhooks import deliveries
from runtime.webhooks.events import EventName, add_test
from runtime.webhooks.models import Delivery, Webhook
from runtime.webhooks.signing import renew_secret, secret_is_lost
from talkloom.teams import audit
from talkloom.teams.guards import Needs

router = Router(tags=["webhooks"], auth=Needs("publisher"))

MAX_WEBHOOKS = 10
PAGE = 10


class WebhookSettings(Schema):
    url: Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]
    events: list[EventName] = Field(min_length=1)
    active: bool


class ShownWebhook(WebhookSettings):
    id: int
    secret_is_lost: bool
    """It was saved under another TALKLOOM_SECRET_KEY."""


class WebhookSecret(Schema):
    id: int
    secret: str


class ShownDelivery(Schema):
    id: int
    message_id: str
    event: str
    conversation: int | None
    created_at: datetime
    state: Literal["waiting", "delivered", "failed"]
    due_at: datetime | None
    attempts: int
    status: int | None
    cause: str


class DeliveryPage(Schema):
    deliveries: list[ShownDelivery]
    has_older: bool


class DeliveryBody(Schema):
    body: str


@router.get("/bots/{bot}/webhooks", response=list[ShownWebhook])
def list_webhooks(request: HttpRequest, bot: str) -> list[ShownWebhook]:
    return [_shown(webhook) for webhook in Webhook.objects.filter(bot=existing_bot(bot)).order_by("id")]


@router.post("/bots/{bot}/webhooks", response=WebhookSecret)
@transaction.atomic
def add_webhook(request: HttpRequest, bot: str, sent: WebhookSettings) -> WebhookSecret:
    webhook = Webhook(bot=existing_bot(bot))
    if Webhook.objects.filter(bot=bot).count() >= MAX_WEBHOOKS:
        raise HttpError(422, tr("A bot has at most {most} webhooks.", most=MAX_WEBHOOKS))
    secret = renew_secret(webhook)
    _save(webhook, sent)
    _audit(request, "webhook.created", webhook)
    return WebhookSecret(id=webhook.id, secret=secret)


@router.put("/bots/{bot}/webhooks/{webhook}", response=ShownWebhook)
@transaction.atomic
def change_webhook(request: HttpRequest, bot: str, webhook: int, sent: WebhookSettings) -> ShownWebhook:
    found = _locked(bot, webhook)
    if found.active and not sent.active:
        deliveries.switch_off(found.id)
    _save(found, sent)
    _audit(request, "webhook.changed", found)
    return _shown(found)


@router.delete("/bots/{bot}/webhooks/{webhook}", response={204: None})
@transaction.atomic
def delete_webhook(request: HttpRequest, bot: str, webhook: int) -> Status[None]:
    found = _locked(bot, webhook)
    _audit(request, "webhook.deleted", found)
    found.delete()
    return Status(204, None)


@router.post("/bots/{bot}/webhooks/{webhook}/secret", response=WebhookSecret)
@transaction.atomic
def rotate_webhook_secret(request: HttpRequest, bot: str, webhook: int) -> WebhookSecret:
    secret = renew_secret(found := _locked(bot, webhook))
    found.save()
    _audit(request, "webhook.secret_renewed", found)
    return WebhookSecret(id=found.id, secret=secret)


@router.post("/bots/{bot}/webhooks/{webhook}/test", response=ShownDelivery)
@transaction.atomic
def send_test_delivery(request: HttpRequest, bot: str, webhook: int) -> ShownDelivery:
    delivery = add_test(found := _locked(bot, webhook))
    _audit(request, "webhook.tested", found)
    return _shown_delivery(delivery)


@router.get("/bots/{bot}/webhooks/{webhook}/deliveries", response=DeliveryPage)
def list_deliveries(
    request: HttpRequest, bot: str, webhook: int, before: int | None = None, troubled: bool = False
) -> DeliveryPage:
    """The newest first. `troubled`: only those whose latest attempt has failed."""
    rows = Delivery.objects.filter(webhook__bot=bot, webhook__id=webhook).defer("body").order_by("-id")
    rows = rows.exclude(cause="") if troubled else rows
    found = list((rows if before is None else rows.filter(id__lt=before))[: PAGE + 1])
    return DeliveryPage(deliveries=[_shown_delivery(row) for row in found[:PAGE]], has_older=len(found) > PAGE)


@router.get("/bots/{bot}/deliveries/{delivery}", response=DeliveryBody)
def read_delivery(request: HttpRequest, bot: str, delivery: int) -> DeliveryBody:
    return DeliveryBody(body=_delivery(bot, delivery).body)


@router.post("/bots/{bot}/deliveries/{delivery}/again", response=ShownDelivery)
@transaction.atomic
def send_delivery_again(request: HttpRequest, bot: str, delivery: int) -> ShownDelivery:
    deliveries.send_again(found := _delivery(bot, delivery))
    audit.record(request.user.get_username(), "webhook.sent_again", bot, found.message_id)
    return _shown_delivery(found)


def _locked(bot: str, webhook: int) -> Webhook:
    if not (found := Webhook.objects.select_for_update().filter(bot=bot, id=webhook).first()):
        raise Http404(tr("This webhook has been deleted."))
    return found


def _delivery(bot: str, delivery: int) -> Delivery:
    if not (found := Delivery.objects.filter(webhook__bot=bot, id=delivery).first()):
        raise Http404(tr("This delivery has been deleted."))
    return found


def _save(webhook: Webhook, sent: WebhookSettings) -> None:
    try:
        first_request("POST", sent.url, {}, None)
    except Unfit as error:
        raise HttpError(422, tr("This URL cannot be used: {cause}", cause=error)) from None
    webhook.url, webhook.active = sent.url, sent.active
    webhook.events = [name for name in get_args(EventName) if name in sent.events]
    webhook.save()


def _audit(request: HttpRequest, action: str, webhook: Webhook) -> None:
    """The rest of a URL may hold a token."""
    host = URL(webhook.url, encoded=True).raw_host
    audit.record(request.user.get_username(), action, webhook.bot_id, f"#{webhook.id} {host}"[:200])


def _shown(webhook: Webhook) -> ShownWebhook:
    lost = secret_is_lost(webhook)
    return ShownWebhook(
        id=webhook.id, url=webhook.url, events=webhook.events, active=webhook.active, secret_is_lost=lost
    )


def _shown_delivery(delivery: Delivery) -> ShownDelivery:
    return ShownDelivery(
        id=delivery.id,
        message_id=delivery.message_id,
        event=delivery.event,
        conversation=delivery.conversation_id,
        created_at=delivery.created_at,
        state="waiting" if delivery.due_at else "failed" if delivery.cause else "delivered",
        due_at=delivery.due_at,
        attempts=delivery.attempts,
        status=delivery.status,
        cause=retold(delivery.cause),
    )
