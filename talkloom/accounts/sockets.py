"""Keeps other sites from opening a socket with an author's cookie."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from runtime.conversations.api.direct_route import Application, Receive, Send


def same_origin_only(sockets: Application) -> Application:
    """Channels' own validator ignores the port, and so trusts every other program on this machine."""

    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        host, origin = (headers.get(name, b"").decode("latin-1") for name in (b"host", b"origin"))
        if validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS) and urlsplit(origin).netloc == host:
            await sockets(scope, receive, send)
        else:
            await send({"type": "websocket.close"})

    return application
