"""Secrets and signatures, by the Standard Webhooks scheme."""

import hmac
import secrets
from base64 import b64decode, b64encode
from datetime import timedelta

from django.utils import timezone

from runtime.conversations.encryption import decrypt, encrypt
from runtime.webhooks.models import Delivery, Webhook

PREFIX = "whsec_"
OVERLAP = timedelta(hours=24)


def renew_secret(webhook: Webhook) -> str:
    """The one before it signs too for a while, so that the receiver can change over without losing a delivery."""
    if webhook.encrypted_secret:
        webhook.encrypted_old_secret, webhook.old_secret_until = webhook.encrypted_secret, timezone.now() + OVERLAP
    secret = PREFIX + b64encode(secrets.token_bytes(32)).decode()
    webhook.encrypted_secret = encrypt("secrets", secret)
    return secret


def secret_is_lost(webhook: Webhook) -> bool:
    return decrypt("secrets", webhook.encrypted_secret) is None


def signed_headers(webhook: Webhook, delivery: Delivery) -> dict[str, str]:
    now, stored = timezone.now(), [webhook.encrypted_secret]
    if webhook.old_secret_until and now < webhook.old_secret_until:
        stored.append(webhook.encrypted_old_secret)
    keys = [b64decode(secret.removeprefix(PREFIX)) for token in stored if (secret := decrypt("secrets", token))]
    timestamp = str(int(now.timestamp()))
    signed = f"{delivery.message_id}.{timestamp}.{delivery.body}".encode()
    return {
        "Content-Type": "application/json",
        "webhook-id": delivery.message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": " ".join(f"v1,{b64encode(hmac.digest(key, signed, 'sha256')).decode()}" for key in keys),
    }
