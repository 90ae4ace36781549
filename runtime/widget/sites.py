"""Turns a site, as people type it, into an origin that `frame-ancestors` takes."""

import re
from ipaddress import ip_address

from yarl import URL

from runtime.translation import tr

_SITE = re.compile(r"(?:(?P<scheme>[a-z][a-z0-9+.-]*)://)?(?P<wildcard>\*\.)?(?P<place>[^/?#]*).*", re.DOTALL)
_HOST = re.compile(r"(?:[a-z0-9-]{1,63}\.)*[a-z0-9-]{1,63}")


def origin_of(typed: str) -> str:
    """Raises ValueError."""
    parts = _SITE.fullmatch(typed.strip().lower())
    assert parts  # every part is optional
    scheme, wildcard, place = parts["scheme"], parts["wildcard"] or "", parts["place"]
    if scheme not in (None, "http", "https"):
        raise ValueError(tr("{site!r} is no website: it must begin with https:// or http://.", site=typed))
    if "*" in place:
        raise ValueError(tr("In {site!r}, * can only stand for subdomains, as in *.example.com.", site=typed))
    host, port = _host_and_port(place)
    is_local = host.rpartition(".")[2] == "localhost" or _is_address(host)
    if not (_HOST.fullmatch(host) and (is_local or scheme or port or re.search(r"\.[a-z]", host))):
        raise ValueError(tr("{site!r} is no site. Write it like example.com or *.example.com.", site=typed))
    if wildcard and ("." not in host or _is_address(host)):
        raise ValueError(tr("In {site!r}, * can only stand for subdomains, as in *.example.com.", site=typed))
    scheme = scheme or ("http" if (is_local and port != 443) or port == 80 else "https")
    return f"{scheme}://{wildcard}{host}" + ("" if port in (None, {"http": 80, "https": 443}[scheme]) else f":{port}")


def _host_and_port(place: str) -> tuple[str, int | None]:
    """The host is in ASCII, and empty if there is none."""
    try:
        url = URL(f"//{place}")
        is_plain = "@" not in place and place.isprintable() and url.explicit_port != 0
        return (url.raw_host or "").removesuffix(".") if is_plain else "", url.explicit_port
    except ValueError:
        return "", None


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
