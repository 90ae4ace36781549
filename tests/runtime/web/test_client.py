import asyncio
import gzip
from contextlib import AsyncExitStack

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from runtime.engine.ports import StepFailed, WebRequest
from runtime.web.client import WebClient
from runtime.web.policy import parse_policy
from runtime.web.session import MAX_RESPONSE_BYTES

KEY = {"X-Key": "secret"}


class Site:
    """A loopback server that records its requests."""

    def __init__(self):
        self.seen = []
        self.server = RawTestServer(self.handle, host="127.0.0.1")

    @property
    def address(self):
        return f"127.0.0.1:{self.server.port}"

    def url(self, path):
        return f"http://{self.address}{path}"

    async def handle(self, request):
        self.seen.append((request, await request.read()))
        query = request.query
        match request.path:
            case "/redirect":
                return web.Response(status=int(query.get("status", 302)), headers={"Location": query["to"]})
            case "/hops" if left := int(query["left"]):
                return web.Response(status=302, headers={"Location": f"/hops?left={left - 1}"})
            case "/zipped":
                return web.Response(body=gzip.compress(b"a" * int(query["size"])), headers={"Content-Encoding": "gzip"})
            case "/corrupt":
                return web.Response(body=b"secret, not gzip", headers={"Content-Encoding": "gzip"})
            case "/latin":
                headers = {"Content-Type": f"text/plain; charset={query['charset']}"}
                return web.Response(status=404, body=b"s\xfc\xdf", headers=headers)
            case "/drip":
                response = web.StreamResponse()
                await response.prepare(request)
                while True:
                    await response.write(b".")
                    await asyncio.sleep(0.01)
            case "/hang-up":
                request.transport.close()
        return web.Response(text="fine", headers={"Set-Cookie": "visit=1"})


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
async def sites(stack):
    sites = Site(), Site()
    for site in sites:
        await stack.enter_async_context(site.server)
    return sites


@pytest.fixture
def site(sites):
    return sites[0]


@pytest.fixture
def allowing(stack):
    def make(*sites):
        client = WebClient(parse_policy(",".join(site.address for site in sites)))
        stack.push_async_callback(client.aclose)
        return client

    return make


def send(client, *request):
    return client.send(WebRequest(None, *request))


async def failure(client, url, headers=KEY, seconds=30):
    with pytest.raises(StepFailed) as raised:
        await send(client, "GET", url, headers, None, seconds)
    assert raised.value.failure.cause == "http"
    assert "secret" not in str(raised.value)
    assert raised.value.__context__ is None
    return str(raised.value)


async def test_the_request_arrives_as_given(site, allowing):
    path = "/a%2Fb/%2e%2e/../%7e?q=a%26b+%c3%a4&&x"
    assert await send(allowing(site), "PUT", site.url(path), KEY | {"Content-Length": "1"}, b"{}", 30) == (200, "fine")
    [(request, body)] = site.seen
    assert (request.method, request.raw_path, request.headers["X-Key"], body) == ("PUT", path, "secret", b"{}")


async def test_requests_share_a_connection_but_no_cookies_and_nothing_of_the_environment(
    sites, allowing, monkeypatch, tmp_path
):
    site, proxy = sites
    (tmp_path / "netrc").write_text("default login me password secret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("http_proxy", proxy.url(""))
    monkeypatch.setenv("no_proxy", "")
    client = allowing(site, proxy)
    for _ in range(2):
        await send(client, "GET", f"http://localhost:{site.server.port}/", {}, None, 30)
    (first, _), (second, _) = site.seen
    assert first.protocol is second.protocol
    assert "Cookie" not in second.headers
    assert "Authorization" not in second.headers
    assert not proxy.seen


@pytest.mark.parametrize(("charset", "text"), [("latin-1", "süß"), ("unknown", "s\ufffd\ufffd")])
async def test_any_status_is_returned_with_its_text(site, allowing, charset, text):
    assert await send(allowing(site), "GET", site.url(f"/latin?charset={charset}"), {}, None, 30) == (404, text)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]"])
async def test_an_unlisted_address_is_refused_however_it_is_named(site, allowing, host):
    message = await failure(allowing(), f"http://{host}:{site.server.port}/secret")
    assert f"add {site.address} to TALKLOOM_ALLOWED_NETWORKS" in message
    assert not site.seen


async def test_a_redirect_to_an_unlisted_port_is_refused(sites, allowing):
    site, other = sites
    assert other.address in await failure(allowing(site), site.url(f"/redirect?to={other.url('/secret')}"))
    assert not other.seen


async def test_headers_stay_with_their_origin(sites, allowing):
    site, other = sites
    await send(allowing(*sites), "GET", site.url(f"/redirect?to=/redirect?to={other.url('/')}"), KEY, None, 30)
    assert ["X-Key" in request.headers for request, _ in site.seen + other.seen] == [True, True, False]


@pytest.mark.parametrize(("status", "expected"), [(302, ("GET", b"")), (303, ("GET", b"")), (307, ("POST", b"x"))])
async def test_the_kind_of_redirect_decides_method_and_body(site, allowing, status, expected):
    await send(allowing(site), "POST", site.url(f"/redirect?status={status}&to=/"), {}, b"x", 30)
    request, body = site.seen[-1]
    assert (request.method, body) == expected


async def test_five_redirects_and_no_more(site, allowing):
    assert await send(allowing(site), "GET", site.url("/hops?left=5"), {}, None, 30) == (200, "fine")
    assert "more than 5 times" in await failure(allowing(site), site.url("/hops?left=6"))


async def test_the_size_limit_counts_after_decompression(site, allowing):
    _, text = await send(allowing(site), "GET", site.url(f"/zipped?size={MAX_RESPONSE_BYTES}"), {}, None, 30)
    assert len(text) == MAX_RESPONSE_BYTES
    assert "larger than 1 MB" in await failure(allowing(site), site.url(f"/zipped?size={MAX_RESPONSE_BYTES + 1}"))


async def test_the_deadline_covers_a_response_that_keeps_coming(site, allowing):
    assert "within 0.2 s" in await failure(allowing(site), site.url("/drip"), seconds=0.2)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("http://{}/hang-up?secret", "127.0.0.1 failed: the connection was closed"),
        ("http://{}/corrupt?secret", "not valid HTTP"),
        ("http://{}/redirect?to=ftp://{}/secret", "neither http nor https"),
        ("http://{}/redirect?to=http://[secret", "invalid URL"),
        ("https://{}/secret", "TLS"),
        ("ws://{}/secret", "must start with http"),
        ("secret", "must start with http"),
        ("http://{}secret/", "port is invalid"),
        ("http://{}/a secret", "percent-encoded"),
    ],
)
async def test_failures_name_their_cause(site, allowing, url, cause):
    assert cause in await failure(allowing(site), url.replace("{}", site.address))


async def test_a_header_cannot_hold_a_line_break(site, allowing):
    assert "line break" in await failure(allowing(site), site.url("/"), {"X-Key": "secret\r\nX-More: 1"})


async def test_a_server_that_is_down(site, allowing):
    client, url = allowing(site), site.url("/secret")
    await site.server.close()
    assert "no connection could be made" in await failure(client, url)
