"""Importing this makes Daphne's event loop."""

import asyncio
import logging
import os
import signal
import sys
import time
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Any

from daphne import http_protocol, server
from twisted.internet.defer import Deferred

from runtime.conversations import chores
from runtime.conversations.connections import close_models
from runtime.conversations.turns import let_turns_end, running_turns, toolbox
from talkloom.server.bodies import BoundedRequest, Receive, reading_from
from talkloom.server.sockets import Socket, listening_socket

log = logging.getLogger(__name__)

BACKLOG = 2048
MOST_UNSENT_BYTES = 2**18
STALLED_SECONDS, FLUSH_SECONDS, POLL_SECONDS = 30, 3, 0.02

http_protocol.WebRequest = BoundedRequest  # Daphne has no setting for it


class CannotListen(Exception):
    pass


def _unsent(protocol: Any) -> int:
    socket: Socket | None = protocol.transport
    return socket.unsent if socket else 0


def _deny(socket: Any, message: dict[str, Any]) -> None:
    """Answers a websocket's handshake with a response of the application's. Daphne knows only 403."""
    if "status" in message:
        headers = [(name.decode(), value.decode()) for name, value in message["headers"]]
        socket.sendHttpErrorResponse(message["status"], HTTPStatus(message["status"]).phrase, headers)
    else:
        socket.sendData(message["body"])
        socket.dropConnection(abort=False)


class TalkloomServer(server.Server):  # type: ignore[misc]
    def __init__(self, application: Any, host: str, port: int, on_listening: Callable[[int], None]) -> None:
        super().__init__(application, ["none"], server_name="", ready_callable=partial(self._listen, host, port))
        self.endpoints: list[str] = []  # it would refuse to be made without one
        self._application, self._on_listening = application, on_listening

    def _listen(self, host: str, port: int) -> None:
        loop: asyncio.AbstractEventLoop = server.twisted_loop
        try:
            listening = listening_socket(host, port)
        except OSError as error:
            raise CannotListen(os.strerror(error.errno) if error.errno else error) from None
        opening = loop.create_server(partial(Socket, self.http_factory), sock=listening, backlog=BACKLOG)
        self._listener = loop.run_until_complete(opening)
        self._chores = chores.start(loop)
        self._on_listening(self._listener.sockets[0].getsockname()[1])

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        self.application = partial(self._serve, protocol)
        if scope["type"] == "websocket":
            scope["extensions"] = {"websocket.http.response": {}}
        return super().create_application(protocol, scope)

    async def _serve(self, protocol: Any, scope: dict[str, Any], receive: Receive, send: Any) -> None:
        spooled = getattr(protocol, "spooled", None)
        await self._application(scope, reading_from(spooled, receive) if spooled else receive, send)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Waits for a slow reader, where Daphne would buffer without end, and hangs up on one that has stopped."""
        if message["type"].startswith("websocket.http.response."):
            return _deny(protocol, message)
        least, deadline = sys.maxsize, 0.0
        while (unsent := _unsent(protocol)) > MOST_UNSENT_BYTES:
            if unsent < least:
                least, deadline = unsent, time.monotonic() + STALLED_SECONDS
            elif time.monotonic() > deadline:
                protocol.transport.abortConnection()
            await asyncio.sleep(POLL_SECONDS)
        return await super().handle_reply(protocol, message)  # type: ignore[no-any-return]

    def kill_all_applications(self) -> Deferred[None]:
        """Twisted waits for this before it stops."""
        return Deferred.fromFuture(asyncio.ensure_future(self._wind_down()))

    async def _wind_down(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        self._listener.close()
        for chore in self._chores:
            chore.cancel()
        if count := running_turns():
            log.warning("Waiting for running turns (%d). Interrupt again to drop them.", count)
        await let_turns_end()
        deadline = time.monotonic() + FLUSH_SECONDS
        while time.monotonic() < deadline:
            await asyncio.sleep(POLL_SECONDS)
            if not any(map(self._is_answering, self.connections)):
                break
        running = [task for held in self.connections.values() if (task := held.get("application_instance"))]
        for task in running:
            task.cancel()
        await asyncio.gather(*running, close_models(), toolbox().aclose(), return_exceptions=True)

    def _is_answering(self, protocol: Any) -> bool:
        held = self.connections[protocol]
        is_open = isinstance(protocol, BoundedRequest) and "application_instance" in held and "disconnected" not in held
        return is_open or _unsent(protocol) > 0
