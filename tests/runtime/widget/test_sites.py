import pytest

from runtime.widget.sites import origin_of

ORIGINS = {
    "example.com": "https://example.com",
    " WWW.Example.COM/shop?a=1#b ": "https://www.example.com",
    "https://example.com:443/": "https://example.com",
    "example.com.": "https://example.com",
    "example.com/*": "https://example.com",
    "http://example.com:8080": "http://example.com:8080",
    "*.example.com": "https://*.example.com",
    "https://*.Müller.de": "https://*.xn--mller-kva.de",
    "straße.de": "https://xn--strae-oqa.de",
    "localhost:3000": "http://localhost:3000",
    "127.0.0.1:8000/": "http://127.0.0.1:8000",
    "https://intranet": "https://intranet",
}


def test_sites_become_origins():
    assert {typed: origin_of(typed) for typed in ORIGINS} == ORIGINS


@pytest.mark.parametrize(
    ("cause", "sites"),
    [
        ("only stand for subdomains", ["*", "shop.*.com", "*example.com", "https://*.com", "*.127.0.0.1"]),
        ("must begin with", ["ftp://example.com", "file:///a"]),
        ("Write it like", ["", "example", "*.com", "a@example.com", "a.com b.com", "a.com; script-src", "'self'"]),
        ("Write it like", ["a.com:x", "a.com:99999", "a.com:0", "[::1]", "a..com", "a.com\nb", "\0", "1.2"]),
    ],
)
def test_anything_else_is_refused_with_its_cause(cause, sites):
    for site in sites:
        with pytest.raises(ValueError, match=cause):
            origin_of(site)
