"""Tries every route and socket as everyone. `who_may.txt` says who should get in, and must name each one."""

import re
from pathlib import Path

import httpx2
import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator
from django.contrib.auth.models import User
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize
from ninja.errors import HttpError
from ninja.operation import Operation

from runtime.conversations.keys import create_key
from talkloom import asgi
from talkloom.api import editor_api

pytestmark = pytest.mark.django_db(transaction=True)

LADDER = ["viewer", "agent", "author", "publisher", "administrator"]
KEYS = ["chat key", "reading key", "key for all"]
STRANGERS = ["nobody", "deactivated administrator", "key for another bot"]
EVERYONE = [*STRANGERS, "no role", "publisher of another bot", *LADDER, *KEYS]
REACHED = 418


def admitted(least, route):
    if least in KEYS:
        return set(KEYS[KEYS.index(least) :])
    if least == "any key":
        return {*KEYS, "key for another bot"}
    if least in LADDER:
        in_any_bot = "<bot>" not in route and least != "administrator"
        return {*LADDER[LADDER.index(least) :], *(["publisher of another bot"] if in_any_bot else [])}
    return {"anyone": set(EVERYONE), "signed in": set(EVERYONE) - {*STRANGERS, *KEYS}}[least]


def expectations():
    found, least = {}, None
    for line in (Path(__file__).parent / "who_may.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            methods, route = line.replace(" ~", " …/bots/<bot>").replace("…", "/api/editor").split()
            found |= {(method, route): least for method in methods.split(",")}
        elif line.endswith(":"):
            least = line[:-1]
    return found


def patterns(urls, prefix="/"):
    for url in urls:
        route = prefix + str(url.pattern)
        yield from patterns(url.url_patterns, route) if isinstance(url, URLResolver) else [route]


def path_of(route):
    if "(?!" in route:
        return "/"
    if "(?P" in route:
        template, names = normalize(route)[0]
        route = template % {name: f"<{name}>" for name in names}
    return re.sub(r"<[^>]+>", "1", route.replace("<bot>", "bot").replace("<app_label>", "conversations"))


def routes(client):
    """A view tells its methods when it is sent one that it lacks."""
    for route in patterns(get_resolver().url_patterns):
        allowed = "*" if route.startswith("/admin/") else client.generic("PROPFIND", path_of(route)).get("Allow", "*")
        yield from ((method, route) for method in allowed.split(", "))
    yield from (("SOCKET", route) for route in patterns(asgi.socket_router.routes))


@pytest.fixture
def credentials(person, ada):
    people = {role: person(role, bot=role) for role in LADDER[:-1]} | {
        "administrator": ada,
        "deactivated administrator": person("gone", administrator=True),
        "no role": person("idle"),
        "publisher of another bot": person("neighbour", other="publisher"),
    }
    User.objects.filter(username="gone").update(is_active=False)
    User.objects.filter(username="publisher").update(is_staff=True)  # which is enough for Django's own admin site
    keys = {
        "chat key": create_key("ada", bots=["bot"], reads_transcripts=False),
        "reading key": create_key("ada", bots=["bot"]),
        "key for all": create_key("ada"),
        "key for another bot": create_key("ada", bots=["other"]),
    }
    cookies = {name: {"Cookie": f"talkloom_session={who.client.session.session_key}"} for name, who in people.items()}
    return {"nobody": {}} | cookies | {name: {"Authorization": f"Bearer {key}"} for name, key in keys.items()}


@pytest.fixture
def _editor_does_nothing(monkeypatch):
    """A request that gets past its guard ends there, so that it deletes no bot and downloads no model."""
    read_arguments = Operation._get_values

    def stop(operation, request, *others):
        if request.path.startswith("/api/editor/"):
            raise HttpError(REACHED, "")
        return read_arguments(operation, request, *others)

    monkeypatch.setattr(Operation, "_get_values", stop)
    monkeypatch.setattr(editor_api, "get_openapi_schema", lambda **_: {})  # which is slow to make


@async_to_sync
async def opens_socket(path, headers, origin="http://localhost:8000"):
    sent = {"Host": "localhost:8000", **({"Origin": origin} if origin else {}), **headers}
    socket = WebsocketCommunicator(asgi.application, path, [(k.lower().encode(), v.encode()) for k, v in sent.items()])
    connected, _ = await socket.connect(timeout=30)
    await socket.disconnect(timeout=30)
    return connected


def gets_in(client, method, route, headers):
    if method == "SOCKET":
        return opens_socket(path_of(route), headers)
    client.cookies.clear()
    # Well-formed, since the chat API looks at a key's scope once it has read the request.
    path, body = f"{path_of(route)}?after=0", '{"text": "/go", "message": "/go"}' if method == "POST" else ""
    response = client.generic(method.replace("*", "GET"), path, body, "application/json", headers=headers)
    if route.startswith("/api/editor/") and method != "*":
        assert response.status_code in (401, 403, 404, REACHED), (method, route, response.content)
        return response.status_code == REACHED
    if route.startswith("/admin/") or response.status_code == 302:
        return not response.headers.get("Location", "").startswith("/admin/login/")
    return response.status_code not in (401, 403)


@pytest.mark.usefixtures("_editor_does_nothing")
def test_each_route_lets_in_those_whom_the_table_names_and_nobody_else(client, credentials):
    found, expected = set(routes(client)), expectations()
    expected = {pair: "administrator" for pair in found if pair[1].startswith("/admin/")} | expected
    del expected["*", "/admin/logout/"]  # it leads everyone to the same page
    unnamed = sorted(found - {*expected, ("*", "/admin/logout/")})
    assert not unnamed, "Add to who_may.txt:\n" + "\n".join(map(" ".join, unnamed))
    assert sorted(expected.keys() - found) == [], "These no longer exist."
    wrong = {}
    for (method, route), least in expected.items():
        let_in = {who for who in EVERYONE if gets_in(client, method, route, credentials[who])}
        if difference := let_in ^ admitted(least, route):
            wrong[method, route] = difference
    assert wrong == {}


@pytest.mark.parametrize(
    ("method", "path", "least"),
    [
        ("GET", "/healthz", "anyone"),
        ("GET", "/metrics", "key for all"),
        ("POST", "/api/v1/bots/bot/conversations/1/messages", "chat key"),
        ("POST", "/api/v1/bots/bot/webhooks/rest/webhook", "chat key"),
        ("GET", "/api/v1/bots/bot/webhooks/rest/", "chat key"),
        ("POST", "/api/v1/chat/completions", "any key"),
    ],
)
async def test_the_routes_that_stand_before_django(credentials, method, path, least):
    async with httpx2.AsyncClient(
        transport=httpx2.ASGITransport(asgi.application), base_url="http://localhost"
    ) as http:
        answers = {
            who: await http.request(method, path, json={"text": "/go"}, headers=credentials[who]) for who in EVERYONE
        }
    assert {who for who in EVERYONE if answers[who].status_code not in (401, 403)} == admitted(least, path)


@pytest.mark.parametrize("method", ["GET", "POST"])
async def test_the_visitors_api_opens_to_a_visitors_token_alone_and_only_once_published(credentials, ada, method):
    senders = credentials | {"visitor": {"Authorization": f"Bearer {'0' * 64}"}}
    transport = httpx2.ASGITransport(asgi.application)
    async with httpx2.AsyncClient(transport=transport, base_url="http://localhost/api/widget") as http:
        for published, expected in [(False, set()), (True, {"visitor"})]:
            await sync_to_async(ada)("put", "/bots/bot/widget/publication", published=published)
            answers = {who: await http.request(method, "/bot/conversation", headers=senders[who]) for who in senders}
            assert {who for who in senders if answers[who].status_code not in (401, 404)} == expected


def test_no_socket_opens_from_another_origin(credentials):
    for route in patterns(asgi.socket_router.routes):
        origins = ["http://localhost:8000", "http://localhost:8001", "https://example.com", "null", None]
        opened = [origin for origin in origins if opens_socket(path_of(route), credentials["administrator"], origin)]
        assert opened == ["http://localhost:8000"]
