"""Keeps other sites from opening a socket with an author's cookie."""

from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from runtime.conversations.api.direct_route import Application, Receive, Send


def same_origin_only(sockets: Application) -> Application:
    """Channels' own validator ignores the port, and so trusts every other program on this machine."""

    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        host, origin = (headers.get(name, b"").decode("latin-1") for name in (b"host", b"origin"))
        if origin in _own_origins(host):
            await sockets(scope, receive, send)
        else:
            await send({"type": "websocket.close"})

    return application


def _own_origins(host: str) -> list[str]:
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return []
    return [*settings.CSRF_TRUSTED_ORIGINS, f"https://{host}", *([] if settings.HTTPS else [f"http://{host}"])]
