"""The network policy in sandlock's words, with what name resolution needs."""

import socket
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address, ip_network
from itertools import islice
from pathlib import Path

from runtime.sdk.reach import unmapped

RESOLVER_FILE, HOSTS_FILE = Path("/etc/resolv.conf"), Path("/etc/hosts")
DNS_PORT = 53
MAX_HOSTS = 200  # some people block advertising with many thousands


def resolvers() -> list[tuple[str, int | None]]:
    named = [words[1] for words in _lines(RESOLVER_FILE) if words[0] == "nameserver"]
    found: list[tuple[str, int | None]] = []
    for address in named or ["127.0.0.1"]:  # the C library's default
        with suppress(ValueError):
            found.append((str(ip_network(unmapped(ip_address(address.partition("%")[0])))), DNS_PORT))
    return found


def endpoint_rules(reachable: list[tuple[str, int | None]]) -> list[str]:
    """Each covers TCP and UDP."""
    return [f"{f'[{network}]' if ':' in network else network}:{port or '*'}" for network, port in reachable]


def host_rules() -> Iterator[str]:
    """sandlock's /etc/hosts holds only names that a rule mentions. These open nothing: a worker has no ICMP."""
    names = (name for words in _lines(HOSTS_FILE) for name in words[1:] if name != "localhost")
    for name in dict.fromkeys(islice(names, MAX_HOSTS)):
        with suppress(OSError, UnicodeError):
            if name.replace("-", "").replace("_", "").replace(".", "").isalnum() and socket.getaddrinfo(name, None):
                yield f"icmp://{name}"


def _lines(file: Path) -> Iterator[list[str]]:
    with suppress(OSError), file.open(errors="replace") as lines:
        yield from (words for line in lines if len(words := line.partition("#")[0].split()) > 1)
