"""Which addresses a bot may connect to: public ones, and those that the operator lists."""

import os
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from runtime.translation import tr

SETTING = "TALKLOOM_ALLOWED_NETWORKS"

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

_MAPPED = IPv6Network("::ffff:0:0/96")
_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
# Some versions of Python call these global: protocol assignments, 6to4 tunnels and documentation.
_SPECIAL = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2002::/16", "3fff::/20")))


@dataclass(frozen=True, slots=True)
class Allowance:
    network: Network
    port: int | None = None

    def covers(self, address: Address, port: int) -> bool:
        return address in self.network and self.port in (None, port)


@dataclass(frozen=True, slots=True)
class NetworkPolicy:
    allowances: tuple[Allowance, ...] = ()

    def refusal(self, address: str, port: int) -> str | None:
        """Why this numeric address may not be reached, or None if it may."""
        try:
            target = _unmapped(ip_address(address))
        except ValueError:
            return tr("{address} is not an IP address.", address=address)
        if _is_public(target) or any(allowance.covers(target, port) for allowance in self.allowances):
            return None
        entry = f"[{target}]:{port}" if target.version == 6 else f"{target}:{port}"
        return tr(
            "{address} is not a public address. To allow it, add {entry} to {setting}.",
            address=target,
            entry=entry,
            setting=SETTING,
        )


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
        return ip_network(f"{_unmapped(network.network_address)}/{network.prefixlen - _MAPPED.prefixlen}")
    return network


def _unmapped(address: Address) -> Address:
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _is_public(address: Address) -> bool:
    if address in _NAT64:  # a gateway passes these on to the IPv4 address in their last four bytes
        return _is_public(IPv4Address(address.packed[-4:]))
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast and not any(address in network for network in _SPECIAL)
