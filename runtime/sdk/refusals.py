"""Tells an author what was refused and what would allow it. The kernel decides; nothing here does."""

import errno
import socket
import sys
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import Any
from weakref import WeakKeyDictionary

import uvloop

from runtime.sdk import bounds
from runtime.sdk.call import Call, current_call
from runtime.sdk.reach import Allowance, refusal
from runtime.translation import tr

MAX_NOTED = 3
_SENDING = frozenset(["socket.connect", "socket.sendto", "socket.sendmsg"])

_reachable: list[Allowance] = []  # stays empty where scripts are not confined
_refused: WeakKeyDictionary[Call, dict[str, int]] = WeakKeyDictionary()


def expect(reachable: list[tuple[str, int | None]]) -> None:
    """A refused connection looks like a closed port, so the addresses that scripts ask for are noted."""
    _reachable.extend(Allowance(ip_network(network), port) for network, port in reachable)
    sys.addaudithook(_audit)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _SENDING and isinstance(arguments[1], tuple) and len(arguments[1]) > 1:
        connection, address = arguments
        _note(address[0], address[1], connection.family)


class Loop(uvloop.Loop):
    """uvloop's own connections raise no audit event."""

    async def create_connection(self, protocol_factory: Any, host: Any = None, port: Any = None, **options: Any) -> Any:
        try:
            return await super().create_connection(protocol_factory, host, port, **options)
        except OSError as error:
            if _reachable and host and not isinstance(error, socket.gaierror):
                for *_, address in await self.getaddrinfo(host, port, type=socket.SOCK_STREAM):
                    _note(str(address[0]), int(address[1]))
            raise


def _note(host: str, port: int, family: int = socket.AF_UNSPEC) -> None:
    if (call := current_call.get()) is None:
        return
    with suppress(OSError, TypeError, ValueError):
        noted = _refused.get(call, {})
        if not (reason := refusal(_reachable, _numeric(host, family), port)):
            # A name may have several addresses, and one is enough.
            _refused[call] = {text: other for text, other in noted.items() if other != port}
        elif len(noted) < MAX_NOTED:
            _refused[call] = noted | {reason: port}


def _numeric(host: str, family: int) -> str:
    try:
        return str(ip_address(host))
    except ValueError:
        return str(socket.getaddrinfo(host, None, family)[0][4][0])


def refused_connections(call: Call | None) -> str:
    """Says each once."""
    return " ".join(_refused.pop(call, ())) if call else ""


def explanation(error: BaseException) -> str:
    for cause in _chain(error):
        if text := _limit_met(cause) or (_reachable and _confinement_met(cause)):
            return text
    return ""


def _chain(error: BaseException) -> Iterator[BaseException]:
    found = [error]
    for link in found:
        yield link
        inner = [link.__cause__, link.__context__, *(link.exceptions if isinstance(link, BaseExceptionGroup) else ())]
        found.extend(other for other in inner if other is not None and other not in found)


def _limit_met(error: BaseException) -> str:
    match error:
        case ModuleNotFoundError(name=str(name)) if name.partition(".")[0] not in ("scripts", "shared"):
            return tr("The operator can give scripts more packages with {setting}.", setting=bounds.PACKAGES_SETTING)
        case MemoryError():
            return bounds.too_much_memory()
        case OSError(errno=errno.EFBIG | errno.EDQUOT):
            return bounds.scratch_full()
    return ""


def _confinement_met(error: BaseException) -> str:
    match error:
        case OSError(errno=errno.EACCES | errno.EXDEV):
            return tr(
                "A script reads only Python and its packages, to which {setting} adds, "
                "and writes only in its working folder.",
                setting=bounds.PACKAGES_SETTING,
            )
        case PermissionError(errno=errno.EPERM):
            return tr(
                "A script cannot listen for connections, use local sockets, reach other processes, "
                "or change a file's mode, owner or times. No setting allows that."
            )
        case BlockingIOError(errno=errno.EAGAIN) | RuntimeError(args=("can't start new thread",)):
            return tr(
                "A script's worker has at most {processes} processes and {threads} threads.",
                processes=bounds.PROCESSES,
                threads=bounds.THREADS,
            )
        case OSError():
            return refused_connections(current_call.get())
    return ""
