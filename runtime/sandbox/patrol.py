"""The warden's watch over what each worker uses, where the kernel has no limit for a group of processes."""

import errno
import os
import signal
import stat
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import FileIO
from itertools import islice
from pathlib import Path

from sandlock import ExceptionPolicy, Handler, HandlerCtx, NotifAction  # type: ignore[import-untyped]

from runtime.sandbox.verdicts import Verdict
from runtime.sdk import bounds, syscalls
from runtime.sdk.scratch import scratch_folder, workers_in

ROUND_SECONDS = 0.1
BUSY_STEPS = 5
_CLONE_THREAD = 0x10000


@dataclass(frozen=True, slots=True)
class Process:
    pid: int
    ticks: int
    threads: int
    memory: int


class Patrol:
    def __init__(self, scratch_root: str, report: Callable[[Verdict, int], None]) -> None:
        self._root, self._report = scratch_root, report
        self._ticks: dict[int, int] = {}
        self._connect = f"{syscalls.number_of('connect')} ".encode()

    def handlers(self) -> list[tuple[int, Handler]]:
        gates = {"clone": self._may_clone, "vfork": self._may_fork, "mkdir": self._may_nest, "mkdirat": self._may_nest}
        return [
            (number, _Gate(gate, lambda group: group in self._workers()))
            for name, gate in gates.items()
            if (number := syscalls.number_of(name))
        ]

    def start(self) -> None:
        signal.signal(signal.SIGUSR1, lambda *_: None)
        threading.Thread(target=self._walk, daemon=True).start()

    def end_all(self) -> None:
        for worker in self._workers():
            _end(worker)

    def _workers(self) -> dict[int, int]:
        try:
            return workers_in(self._root)
        except FileNotFoundError:
            return {}

    def _may_clone(self, worker: int, flags: int) -> int:
        if not flags & _CLONE_THREAD:
            return self._may_fork(worker, flags)
        return errno.EAGAIN if sum(p.threads for p in _groups({worker})[worker]) >= bounds.THREADS else 0

    def _may_fork(self, worker: int, _: int) -> int:
        return errno.EAGAIN if len(_groups({worker})[worker]) >= bounds.PROCESSES else 0

    def _may_nest(self, worker: int, _: int) -> int:
        """At once, since folders nested too deep could not be removed."""
        folder = scratch_folder(self._root, worker, self._workers()[worker])
        return errno.EDQUOT if sum(1 for _ in os.walk(folder)) > bounds.SCRATCH_FOLDERS else 0

    def _walk(self) -> None:
        try:
            while True:
                before = self._ticks
                self._round()
                steps = 1 if self._ticks == before else BUSY_STEPS
                for _ in range(steps):
                    self._interrupt_connect()
                    time.sleep(ROUND_SECONDS / steps)
        finally:
            self.end_all()  # no worker runs unwatched
            os._exit(1)

    def _interrupt_connect(self) -> None:
        """sandlock connects for a worker, and serves no other while that blocks.

        After an interruption the connection goes on being made, and the worker waits for it by itself.
        """
        for thread in os.scandir("/proc/self/task"):
            with suppress(OSError), FileIO(f"{thread.path}/syscall") as call:
                if call.read(len(self._connect)) == self._connect:
                    syscalls.libc.syscall(syscalls.number_of("tgkill"), os.getpid(), int(thread.name), signal.SIGUSR1)

    def _round(self) -> None:
        workers = self._workers()
        groups = _groups(set(workers)) if workers else {}
        before, self._ticks = self._ticks, {worker: sum(p.ticks for p in group) for worker, group in groups.items()}
        for worker, group in groups.items():
            if sum(process.memory for process in group) > bounds.MEMORY_BYTES:
                self._report(Verdict.MEMORY, workers[worker])
                _end(worker)
            elif (self._ticks[worker] != before.get(worker) or len(group) > 1) and _overfull(
                scratch_folder(self._root, worker, workers[worker]), group
            ):
                self._report(Verdict.SCRATCH, workers[worker])
                _end(worker)


class _Gate(Handler):  # type: ignore[misc]
    on_exception = ExceptionPolicy.DENY_EPERM

    def __init__(self, error_for: Callable[[int, int], int], is_worker: Callable[[int], bool]) -> None:
        self._error_for, self._is_worker = error_for, is_worker

    def handle(self, ctx: HandlerCtx) -> NotifAction:
        group = os.getpgid(ctx.pid)
        error = self._error_for(group, ctx.args[0]) if self._is_worker(group) else 0
        return NotifAction.errno(error) if error else NotifAction.continue_()


def _end(worker: int) -> None:
    with suppress(ProcessLookupError):
        os.killpg(worker, signal.SIGKILL)


def _groups(workers: set[int]) -> dict[int, list[Process]]:
    found = defaultdict(list)
    for pid in map(int, filter(str.isdecimal, os.listdir("/proc"))):  # noqa: PTH208
        with suppress(OSError, IndexError):  # it has just ended
            if (group := os.getpgid(pid)) in workers:
                fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
                ticks, threads, pages = sum(map(int, fields[11:15])), int(fields[17]), int(fields[21])
                found[group].append(Process(pid, ticks, threads, pages * os.sysconf("SC_PAGESIZE")))
    return found


def _overfull(folder: Path, group: list[Process]) -> bool:
    try:
        files = [*_entries(folder), *{file.st_ino: file for p in group for file in _nameless_files(p.pid)}.values()]
    except OSError:
        return True  # what cannot be measured may hold anything
    return len(files) > bounds.SCRATCH_ENTRIES or sum(file.st_size for file in files) > bounds.SCRATCH_BYTES


def _entries(folder: Path) -> list[os.stat_result]:
    found: list[os.stat_result] = []
    folders = [str(folder)]
    while folders and len(found) <= bounds.SCRATCH_ENTRIES:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folders.pop()) as entries:
            for entry in islice(entries, bounds.SCRATCH_ENTRIES + 1):
                with suppress(FileNotFoundError):
                    found.append(entry.stat(follow_symlinks=False))
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
    return found


def _nameless_files(pid: int) -> Iterator[os.stat_result]:
    """Temporary files are deleted while they are open."""
    with suppress(OSError), os.scandir(f"/proc/{pid}/fd") as descriptors:
        for descriptor in descriptors:
            with suppress(OSError):
                if (file := descriptor.stat()).st_nlink == 0 and stat.S_ISREG(file.st_mode):
                    yield file
