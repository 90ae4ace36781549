"""The parent of all workers. It does the slow imports once, runs no script, and forks on the server's order."""

import contextlib
import gc
import importlib
import os
import resource
import shutil
import signal
import socket
import sys
import tempfile
from dataclasses import dataclass
from typing import NoReturn

from runtime.sdk import worker
from runtime.sdk.channel import Channel
from runtime.sdk.protocol import FORK, ORDER
from runtime.sdk.reporting import capture_output
from runtime.translation import german

MEMORY_BYTES = 2 * 2**30


@dataclass(frozen=True)
class Child:
    pid: int
    scratch: str


def main() -> None:
    orders = socket.socket(fileno=int(sys.argv[1]))
    importlib.import_module("aiohttp")
    german()  # read once for all workers
    capture_output()
    gc.freeze()  # or each worker's collector would copy the pages that they all share
    children: dict[int, Child] = {}
    try:
        while True:
            order, pipes, *_ = socket.recv_fds(orders, ORDER.size, 2)
            if not order:
                return
            command, number = ORDER.unpack(order)
            if command == FORK:
                children[number] = _fork(orders, *pipes)
            elif number in children:
                _end(children.pop(number))
    finally:
        for child in children.values():
            _end(child)


def _fork(orders: socket.socket, reading: int, writing: int) -> Child:
    scratch = tempfile.mkdtemp(prefix="talkloom-script-")
    if (pid := os.fork()) == 0:
        orders.close()
        _become_worker(scratch, reading, writing)
    os.close(reading)
    os.close(writing)
    return Child(pid, scratch)


def _become_worker(scratch: str, reading: int, writing: int) -> NoReturn:
    try:
        os.setsid()
        os.set_inheritable(reading, False)
        os.set_inheritable(writing, False)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        _restrict(scratch)
        worker.serve(Channel(reading, writing))
    finally:
        os._exit(1)


def _restrict(scratch: str) -> None:
    """The last step before a worker reads any script: all that limits its process belongs here."""
    os.chdir(scratch)
    tempfile.tempdir = os.environ["HOME"] = os.environ["TMPDIR"] = scratch
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def _end(child: Child) -> None:
    # A child is reaped only here, so its id cannot have passed to another process.
    for kill in (os.kill, os.killpg):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            kill(child.pid, signal.SIGKILL)
    os.waitpid(child.pid, 0)
    shutil.rmtree(child.scratch, ignore_errors=True)


if __name__ == "__main__":
    main()
