"""Whether an address is among those that a bot may connect to. `web.policy` says which those are."""

from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

from runtime.translation import tr

SETTING = "TALKLOOM_ALLOWED_NETWORKS"

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network


@dataclass(frozen=True, slots=True)
class Allowance:
    network: Network
    port: int | None = None

    def covers(self, address: Address, port: int) -> bool:
        return address in self.network and self.port in (None, port)


def refusal(reachable: Iterable[Allowance], address: str, port: int) -> str | None:
    """Why this numeric address may not be reached, or None if it may."""
    try:
        target = unmapped(ip_address(address))
    except ValueError:
        return tr("{address} is not an IP address.", address=address)
    if any(allowance.covers(target, port) for allowance in reachable):
        return None
    entry = f"[{target}]:{port}" if target.version == 6 else f"{target}:{port}"
    return tr(
        "{address} is not a public address. To allow it, add {entry} to {setting}.",
        address=target,
        entry=entry,
        setting=SETTING,
    )


def unmapped(address: Address) -> Address:
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
