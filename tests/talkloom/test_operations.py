"""A server with the production settings. The tests stand where its proxy would."""

import json
import logging
import subprocess
import sys
from contextlib import closing
from copy import copy
from ipaddress import ip_network
from itertools import count

import aiohttp
import pytest
from django.core.cache.backends.redis import RedisCache
from prometheus_client.parser import text_string_to_metric_families

from runtime.conversations import request_counts
from runtime.conversations.request_counts import RequestCounts
from runtime.environment import BadSetting
from talkloom import exposure, home, logs
from talkloom.accounts.rate_limit import rate_limited
from talkloom.proxies import behind_proxies
from tests.support.bots import action, bot_files, flow, llm, run, text
from tests.support.clients import PASSWORD, ApiConversation, http, import_bot
from tests.support.model_server import text_reply
from tests.support.product import Server, eventually
from tests.support.services import Redis, needs_services

URL, RATE = "https://chat.example.test", 20
PROXIED = {"Host": "chat.example.test", "X-Forwarded-Proto": "https"}
MESSAGES = "/api/v1/bots/bot/conversations/a/messages"
FLOWS = {"go": flow(text("Gone.")), "crash": flow(run("a.py")), "chat": flow(llm(), examples=None)}
BOT = bot_files(FLOWS, {"a.py": action("1 / 0")}, fallback_flow="chat", understanding="rules")
addresses = (f"198.51.100.{number}" for number in count(1))


@pytest.fixture(scope="module")
def server(tmp_path_factory, shared_model_server):
    variables = {"URL": URL, "PROXIES": "127.0.0.1", "LOG_FORMAT": "json", "LOG_LEVEL": "info", "ANONYMOUS_RATE": RATE}
    variables = {f"TALKLOOM_{name}": str(value) for name, value in variables.items()}
    server = Server(tmp_path_factory.mktemp("server"), **variables, **shared_model_server.environment)
    try:
        import_bot(server, "bot", BOT, "--deploy")
        server.key = server.run("key").stdout.strip()
        token = ask(server, "GET", "/api/editor/session").cookies["csrftoken"]
        account = {"token": server.setup_link.partition("#")[2], "username": "ada", "password": PASSWORD}
        headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token, "Origin": URL}
        server.signed_in = ask(server, "POST", "/api/editor/setup", headers, json=account).raise_for_status()
        server.login = {"Cookie": f"talkloom_session={server.signed_in.cookies['talkloom_session']}"}
        yield server
    finally:
        server.kill()


def ask(server, method, path, headers=None, client=None, **options):
    headers = PROXIED | {"X-Forwarded-For": client or next(addresses)} | (headers or {})
    return http.request(method, server.url + path, headers=headers, **options)


def until_refused(send):
    """The clock's minute may turn once meanwhile."""
    answers = []
    while len(answers) <= 2 * RATE and 429 not in (answer.status_code for answer in answers):
        answers.append(send(len(answers)))
    assert answers[-1].status_code == 429
    return answers


def figures(server):
    page = http.get(f"{server.url}/metrics", headers={"Authorization": f"Bearer {server.key}"}).raise_for_status()
    samples = [sample for family in text_string_to_metric_families(page.text) for sample in family.samples]
    return {(sample.name.removeprefix("talkloom_"), *sample.labels.values()): sample.value for sample in samples}


def test_djangos_checks_for_production_find_nothing(server):
    command = [sys.executable, "-m", "django", "check", "--deploy", "--fail-level=WARNING"]
    command += ["--settings", "talkloom.settings"]
    done = subprocess.run(command, env=server.environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_url_turns_on_all_that_https_needs(server):
    assert ["Secure" in cookie for cookie in server.signed_in.headers.get_list("Set-Cookie")] == [True] * 3
    assert server.signed_in.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert http.get(f"{server.url}/bots?a=b").headers["Location"] == f"{URL}/bots?a=b"
    assert ask(server, "GET", "/api/editor/session", {"Host": "other.test"}).status_code == 400
    assert http.get(f"{server.url}/healthz", headers={"Host": "10.0.0.7:8000"}).json() == {"status": "ok"}


@pytest.mark.parametrize(("origin", "status"), [(URL, 101), ("http://chat.example.test", 403), (f"{URL}:8443", 403)])
async def test_only_the_sites_own_pages_open_a_socket(server, origin, status):
    async with aiohttp.ClientSession(headers=PROXIED | server.login) as session:
        try:
            async with session.ws_connect(f"{server.url}/ws/bots/bot/dev-chats/a", origin=origin):
                assert status == 101
        except aiohttp.WSServerHandshakeError as error:
            assert error.status == status  # noqa: PT017


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "proto", "seen"),
    [
        ("10.0.0.1", "192.0.2.9, 192.0.2.1", "https", ("192.0.2.1", "https")),
        ("::ffff:10.0.0.1", "192.0.2.9, 192.0.2.1, 10.0.0.2", "https, http", ("192.0.2.1", "http")),
        ("10.0.0.1", "192.0.2.9, unknown", "https", ("10.0.0.1", "https")),
        ("192.0.2.5", "192.0.2.1", "http", ("192.0.2.5", "http")),
        ("192.0.2.5", "10.0.0.1", "https", 400),
    ],
)
async def test_forwarded_headers_count_only_from_a_named_proxy(settings, peer, forwarded_for, proto, seen):
    settings.PROXIES, settings.HTTPS, results = [ip_network("10.0.0.0/24")], True, []

    async def inner(scope, receive, send):
        results.append((scope["client"][0], scope["scheme"]))

    async def send(message):
        results.append(message.get("status"))

    headers = [(b"x-forwarded-for", forwarded_for.encode()), (b"x-forwarded-proto", proto.encode())]
    await behind_proxies(inner)({"type": "http", "scheme": "http", "client": [peer, 1], "headers": headers}, None, send)
    assert results[0] == seen


@pytest.mark.parametrize(
    ("method", "path", "header", "value"),
    [
        ("GET", "/api/editor/bots", "Cookie", "talkloom_session=madeupmadeupmadeup{}"),
        ("GET", "/api/v1/bots/bot/conversations/a", "Authorization", "Bearer tl_{}"),
        ("POST", MESSAGES, "Authorization", "Bearer tl_{}"),
        ("GET", "/metrics", "Authorization", "Bearer tl_{}"),
    ],
)
def test_a_stranger_is_limited_whatever_they_make_up(server, method, path, header, value):
    client = next(addresses)
    *before, refused = until_refused(
        lambda n: ask(server, method, path, {header: value.format(n)}, f"192.0.2.{n}, {client}")
    )
    assert (len(before) >= RATE, {answer.status_code for answer in before}) == (True, {401})
    assert f"at most {RATE} a minute" in refused.json()["detail"]
    assert 1 <= int(refused.headers["Retry-After"]) <= 60


def test_the_limit_covers_a_whole_ipv6_network_and_spares_all_who_are_known(server):
    until_refused(lambda n: ask(server, "GET", "/api/editor/session", client=f"2001:db8::{n}:1"))
    assert ask(server, "GET", "/api/editor/session", client="2001:db8:0:1::1").status_code == 200
    key, client = {"Authorization": f"Bearer {server.key}"}, "2001:db8::1"
    answers = [
        ask(server, "GET", "/api/editor/bots", server.login, client),
        ask(server, "POST", MESSAGES, key, client, json={"text": "/go"}),
        ask(server, "GET", MESSAGES.removesuffix("/messages"), key, client),
        ask(server, "GET", "/static/admin/css/base.css", client=client),
        ask(server, "GET", "/healthz", client=client),
    ]
    assert [answer.status_code for answer in answers] == [200] * 5


@pytest.mark.parametrize("path", ["/api/editor/session", "/api/editor/setup", "/admin/login/"])
def test_signing_in_has_a_tenth_of_the_limit_also_with_a_key(server, path):
    client, headers = next(addresses), {"Authorization": f"Bearer {server.key}", "Cookie": "talkloom_language=de"}
    answers = until_refused(lambda n: ask(server, "POST", path, headers, client))
    assert len(answers) <= 5
    assert "Anmeldeversuche: höchstens 2 pro Minute" in answers[-1].json()["detail"]


@pytest.mark.django_db(transaction=True)
async def test_an_account_is_no_way_round_the_limit_on_signing_in(settings, async_client, admin_user):
    settings.ANONYMOUS_RATE, reached = 10, []
    await async_client.aforce_login(admin_user)
    cookie = f"talkloom_session={async_client.cookies['talkloom_session'].value}".encode()
    scope = {"type": "http", "method": "POST", "client": [next(addresses), 0], "headers": [(b"cookie", cookie)]}

    async def note(*arguments):
        reached.append(arguments[0].get("path"))

    for path in ["/api/editor/bots", "/api/editor/session"] * 5:
        await rate_limited(note)(scope | {"path": path}, None, note)
    assert (reached.count("/api/editor/bots"), reached.count("/api/editor/session") <= 2) == (5, True)


async def test_a_sockets_handshake_is_limited(settings):
    settings.ANONYMOUS_RATE, sent = 1, []

    async def sockets(scope, receive, send):
        pass

    async def send(message):
        sent.append(message)

    scope = {"type": "websocket", "path": "/ws/x", "headers": [], "client": [next(addresses), 1]}
    for _ in range(3):
        await rate_limited(sockets)(scope | {"extensions": {"websocket.http.response": {}}}, None, send)
    assert (sent[0]["type"], sent[0]["status"]) == ("websocket.http.response.start", 429)


async def test_counts_are_bounded_and_begin_anew_each_minute(monkeypatch):
    monkeypatch.setattr(request_counts, "MOST_CLIENTS", 3)
    counts = RequestCounts(None)
    assert [await counts.allows(client, 1, 1) for client in "abacadaeab"] == [1, 1, 0, 1, 0, 1, 0, 1, 0, 1]
    assert await counts.allows("a", 2, 1)


@needs_services
async def test_servers_share_their_counts_and_go_on_without_redis(monkeypatch):
    monkeypatch.setattr(request_counts, "PATIENCE_SECONDS", 60)
    with closing(Redis()) as redis:
        one, two = (RequestCounts(RedisCache(redis.url, {})) for _ in range(2))
        assert [await counts.allows("a", 1, 3) for counts in (one, two, one, two)] == [True, True, True, False]
    assert [await one.allows("b", 1, 2) for _ in range(3)] == [True, True, False]


def test_each_turn_is_counted_and_logged_once_without_its_text(server, model_server):
    reply = text_reply("Hi.")
    reply.items.append({"choices": [], "usage": {"prompt_tokens": 70, "completion_tokens": 2}})
    model_server.queue(reply)
    chat, before = ApiConversation(server, server.key, "bot"), figures(server)
    chat.send("private words", id="once")
    list(chat.stream("private words", id="once"))
    chat.send("/crash")
    (nobody := copy(chat)).bot = "made-up"
    assert nobody.post(text="hi").status_code == 404

    after = figures(server)
    expected = {
        ("turns_total", "bot", "answered"): 1,
        ("turns_total", "bot", "repeated"): 1,
        ("turns_total", "bot", "failed"): 1,
        ("turn_duration_seconds_count", "bot"): 3,
        ("failures_total", "bot", "script"): 1,
        ("model_calls_total", "bot", "environment"): 1,
        ("model_tokens_total", "bot", "environment", "prompt"): 70,
        ("refused_requests_total", "404"): 1,
        ("script_workers",): 1,
        ("running_turns",): 0,
        ("pending_jobs",): 0,
    }
    assert {name: after[name] - before.get(name, 0) for name in expected} == expected
    assert "made-up" not in str(after)

    entries = [json.loads(line) for line in server.log.splitlines() if line.startswith("{")]
    own = [entry for entry in entries if entry.get("conversation") == chat.name]
    assert [entry.get("outcome", entry["level"]) for entry in own] == ["answered", "repeated", "warning", "failed"]
    assert own[0].keys() >= {"time", "logger", "message", "bot", "turn", "milliseconds"}
    assert "private words" not in server.log
    assert "daphne.server" in {entry["logger"] for entry in entries}


@pytest.mark.parametrize("formatter", [logs.TextFormatter(), logs.JsonFormatter()])
def test_no_text_passes_for_an_entry_of_its_own(formatter):
    forged = "".join(f"{separator}2030-01-01 ERROR forged" for separator in "\n\r\v\x1b\x85\u2028")
    values = {"msg": "%s", "args": (forged,), "conversation": forged, "exc_info": (OSError, OSError(forged), None)}
    lines = formatter.format(logging.makeLogRecord(values)).splitlines()
    assert [line for line in lines[1:] if not line.startswith("  | ")] == []
    assert ("".join(lines).count("forged"), "".join(lines).isprintable()) == (18, True)


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("TALKLOOM_URL", "chat.example.test", exposure.public_url),
        ("TALKLOOM_URL", "https://example.test/chat", exposure.public_url),
        ("TALKLOOM_PROXIES", "*", exposure.proxies),
        ("TALKLOOM_ANONYMOUS_RATE", "0", exposure.anonymous_rate),
        ("TALKLOOM_LOG_LEVEL", "loud", logs.configuration),
        ("TALKLOOM_SECRET_KEY", "change me", lambda: home.secret_key(None)),
        ("TALKLOOM_SECRET_KEY", "ab" * 40, lambda: home.secret_key(None)),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(BadSetting, match=name):
        read()


@needs_services
def test_health_and_metrics_follow_the_database(start_server, cluster, postgres):
    server = start_server(**cluster)

    def health():
        return http.get(f"{server.url}/healthz").status_code

    server.key = server.run("key").stdout.strip()
    eventually(lambda: health() == 200)
    eventually(lambda: figures(server)["database_up",] == 1)
    postgres.stop()
    try:
        assert (health(), figures(server)["database_up",]) == (503, 0)
        assert http.get(f"{server.url}/metrics").status_code == 503
    finally:
        postgres.start()
    eventually(lambda: health() == 200)
