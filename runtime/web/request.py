"""A request that is fit to send, and the one that a redirect turns it into."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from yarl import URL

from runtime.translation import tr

# The client frames the body itself; a wrong length would spill into the next request on a pooled connection.
_FRAMING_HEADERS = {"content-length", "transfer-encoding"}


class Unfit(Exception):
    """A request or response that the client will not go on with. Its message holds no secret."""


@dataclass(frozen=True, slots=True)
class Request:
    method: str
    url: URL
    headers: Mapping[str, str]
    body: bytes | None

    def redirected(self, status: int, location: str) -> "Request":
        try:
            target = self.url.join(URL(location, encoded=_is_encoded(location)))
        except ValueError:
            raise Unfit(tr("it redirects to an invalid URL.")) from None
        if not _is_web(target):
            raise Unfit(tr("it redirects to a URL that is neither http nor https."))
        request = replace(self, url=target)
        if (status == 303 and self.method != "HEAD") or (status in (301, 302) and self.method == "POST"):
            headers = {name: value for name, value in self.headers.items() if not name.lower().startswith("content-")}
            request = Request("GET", target, headers, None)
        if _origin(target) == _origin(self.url):
            return request
        # The body and any header may hold a key, and only the origin that the author named is trusted with it.
        if request.body:
            origin = target.origin()
            raise Unfit(tr("it redirects to {origin}, and a body is not sent on to another origin.", origin=origin))
        return replace(request, headers={})


def first_request(method: str, url: str, headers: Mapping[str, str], body: bytes | None) -> Request:
    try:
        target = URL(url, encoded=True)
        if not _is_web(target):
            raise Unfit(tr("the URL must start with http:// or https:// and a host."))
    except ValueError:
        raise Unfit(tr("the URL's host or port is invalid.")) from None
    if not _is_encoded(target.raw_path_qs):
        raise Unfit(tr("the URL holds a space or another character that must be percent-encoded."))
    kept = {name: value for name, value in headers.items() if name.lower() not in _FRAMING_HEADERS}
    if any(re.search(r"[\x00-\x08\n-\x1f\x7f]", name + value) for name, value in kept.items()):
        raise Unfit(tr("a header holds a line break or another control character."))
    return Request(method.upper(), target, kept, body)


def _is_encoded(text: str) -> bool:
    return not re.search(r"[^!-~]", text)


def _is_web(url: URL) -> bool:
    return url.scheme in ("http", "https") and bool(url.raw_host) and url.port is not None


def _origin(url: URL) -> tuple[str, str, int | None]:
    return url.scheme, (url.raw_host or "").lower(), url.port
