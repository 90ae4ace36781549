"""Encrypts what is stored, with a key for each purpose that derives from TALKLOOM_SECRET_KEY."""

import base64
from typing import Literal

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac

Purpose = Literal["model-keys", "secrets"]


def _cipher(purpose: Purpose) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(salted_hmac(f"talkloom.{purpose}", "", algorithm="sha256").digest()))


def encrypt(purpose: Purpose, text: str) -> str:
    return _cipher(purpose).encrypt(text.encode()).decode()


def decrypt(purpose: Purpose, token: str) -> str | None:
    """None if it was encrypted under another TALKLOOM_SECRET_KEY."""
    try:
        return _cipher(purpose).decrypt(token).decode()
    except InvalidToken:
        return None
