"""Limits how often anyone may ask who has neither a valid key nor a login."""

import time
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network
from typing import Any

from django.conf import settings
from django.db import Error
from django.http import parse_cookie

from flows_editor.threads import in_thread
from runtime.conversations.api.direct_route import Application, Receive, Send, key_in, send_reply
from runtime.conversations.api.messages import Reply, refusal
from runtime.conversations.request_counts import seconds_to_wait
from runtime.translation import author_language, tr
from talkloom.accounts.language import chosen_language
from talkloom.proxies import parsed
from talkloom.teams.sign_in import user_of_session

SIGN_IN_PATHS = ("/api/editor/session", "/api/editor/setup", "/admin/login/")
SIGN_IN_SHARE = 10  # each attempt is a guess, and costs a password hash


def rate_limited(others: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if await _is_exempt(scope) or not (reply := await over_limit(scope)):
            await others(scope, receive, send)
        elif scope["type"] == "http":
            await send_reply(reply, send)
        elif "websocket.http.response" in scope.get("extensions", ()):
            await send_reply(reply, lambda message: send({**message, "type": f"websocket.{message['type']}"}))
        else:
            await send({"type": "websocket.close"})

    return application


async def over_limit(scope: dict[str, Any]) -> Reply | None:
    """Counts a stranger's request, and gives the refusal if it is one too many."""
    # Signing in has a count of its own, so that a tab whose login has lapsed cannot use it up.
    signs_in = _signs_in(scope)
    most = settings.ANONYMOUS_RATE // SIGN_IN_SHARE if signs_in else settings.ANONYMOUS_RATE
    if not (wait := await seconds_to_wait(f"{'sign-in' if signs_in else 'other'}:{client_of(scope)}", most)):
        return None
    author_language.set(chosen_language(_cookies(scope)))
    if signs_in:
        detail = tr(
            "Too many attempts to sign in: at most {most} a minute. Try again in {wait} s.", most=most, wait=wait
        )
    else:
        detail = tr(
            "Too many requests without a key or a login: at most {most} a minute. Try again in {wait} s.",
            most=most,
            wait=wait,
        )
    reply = refusal(429, detail)
    return reply._replace(headers=reply.headers | {"Retry-After": str(wait)})


def _signs_in(scope: dict[str, Any]) -> bool:
    return scope.get("method") == "POST" and scope["path"] in SIGN_IN_PATHS


def client_of(scope: dict[str, Any]) -> str:
    """One household or server has a whole /64."""
    address = parsed((scope.get("client") or [""])[0])
    return str(IPv6Network((int(address), 64), strict=False) if isinstance(address, IPv6Address) else address)


def _cookies(scope: dict[str, Any]) -> dict[str, str]:
    return parse_cookie(b"; ".join(value for name, value in scope["headers"] if name == b"cookie").decode("latin-1"))


async def _is_exempt(scope: dict[str, Any]) -> bool:
    if scope["type"] == "http" and scope["path"].startswith(settings.STATIC_URL):
        return True
    if _signs_in(scope):  # or anyone with an account could try passwords for all others
        return False
    try:
        # A key counts only where it is asked for, or it would let its holder guess authors' passwords.
        if scope["path"].startswith("/api/v1/") and await key_in(scope):
            return True
        return await _is_signed_in(_cookies(scope).get(settings.SESSION_COOKIE_NAME, ""))
    except Error:
        return False


@lru_cache(maxsize=1)
def _known_logins(minute: int) -> set[str]:
    """Spares an author's requests a second look into the database. They are let in by Django's own check."""
    return set()


async def _is_signed_in(session_key: str) -> bool:
    known = _known_logins(int(time.time()) // 60)
    if session_key not in known and session_key.isalnum():
        user = await in_thread(user_of_session)(session_key)
        if user.is_authenticated:
            known.add(session_key)
    return session_key in known
