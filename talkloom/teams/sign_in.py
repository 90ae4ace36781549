"""Limits the guesses at one account's password, from all addresses and on all servers together.

A browser that has signed in under a name is counted apart from all others, so a stranger's guesses do not keep it out.
"""

import math
import secrets
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import AnonymousUser, User
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from runtime.translation import tr
from talkloom.teams.audit import record
from talkloom.teams.models import SignInAttempts

MOST_ATTEMPTS, PERIOD = 10, timedelta(minutes=5)
COOKIE, REMEMBERED_FOR = "talkloom_browser", timedelta(days=365)


class TooManyAttempts(ValidationError):
    """Of this kind, so that the admin's form shows it too."""

    def __init__(self, seconds: int) -> None:
        super().__init__(tr("Too many wrong passwords for this name. Try again in {wait} s.", wait=seconds))
        self.seconds = seconds


class ThrottledBackend(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> User | None:
        name = User.normalize_username(username or "")
        browser = request.get_signed_cookie(COOKIE, "", salt=name, max_age=REMEMBERED_FOR) if request else ""
        # Hashed, since people type their password for their name now and then. For that reason, too, the audit log
        # has only the names of accounts.
        digest = salted_hmac(__name__, f"{browser}:{name}", algorithm="sha256").hexdigest()
        _count(digest)  # beforehand, or guesses that are sent at once would all get through
        if user := super().authenticate(request, name, password):
            SignInAttempts.objects.filter(digest=digest).delete()
        else:
            record(name if User.objects.filter(username=name).exists() else "", "sign_in.failed", "", _address(request))
        return user


@transaction.atomic
def _count(digest: str) -> None:
    now = timezone.now()
    attempts, _ = SignInAttempts.objects.select_for_update().get_or_create(digest=digest, defaults={"first_at": now})
    if (left := attempts.first_at + PERIOD - now) <= timedelta():
        attempts.first_at, attempts.count = now, 0
    if attempts.count >= MOST_ATTEMPTS:
        raise TooManyAttempts(math.ceil(left.total_seconds()))
    attempts.count += 1
    attempts.save()


def user_of_session(session_key: str | None) -> User | AnonymousUser:
    """Django's own check, for what does not pass through its middleware."""
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return get_user(request)


def remember_browser(response: HttpResponse, user: User) -> None:
    response.set_signed_cookie(
        COOKIE,
        secrets.token_hex(16),
        salt=user.username,
        max_age=REMEMBERED_FOR,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )


def record_sign_in(request: HttpRequest | None, user: User, **_: Any) -> None:
    record(user.username, "sign_in.succeeded", subject=_address(request))


def _address(request: HttpRequest | None) -> str:
    return str(request.META.get("REMOTE_ADDR", "")) if request else ""
