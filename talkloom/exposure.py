"""The settings that say how the server is reached: its public address, its proxies, and how often by strangers."""

import os
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network

from yarl import URL

from runtime.environment import BadSetting

REQUESTS_A_MINUTE = 300


def listed(variable: str) -> list[str]:
    return os.environ.get(variable, "").replace(",", " ").split()


def public_url() -> URL | None:
    if not (text := os.environ.get("TALKLOOM_URL", "").strip()):
        return None
    with suppress(ValueError):
        url = URL(text)
        if url.scheme in ("http", "https") and url.host and url.path_qs == "/" and not (url.user or url.fragment):
            return url.origin()
    raise BadSetting("TALKLOOM_URL must look like https://chat.example.com, with no path.")


def proxies() -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(entry) for entry in listed("TALKLOOM_PROXIES")]
    except ValueError as error:
        raise BadSetting(f"TALKLOOM_PROXIES takes IP addresses or CIDRs, separated by commas: {error}.") from None


def anonymous_rate() -> int:
    text = os.environ.get("TALKLOOM_ANONYMOUS_RATE", "").strip() or str(REQUESTS_A_MINUTE)
    if not (text.isdecimal() and int(text) >= 10):
        raise BadSetting(f"TALKLOOM_ANONYMOUS_RATE must be a number of requests a minute, 10 or more, not {text!r}.")
    return int(text)
