"""A worker's own seccomp filter, for what Landlock and sandlock's filter leave open. Linux only."""

import ctypes
import errno
import os
import socket
import struct
import termios
from collections.abc import Iterable, Iterator

from sandlock.sandbox import _resolve_syscall  # type: ignore[import-untyped]

libc = ctypes.CDLL(None, use_errno=True)

_REFUSED = (
    # Landlock guards what a file holds, but not its mode, owner, times or attributes, nor a watch on its folder.
    *("chmod", "fchmod", "fchmodat", "fchmodat2", "chown", "fchown", "lchown", "fchownat", "file_setattr"),
    *("utime", "utimes", "futimesat", "utimensat", "setxattr", "lsetxattr", "fsetxattr", "setxattrat"),
    *("removexattr", "lremovexattr", "fremovexattr", "removexattrat", "inotify_add_watch", "fanotify_init"),
    *("setsid", "setpgid"),  # a worker's processes stay in its group, where they are counted and ended
    "fork",  # sandlock does not report it; C libraries use clone
    *("setpriority", "ioprio_set"),
    *("mq_open", "mq_unlink", "listen", "syslog"),
)
_ON_ITSELF_ONLY = ("prlimit64", "sched_setaffinity", "sched_setattr", "sched_setparam", "sched_setscheduler")
_IOCTLS = ("FIONBIO", "FIONREAD", "FIOCLEX", "FIONCLEX", "TCGETS", "TIOCGWINSZ", "TIOCOUTQ")
_F_SETLEASE = 1024  # would hold up every other process that opens the file

_LOAD, _JUMP_IF_EQUAL, _JUMP_IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
_X32_CALLS = 0x40000000  # the same calls under other numbers
_ALLOW, _ERRNO, _TRAP = 0x7FFF0000, 0x00050000, 0x00030000
_SET_NO_NEW_PRIVS, _SET_SECCOMP, _MODE_FILTER = 38, 22, 2
_STEP = struct.Struct("HBBI")


def number_of(name: str) -> int | None:
    """None if this processor has no such call."""
    try:
        return int(_resolve_syscall(name))
    except ValueError:
        return None


def prctl(option: int, *arguments: int) -> None:
    checked(libc.prctl(option, *map(ctypes.c_ulong, (*arguments, 0, 0, 0, 0)[:4])))


def checked(result: int) -> None:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def worker_rules() -> Iterator[bytes]:
    yield _STEP.pack(_LOAD, 0, 0, 0) + _STEP.pack(_JUMP_IF_AT_LEAST, 0, 1, _X32_CALLS) + _fail(errno.ENOSYS)
    yield from (answer(name, errno.EPERM) for name in _REFUSED)
    yield from (_only(name, 0, [0], errno.EPERM) for name in _ON_ITSELF_ONLY)
    yield answer("clone3", errno.ENOSYS)  # no filter can read its flags; callers fall back to clone
    yield answer("fallocate", errno.EOPNOTSUPP)  # would fill a disk between two of the warden's rounds
    # sandlock would bind with the warden's rights. Clients bind before they send, and get a port by sending.
    yield answer("bind", 0)
    yield _only("socket", 0, [socket.AF_INET, socket.AF_INET6], errno.EPERM)
    yield _only("socket", 2, [0, socket.IPPROTO_TCP, socket.IPPROTO_UDP], errno.EPERM)
    yield _only("ioctl", 1, [getattr(termios, name) for name in _IOCTLS], errno.ENOTTY)
    yield _rule("fcntl", _load_argument(1), _STEP.pack(_JUMP_IF_EQUAL, 0, 1, _F_SETLEASE), _fail(errno.EPERM))


def offline_rules() -> Iterator[bytes]:
    """Each call that could name an address is not made, and raises SIGSYS. Libraries open sockets on import."""
    trap = _STEP.pack(_RETURN, 0, 0, _TRAP)
    yield from (_rule(name, trap) for name in ("connect", "sendmsg", "sendmmsg"))
    yield _rule("sendto", _load_argument(5), _STEP.pack(_JUMP_IF_EQUAL, 1, 0, 0), trap)  # the address's length


def answer(name: str, error: int) -> bytes:
    """The call is not made, and returns this error number."""
    return _rule(name, _fail(error))


def _only(name: str, argument: int, values: list[int], error: int) -> bytes:
    skips = (_STEP.pack(_JUMP_IF_EQUAL, len(values) - index, 0, value) for index, value in enumerate(values))
    return _rule(name, _load_argument(argument), *skips, _fail(error))


def _rule(name: str, *steps: bytes) -> bytes:
    if (number := number_of(name)) is None:
        return b""
    return b"".join([_STEP.pack(_LOAD, 0, 0, 0), _STEP.pack(_JUMP_IF_EQUAL, 0, len(steps), number), *steps])


def _load_argument(index: int) -> bytes:
    return _STEP.pack(_LOAD, 0, 0, 16 + 8 * index)  # its low half, on the little-endian processors of sandlock


def _fail(error: int) -> bytes:
    return _STEP.pack(_RETURN, 0, 0, _ERRNO | error)


def install(rules: Iterable[bytes]) -> None:
    """For good. Calls in the manner of another processor are left to sandlock's filter, which refuses them."""
    steps = b"".join([*rules, _STEP.pack(_RETURN, 0, 0, _ALLOW)])
    code = ctypes.create_string_buffer(steps)
    program = ctypes.create_string_buffer(struct.pack("HP", len(steps) // _STEP.size, ctypes.addressof(code)))
    prctl(_SET_NO_NEW_PRIVS, 1)
    prctl(_SET_SECCOMP, _MODE_FILTER, ctypes.addressof(program))
