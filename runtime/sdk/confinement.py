"""The inner layer of confinement, which shuts a worker off from files and from every other process. Linux only."""

import ctypes
import os
import signal

import sandlock  # type: ignore[import-untyped]

from runtime.sdk import syscalls

_SET_PARENT_DEATH_SIGNAL, _SET_CHILD_SUBREAPER = 1, 36
_CAPABILITIES_V3, _READ_ANY_OWNERS_FILES = 0x20080522, 1 << 2


class Confinement:
    """Made once, in the fork server."""

    def __init__(self, readable: list[str]) -> None:
        self._readable, self._rules = readable, list(syscalls.worker_rules())
        syscalls.prctl(_SET_CHILD_SUBREAPER, 1)  # so that it can wait for all processes of a worker

    def enter(self, scratch: str) -> None:
        syscalls.prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
        readable = list(filter(os.path.exists, self._readable))  # an upgrade may have removed some
        sandlock.confine(sandlock.Sandbox(fs_readable=readable, fs_writable=[scratch, os.devnull]))
        _drop_capabilities()
        syscalls.install(self._rules)


def _drop_capabilities() -> None:
    """Root could lift its own limits. It may still read a Python that another user owns, as far as Landlock lets it."""
    header, sets = (ctypes.c_uint32 * 2)(_CAPABILITIES_V3, 0), (ctypes.c_uint32 * 6)()
    syscalls.checked(syscalls.libc.capget(header, sets))
    kept = sets[0] & _READ_ANY_OWNERS_FILES
    syscalls.checked(syscalls.libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)))
