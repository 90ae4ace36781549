"""Which addresses a bot may connect to: public ones, and those that the operator lists.

HTTP nodes ask this policy about each connection, and the sandbox of scripts is given the same list.
"""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import TypeVar

from runtime.sdk.reach import SETTING, Allowance, Network, refusal, unmapped

N = TypeVar("N", IPv4Network, IPv6Network)

_MAPPED = IPv6Network("::ffff:0:0/96")
_NAT64 = IPv6Network("64:ff9b::/96")
_NOT_PUBLIC_V4 = (
    *("0.0.0.0/8", "127.0.0.0/8", "169.254.0.0/16"),  # this host, this link
    *("10.0.0.0/8", "100.64.0.0/10", "172.16.0.0/12", "192.168.0.0/16"),  # private and shared
    *("192.0.0.0/24", "192.88.99.0/24", "198.18.0.0/15"),  # protocol assignments, 6to4 relays, benchmarks
    *("192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24"),  # documentation
    "224.0.0.0/3",  # multicast, reserved, broadcast
)
# Within global unicast: protocol assignments, 6to4 tunnels and documentation.
_NOT_PUBLIC_V6 = ("2001::/23", "2002::/16", "2001:db8::/32", "3fff::/20")


@dataclass(frozen=True, slots=True)
class NetworkPolicy:
    allowances: tuple[Allowance, ...] = ()

    @property
    def reachable(self) -> tuple[Allowance, ...]:
        return self.allowances + _public()

    def refusal(self, address: str, port: int) -> str | None:
        return refusal(self.reachable, address, port)


def parse_policy(text: str) -> NetworkPolicy:
    entries = filter(None, (entry.strip() for entry in text.split(",")))
    return NetworkPolicy(tuple(map(_allowance, entries)))


def policy_from_environment() -> NetworkPolicy:
    return parse_policy(os.environ.get(SETTING, ""))


def _allowance(entry: str) -> Allowance:
    try:
        if not (entry.startswith("[") or entry.count(":") == 1):
            return Allowance(_network(entry))
        host, _, port = entry.rpartition(":")
        address = ip_address(host.removeprefix("[").removesuffix("]"))
        if not (port.isdecimal() and 0 < int(port) < 65536):
            raise ValueError("a port is a number from 1 to 65535")
        return Allowance(_network(str(address)), int(port))
    except ValueError as error:
        raise ValueError(
            f"{SETTING} cannot take {entry!r}: {error}. List networks such as 10.0.0.0/8, or addresses with a port "
            "such as 127.0.0.1:8080 or [::1]:8080, with commas between them. Host names are not accepted."
        ) from None


def _network(text: str) -> Network:
    network = ip_network(text)
    if isinstance(network, IPv6Network) and network.subnet_of(_MAPPED):
        return ip_network(f"{unmapped(network.network_address)}/{network.prefixlen - _MAPPED.prefixlen}")
    return network


@cache
def _public() -> tuple[Allowance, ...]:
    v4 = _without(IPv4Network("0.0.0.0/0"), map(IPv4Network, _NOT_PUBLIC_V4))
    v6 = _without(IPv6Network("2000::/3"), map(IPv6Network, _NOT_PUBLIC_V6))
    # A NAT64 gateway passes these on to the IPv4 address in their last four bytes.
    v6 += [IPv6Network((int(_NAT64[int(part.network_address)]), _NAT64.prefixlen + part.prefixlen)) for part in v4]
    return (*map(Allowance, v4), *map(Allowance, v6))


def _without(whole: N, holes: Iterable[N]) -> list[N]:
    parts = [whole]
    for hole in holes:
        around = next(part for part in parts if hole.subnet_of(part))
        parts.remove(around)
        parts += around.address_exclude(hole)
    return parts
