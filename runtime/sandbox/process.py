"""Worker processes as the server sees them."""

import asyncio
import itertools
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from runtime.sdk import protocol
from runtime.translation import tr

# Keys and the rest of the server's environment stay out.
INHERITED_VARIABLES = ("PATH", "TZ", "TMPDIR", "SSL_CERT_FILE", "SSL_CERT_DIR")
START_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Ended:
    reason: Callable[[], str]
    """A function, so that each call that the worker ran words it in the language of its own author."""


Inbox = asyncio.Queue[protocol.ToServer | Ended | BaseException]


def _gone() -> str:
    return tr("The script's process ended: it exited, ran out of memory or would not stop at its time limit.")


def _garbled() -> str:
    return tr("The script wrote into its worker's pipe.")


class ForkServer:
    def __init__(self) -> None:
        self._orders, theirs = socket.socketpair()
        environment = {name: os.environ[name] for name in INHERITED_VARIABLES if name in os.environ}
        environment["PYTHONPATH"] = os.pathsep.join(entry for entry in sys.path if Path(entry).is_absolute())
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-X", "utf8", "-m", "runtime.sdk.forkserver", str(theirs.fileno())],
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # it outlives even a killed server, for as long as it takes to end the workers
            )
        self._numbers = itertools.count()

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def fork(self) -> tuple[int, int, Callable[[], None]]:
        """The pipe from a new worker, the pipe to it, and a function that ends it."""
        number = next(self._numbers)
        (reading, their_writing), (their_reading, writing) = os.pipe(), os.pipe()
        self._order(protocol.FORK, number, their_reading, their_writing)
        os.close(their_reading)
        os.close(their_writing)
        return reading, writing, lambda: self._order(protocol.END, number)

    def _order(self, command: bytes, number: int, *pipes: int) -> None:
        with suppress(OSError):  # if the fork server is gone, the worker's pipe ends and says so
            socket.send_fds(self._orders, [protocol.ORDER.pack(command, number)], pipes)

    def close(self) -> None:
        self._orders.close()
        self._process.wait()


class Worker(asyncio.Protocol):
    def __init__(self, on_end: Callable[["Worker"], None]) -> None:
        self.inboxes: dict[int, Inbox] = {}
        self.ended = self.blocked = False
        self.spoilt = False
        """A call has run out of time in it, and may have left threads running."""
        self.last_used = time.monotonic()
        self.last_heard = self.last_used + START_SECONDS  # the fork server may still be importing
        self._on_end = on_end
        self._lines = protocol.Lines()
        self._unsent: list[bytes] = []
        self._transports: list[asyncio.BaseTransport] = []
        self._writer: asyncio.WriteTransport | None = None

    def start(self, fork_server: ForkServer, load: protocol.Load) -> None:
        reading, writing, self._kill = fork_server.fork()
        self.send(load)
        self._connecting = asyncio.create_task(self._connect(reading, writing))

    async def _connect(self, reading: int, writing: int) -> None:
        loop = asyncio.get_running_loop()
        reader, _ = await loop.connect_read_pipe(lambda: self, os.fdopen(reading, "rb", 0))
        self._writer, _ = await loop.connect_write_pipe(asyncio.Protocol, os.fdopen(writing, "wb", 0))
        self._transports = [reader, self._writer]
        if self.ended:
            self._close_pipes()
        else:
            self._writer.write(b"".join(self._unsent))
        self._unsent.clear()

    def send(self, message: protocol.Message) -> None:
        if self._writer is None:
            self._unsent.append(message.line())
        elif not self._writer.is_closing():
            self._writer.write(message.line())

    def data_received(self, data: bytes) -> None:
        self.last_heard = time.monotonic()
        try:
            messages = [protocol.TO_SERVER.validate_json(line) for line in self._lines.feed(data)]
        except ValidationError:
            return self.end(_garbled)
        if len(self._lines.unfinished) > protocol.MAX_MESSAGE_BYTES:
            return self.end(_garbled)
        for message in messages:
            if isinstance(message, protocol.Heartbeat):
                self.blocked = message.blocked
            elif inbox := self.inboxes.get(message.call):
                inbox.put_nowait(message)
        return None

    def connection_lost(self, exc: Exception | None) -> None:
        self.end()

    def end(self, reason: Callable[[], str] = _gone) -> None:
        """Fails the calls that it is running."""
        if self.ended:
            return
        self.ended = True
        self._kill()
        self._close_pipes()
        for inbox in self.inboxes.values():
            inbox.put_nowait(Ended(reason))
        self._on_end(self)

    def _close_pipes(self) -> None:
        for transport in self._transports:
            transport.close()
