"""Worker processes as the server sees them."""

import asyncio
import itertools
import os
import select
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pydantic import ValidationError

from runtime.engine.ports import Impossible
from runtime.sandbox.verdicts import REPORT, Verdict
from runtime.sdk import protocol, scratch
from runtime.sdk.bounds import Setup, scratch_full, too_much_memory
from runtime.sdk.reach import Allowance
from runtime.translation import tr

# Keys and the rest of the server's environment stay out.
INHERITED_VARIABLES = ("PATH", "TZ", "TMPDIR", "SSL_CERT_FILE", "SSL_CERT_DIR")
# On a large machine, a thread or a heap for each core would use up a worker's limits.
FRUGAL = {"MALLOC_ARENA_MAX": "2", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# Libraries would look these up in /etc/passwd, which a script cannot read and a container's user may not be in.
NOBODY = {"HOME": os.devnull, "USER": "script"}
START_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Ended:
    reason: Callable[[], str]
    """A function, so that each call that the worker ran words it in the language of its own author."""


class NeedsNetwork(Impossible):
    """A script in an offline worker has tried it."""


Inbox = asyncio.Queue[protocol.ToServer | Ended | BaseException]


def _gone() -> str:
    return tr("The script's process ended: it exited, ran out of memory or would not stop at its time limit.")


def _garbled() -> str:
    return tr("The script wrote into its worker's pipe.")


_REASONS: dict[int, Callable[[], str]] = {Verdict.MEMORY: too_much_memory, Verdict.SCRATCH: scratch_full}


@dataclass(frozen=True)
class Access:
    """What scripts are given, and what they are kept from wherever it lies."""

    reachable: tuple[Allowance, ...] = ()
    packages: Path | None = None
    closed: tuple[Path, ...] = ()


class ForkServer:
    def __init__(self, access: Access, must_confine: bool) -> None:
        self._orders, theirs = socket.socketpair()
        reachable = [(str(allowance.network), allowance.port) for allowance in access.reachable]
        environment = {name: os.environ[name] for name in INHERITED_VARIABLES if name in os.environ} | FRUGAL | NOBODY
        self._scratch_root = Path(tempfile.mkdtemp(prefix="talkloom-scripts-"))
        packages = str(access.packages) if access.packages else None
        environment |= Setup(reachable, packages, str(self._scratch_root)).as_environment()
        environment["PYTHONPATH"] = os.pathsep.join(entry for entry in sys.path if Path(entry).is_absolute())
        options = ["--closed", *map(str, access.closed), "--personal", os.path.expanduser("~"), os.curdir]  # noqa: PTH111
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "runtime.sandbox.warden", *options, *["--required"] * must_confine],
                env=environment,
                stdin=theirs.fileno(),
                stdout=subprocess.PIPE,
                start_new_session=True,  # it outlives even a killed server, for as long as it takes to end the workers
            )
        self._numbers = itertools.count()
        self._verdicts: dict[int, int] = {}
        self._spare: tuple[int, int, int] | None = None

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    @cached_property
    def obstacle(self) -> str | None:
        """Why the kernel cannot confine scripts, if it cannot. Waits for the warden's trial."""
        assert self._process.stdout
        with self._process.stdout as said:
            line = said.readline().decode()
        return line.strip() or None if line else "the trial of the sandbox broke off"

    def fork(self) -> tuple[int, int, int]:
        """A new worker's number, the pipe from it, and the pipe to it.

        One is always forked ahead, since confining it takes longer than most calls. It is no bot's until it is loaded.
        """
        ready, self._spare = self._spare, None
        if ready and _has_ended(ready[1]):
            self._discard(*ready)
            ready = None
        ready = ready or self._fork()
        self._spare = self._fork()
        return ready

    def _discard(self, number: int, reading: int, writing: int) -> None:
        self.end(number)
        os.close(reading)
        os.close(writing)

    def _fork(self) -> tuple[int, int, int]:
        number = next(self._numbers)
        (reading, their_writing), (their_reading, writing) = os.pipe(), os.pipe()
        self._order(protocol.FORK, number, their_reading, their_writing)
        os.close(their_reading)
        os.close(their_writing)
        return number, reading, writing

    def end(self, number: int) -> None:
        self._order(protocol.END, number)

    def why_ended(self, number: int) -> Callable[[], str]:
        with suppress(OSError):
            while report := self._orders.recv(REPORT.size, socket.MSG_DONTWAIT):
                verdict, worker = REPORT.unpack(report)
                self._verdicts[worker] = verdict
        return _REASONS.get(self._verdicts.pop(number, 0), _gone)

    def _order(self, command: bytes, number: int, *pipes: int) -> None:
        with suppress(OSError):  # if the fork server is gone, the worker's pipe ends and says so
            socket.send_fds(self._orders, [protocol.ORDER.pack(command, number)], pipes)

    def close(self) -> None:
        if self._spare:
            self._discard(*self._spare)
            self._spare = None
        self._orders.close()
        self._process.wait()
        scratch.remove(self._scratch_root)  # left only by a warden that was killed
        _ = self.obstacle  # closes its pipe


def _has_ended(reading: int) -> bool:
    """A worker says nothing before it is loaded."""
    watch = select.poll()
    watch.register(reading, select.POLLIN)
    return bool(watch.poll(0))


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
        self._fork_server, self._is_offline = fork_server, load.offline
        self._number, reading, writing = fork_server.fork()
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
            self._flush()

    def send(self, message: protocol.Message) -> None:
        """What the streams that share a worker send at one time wakes it once."""
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unsent.append(message.line())

    def _flush(self) -> None:
        if self._writer and not self._writer.is_closing():
            self._writer.write(b"".join(self._unsent))
            self._unsent.clear()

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
            elif isinstance(message, protocol.ReachedOut):
                for waiting in self.inboxes.values() if self._is_offline else ():
                    waiting.put_nowait(NeedsNetwork())
                return self.end(_garbled)
            elif inbox := self.inboxes.get(message.call):
                inbox.put_nowait(message)
        return None

    def connection_lost(self, exc: Exception | None) -> None:
        self.end(self._fork_server.why_ended(self._number))

    def end(self, reason: Callable[[], str] = _gone) -> None:
        """Fails the calls that it is running."""
        if self.ended:
            return
        self.ended = True
        self._fork_server.end(self._number)
        self._close_pipes()
        for inbox in self.inboxes.values():
            inbox.put_nowait(Ended(reason))
        self._on_end(self)

    def _close_pipes(self) -> None:
        for transport in self._transports:
            transport.close()
