"""Sends requests over pooled connections, within the network policy and the limits on time and size."""

import asyncio
import os
import socket
from collections.abc import Awaitable, Callable, Container, Mapping
from contextvars import ContextVar
from typing import TypeVar

import aiohttp

from runtime.engine.ports import StepFailed
from runtime.translation import tr
from runtime.web.policy import NetworkPolicy
from runtime.web.request import Request, Unfit, first_request

MAX_REDIRECTS = 5
MAX_RESPONSE_BYTES = 1024 * 1024
REDIRECTS = {301, 302, 303, 307, 308}
Read = TypeVar("Read")

# A name may have several addresses, and aiohttp reports only the failure of the last that it tried.
_refusals: ContextVar[list[str]] = ContextVar("refusals")


class Session:
    def __init__(self, policy: NetworkPolicy) -> None:
        self._policy = policy
        self._http = aiohttp.ClientSession(
            # Without a limit, requests to a slow server cannot use up the connections of all others.
            connector=aiohttp.TCPConnector(socket_factory=self._open_socket, limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": "Talkloom"},
            timeout=aiohttp.ClientTimeout(),
            trust_env=False,
        )

    async def aclose(self) -> None:
        await self._http.close()

    def _open_socket(self, candidate: aiohttp.AddrInfoType) -> socket.socket:
        """Every connection starts here, with the very address that it is about to connect to."""
        family, kind, protocol, _, address = candidate
        if refusal := self._policy.refusal(str(address[0]), int(address[1])):
            _refusals.get().append(refusal)
            raise PermissionError(refusal)
        return socket.socket(family, kind, protocol)

    async def send(
        self, method: str, url: str, headers: Mapping[str, str], body: bytes | None, seconds: float
    ) -> tuple[int, str]:
        return await self._ask(method, url, headers, body, seconds, REDIRECTS, _text)

    async def notify(
        self, url: str, headers: Mapping[str, str], body: bytes, seconds: float
    ) -> tuple[int, Mapping[str, str]]:
        """Posts, follows no redirect, and reads no more of the answer than its status and headers."""
        return await self._ask("POST", url, headers, body, seconds, (), _headers)

    async def _ask(
        self,
        method: str,
        url: str,
        headers: Mapping[str, str],
        body: bytes | None,
        seconds: float,
        followed: Container[int],
        read: Callable[[aiohttp.ClientResponse], Awaitable[Read]],
    ) -> tuple[int, Read]:
        request: Request | None = None
        try:
            request = first_request(method, url, headers, body)
            async with asyncio.timeout(seconds):
                for _ in range(MAX_REDIRECTS + 1):
                    _refusals.set([])
                    async with await self._start(request) as response:
                        if response.status not in followed or "Location" not in response.headers:
                            return response.status, await read(response)
                        request = request.redirected(response.status, response.headers["Location"])
            raise Unfit(tr("it was redirected more than {limit} times.", limit=MAX_REDIRECTS))
        except TimeoutError:
            cause = tr("there was no complete answer within {seconds:g} s.", seconds=seconds)
        except (Unfit, aiohttp.ClientError, aiohttp.http.HttpProcessingError, OSError, ValueError) as error:
            cause = _cause(error)
        # Raised out here, it has no link to aiohttp's error, which quotes the URL and headers.
        if request is None:
            raise StepFailed("http", tr("The request failed: {cause}", cause=cause))
        raise StepFailed("http", tr("The request to {host} failed: {cause}", host=request.url.raw_host, cause=cause))

    async def _start(self, request: Request) -> aiohttp.ClientResponse:
        return await self._http.request(
            request.method, request.url, headers=request.headers, data=request.body, allow_redirects=False
        )


async def _headers(response: aiohttp.ClientResponse) -> Mapping[str, str]:
    return response.headers


async def _text(response: aiohttp.ClientResponse) -> str:
    data = bytearray()
    async for chunk in response.content.iter_any():
        data += chunk
        if len(data) > MAX_RESPONSE_BYTES:
            raise Unfit(tr("the response is larger than 1 MB."))
    try:
        text = data.decode(response.charset or "utf-8", errors="replace")
    except (LookupError, ValueError):
        text = data.decode(errors="replace")
    return text.removeprefix("\ufeff")


def _cause(error: Exception) -> str:
    match error:
        case Unfit():
            return str(error)
        case aiohttp.ClientConnectorDNSError():
            return tr("the host name could not be resolved.")
        case aiohttp.ClientConnectorCertificateError():
            reason = getattr(error.certificate_error, "verify_message", "invalid")
            return tr("its certificate is not trusted ({reason}).", reason=reason)
        case aiohttp.ClientSSLError():
            return tr("the TLS handshake did not succeed.")
        case aiohttp.ClientConnectorError():
            return _why_not_connected(error)
        case aiohttp.ClientConnectionError() | OSError():
            return tr("the connection was closed before the answer was complete.")
        case ValueError():
            return tr("its method, URL or headers are invalid.")
        case _:
            return tr("the response is incomplete or not valid HTTP.")


def _why_not_connected(error: aiohttp.ClientConnectorError) -> str:
    if refusals := _refusals.get():
        return " ".join(list(dict.fromkeys(refusals))[:2])
    reason = f" ({os.strerror(error.errno)})" if error.errno else ""
    return tr("no connection could be made to port {port}{reason}.", port=error.port, reason=reason)
