"""The parent of all workers. It does the slow imports once, runs no script, and forks on the server's order.

A worker inherits its memory, so nothing of a bot may ever pass through it.
"""

import contextlib
import gc
import importlib
import importlib.util
import os
import resource
import signal
import socket
import sys
import tempfile
from pathlib import Path
from typing import NoReturn

from runtime.sdk import bounds, refusals, scratch, worker
from runtime.sdk.bounds import Setup
from runtime.sdk.channel import Channel
from runtime.sdk.protocol import FORK, ORDER
from runtime.sdk.reporting import capture_output
from runtime.sdk.signals import outlast_sigterm
from runtime.translation import german

LIMITS = {
    resource.RLIMIT_CORE: 0,
    resource.RLIMIT_AS: bounds.MEMORY_BYTES,
    resource.RLIMIT_FSIZE: bounds.FILE_BYTES,
    resource.RLIMIT_NOFILE: bounds.OPEN_FILES,
}


class Parent:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._confinement = setup, None
        self._orders = socket.socket(fileno=os.dup(0))
        self._pids: dict[int, int] = {}
        if setup.readable is not None:
            from runtime.sdk.confinement import Confinement

            self._confinement = Confinement(setup.readable)
            refusals.expect(setup.reachable)
            importlib.import_module("runtime.sdk.offline")  # a worker may not be able to read it

    def serve(self) -> None:
        try:
            while True:
                order, pipes, *_ = socket.recv_fds(self._orders, ORDER.size, 2)
                if not order:
                    return
                command, number = ORDER.unpack(order)
                if command == FORK:
                    self._fork(number, *pipes)
                elif number in self._pids:
                    self._end(number)
        except ConnectionResetError:
            return  # the server has gone without reading the warden's last word
        finally:
            for number in list(self._pids):
                self._end(number)
            scratch.remove(Path(self._setup.scratch_root))

    def _fork(self, number: int, reading: int, writing: int) -> None:
        with contextlib.suppress(BlockingIOError):  # no more processes: the pipes end, which fails this call alone
            if (pid := os.fork()) == 0:
                self._become_worker(number, reading, writing)
            self._pids[number] = pid
        os.close(reading)
        os.close(writing)

    def _become_worker(self, number: int, reading: int, writing: int) -> NoReturn:
        try:
            self._orders.close()
            os.setsid()
            os.set_inheritable(reading, False)
            os.set_inheritable(writing, False)
            nowhere = os.open(os.devnull, os.O_RDWR)
            for standard in range(3):
                os.dup2(nowhere, standard)
            os.close(nowhere)
            self._restrict(scratch.scratch_folder(self._setup.scratch_root, os.getpid(), number))
            worker.serve(Channel(reading, writing))
        finally:
            os._exit(1)

    def _restrict(self, folder: Path) -> None:
        """The last step before a worker reads any script: all that limits its process belongs here."""
        folder.mkdir(parents=True)
        os.chdir(folder)
        tempfile.tempdir = os.environ["HOME"] = os.environ["TMPDIR"] = str(folder)
        for kind, most in LIMITS.items():
            with contextlib.suppress(ValueError):  # the limit is lower already, or macOS has none
                resource.setrlimit(kind, (most, most))
        if self._confinement:
            self._confinement.enter(str(folder))

    def _end(self, number: int) -> None:
        pid = self._pids.pop(number)
        # A child is reaped only here, so its id cannot have passed to another process.
        for kill in (os.kill, os.killpg):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
        with contextlib.suppress(ChildProcessError):
            while True:
                os.waitpid(-pid, 0)
        scratch.remove(scratch.scratch_folder(self._setup.scratch_root, pid, number))


def main() -> None:
    outlast_sigterm()
    setup = Setup.from_environment()
    parent = Parent(setup)
    importlib.import_module("aiohttp")
    german()  # read once for all workers
    if setup.packages:  # only now, so that they replace nothing that a worker runs on
        sys.path.insert(0, setup.packages)
        os.environ["PYTHONPATH"] = os.pathsep.join(sys.path)
    # Python remembers each folder's names from a search. A worker may not list one that also holds something private.
    importlib.util.find_spec("no such module")
    capture_output()
    gc.freeze()  # or each worker's collector would copy the pages that they all share
    parent.serve()
    os._exit(0)


if __name__ == "__main__":
    main()
