"""Runs Daphne's protocols on uvloop's sockets. Twisted's own poll for room before every write, in Python."""

# ruff: noqa: N802  (Twisted names the methods)

import asyncio
import socket
from collections.abc import Iterable
from typing import Any, cast

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.error import ConnectionDone, ConnectionLost
from twisted.internet.interfaces import IPushProducer
from twisted.python.failure import Failure
from zope.interface import implementer  # type: ignore[import-untyped]


def listening_socket(host: str, port: int) -> socket.socket:
    """`::` takes IPv4 too, which a socket of asyncio's own making would not."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server(
        (host, port), family=family, dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6()
    )


def _address(name: tuple[Any, ...] | None) -> IPv4Address | IPv6Address:
    host, port, *of_version_6 = name or ("", 0)  # a client may be gone before it is asked
    return IPv6Address("TCP", host, port) if of_version_6 else IPv4Address("TCP", host, port)


@implementer(IPushProducer)
class Socket(asyncio.Protocol):
    """A protocol to asyncio, and a transport to Twisted."""

    def __init__(self, factory: Any) -> None:
        self._factory, self._producer = factory, cast(Any, None)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._peer, self._host = (_address(transport.get_extra_info(end)) for end in ("peername", "sockname"))
        self.protocol = self._factory.buildProtocol(self._peer)  # Daphne replaces it for a websocket
        self.protocol.makeConnection(self)

    def data_received(self, data: bytes) -> None:
        self.protocol.dataReceived(data)

    def eof_received(self) -> None:
        self._transport.abort()  # closing would wait for a client that may never read

    def connection_lost(self, exc: Exception | None) -> None:
        self.protocol.connectionLost(Failure(ConnectionLost() if exc else ConnectionDone()))  # type: ignore[no-untyped-call]

    def pause_writing(self) -> None:
        if self._producer:
            self._producer.pauseProducing()

    def resume_writing(self) -> None:
        if self._producer:
            self._producer.resumeProducing()

    @property
    def disconnecting(self) -> bool:
        return self._transport.is_closing()

    @property
    def unsent(self) -> int:
        return self._transport.get_write_buffer_size()

    def write(self, data: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(data)

    def writeSequence(self, pieces: Iterable[bytes]) -> None:
        self.write(b"".join(pieces))

    def loseConnection(self) -> None:
        self._transport.close()

    def abortConnection(self) -> None:
        self._transport.abort()

    def getPeer(self) -> IPv4Address | IPv6Address:
        return self._peer

    def getHost(self) -> IPv4Address | IPv6Address:
        return self._host

    def registerProducer(self, producer: Any, streaming: bool) -> None:
        self._producer = producer

    def unregisterProducer(self) -> None:
        self._producer = None

    def pauseProducing(self) -> None:
        self._transport.pause_reading()

    def resumeProducing(self) -> None:
        self._transport.resume_reading()

    stopProducing = loseConnection  # noqa: N815
