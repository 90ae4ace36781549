"""Takes a request's client and scheme from its forwarded headers, if it comes from a proxy that the operator named."""

import logging
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings

from runtime.conversations.api.direct_route import Application, Receive, Send, send_reply
from runtime.conversations.api.messages import refusal

log = logging.getLogger(__name__)

UNNAMED = "This request came through a proxy that TALKLOOM_PROXIES does not name. The server's log has its address."


def behind_proxies(others: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        peer = (scope.get("client") or [""])[0]
        is_secure = _forwarded(scope, b"x-forwarded-proto")[-1:] == ["https"]
        if _is_proxy(peer):
            scheme = {"http": "http", "websocket": "ws"}[scope["type"]] + ("s" if is_secure else "")
            scope = scope | {"client": [_client(scope, peer), 0], "scheme": scheme}
        elif is_secure and settings.HTTPS and scope["type"] == "http":
            # Redirecting it to HTTPS would go round in a circle.
            _warn_of(peer)
            return await send_reply(refusal(400, UNNAMED), send)
        return await others(scope, receive, send)

    return application if settings.PROXIES or settings.HTTPS else others


@lru_cache(maxsize=1024)
def parsed(address: str) -> IPv4Address | IPv6Address | None:
    try:
        found = ip_address(address)
    except ValueError:
        return None
    return (isinstance(found, IPv6Address) and found.ipv4_mapped) or found


def _is_proxy(address: str) -> bool:
    found = parsed(address)
    return found is not None and any(found in network for network in settings.PROXIES)


def _forwarded(scope: dict[str, Any], header: bytes) -> list[str]:
    values = [value.decode("latin-1") for name, value in scope["headers"] if name == header]
    return [entry.strip() for value in values for entry in value.split(",")]


def _client(scope: dict[str, Any], peer: str) -> str:
    """Each proxy appends its own peer. What stands before the last stranger, that stranger may have made up."""
    client, hops = peer, _forwarded(scope, b"x-forwarded-for")
    while hops and _is_proxy(client) and parsed(hops[-1]):
        client = hops.pop()
    return client


@lru_cache(maxsize=64)
def _warn_of(peer: str) -> None:
    log.warning("%s sends forwarded headers. If it is your proxy, add it to TALKLOOM_PROXIES.", peer)
