"""What a client can make the server hold, and how the server stops."""

import json
import re
import socket
import sys
import threading
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import httpx2
import pytest

from talkloom.server.sockets import listening_socket
from tests.support.bots import action, bot_files, flow, llm, run
from tests.support.clients import ApiConversation, http, import_bot
from tests.support.model_server import text_reply
from tests.support.product import Server, eventually

# Each unfinished object replaces the one before. Together they are 135 MB.
FLOOD = action("""
    from pydantic import BaseModel
    class Essay(BaseModel):
        text: str
    async def drafts():
        for number in range(1500):
            await asyncio.sleep(0.001)
            yield Essay(text=f"{number:<90000}")
    await api.stream_response_model(drafts())
""")
FLOWS = {"chat": flow(llm(), examples=None), "flood": flow(run("a.py"))}
BOT = bot_files(FLOWS, {"a.py": FLOOD}, fallback_flow="chat")
reads_proc = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture(scope="module")
def server(tmp_path_factory, shared_model_server):
    server = Server(tmp_path_factory.mktemp("server"), **shared_model_server.environment)
    import_bot(server, "bot", BOT, "--deploy")
    server.key = server.run("key").stdout.strip()
    yield server
    server.kill()


def connect(server):
    return socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=60)


def head(path, *headers):
    return "\r\n".join([f"POST {path} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


def send_message(client, chat, **message):
    body, key = json.dumps(message).encode(), chat.headers["Authorization"]
    path = f"{urlsplit(chat.url).path}/messages"
    client.sendall(head(path, f"Authorization: {key}", f"Content-Length: {len(body)}") + body)


@pytest.mark.parametrize(
    ("path", "limit"),
    [
        ("/api/editor/session", "16 MB"),
        ("/api/editor/bots/bot/knowledge", "50 MB"),
        ("/api/editor/archives?into=bot", "282 MB"),
        ("/api/v1/bots/bot/conversations/a/messages", "20000 characters"),
    ],
)
def test_a_body_past_its_limit_is_refused_before_it_is_sent(server, path, limit):
    with connect(server) as client:
        client.sendall(head(path, f"Content-Length: {2**30}"))
        answer = client.recv(1000).decode()
    assert answer.startswith("HTTP/1.1 413")
    assert limit in answer


async def test_a_stranger_s_sockets_are_rate_limited(start_server):
    url, statuses = start_server(TALKLOOM_ANONYMOUS_RATE="10").url, []
    async with aiohttp.ClientSession() as session:
        for _ in range(25):  # a new minute may begin on the way
            with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
                await session.ws_connect(f"{url}/ws/bots/bot/dev-chats/a", origin=url)
            statuses.append(refused.value.status)
    assert set(statuses) == {403, 429}


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_the_address_for_all_of_ipv6_takes_ipv4_too():
    with listening_socket("::", 0) as listening, socket.create_connection(("127.0.0.1", listening.getsockname()[1])):
        accepted, (peer, *_) = listening.accept()
        accepted.close()
    assert peer == "::ffff:127.0.0.1"


def test_a_url_with_nul_is_refused(server):
    assert http.get(f"{server.url}/api/editor/bots/a%00/draft").json() == {
        "detail": "A URL cannot hold a NUL character."
    }


def test_a_body_of_unknown_length_is_refused_at_its_limit(server):
    pieces = (b"x" * 2**16 for _ in range(8))
    assert http.post(f"{server.url}/api/v1/bots/bot/conversations/a/messages", content=pieces).status_code == 413


def peak(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024


@reads_proc
def test_a_large_upload_is_not_taken_into_memory(server):
    url = f"{server.url}/api/editor/archives"
    http.post(url, content=b"x")
    before = peak(server)
    assert http.post(url, content=b"x" * 200 * 2**20).status_code in (401, 403)
    assert peak(server) - before < 50 * 2**20


@reads_proc
def test_a_reader_that_stalls_neither_holds_up_its_turn_nor_grows_the_server(server):
    chat, before = ApiConversation(server, server.key, "bot"), peak(server)
    with connect(server) as client:
        send_message(client, chat, text="/flood", stream=True)
        eventually(lambda: http.get(chat.url, headers=chat.headers).status_code == 200)
        assert peak(server) - before < 50 * 2**20
        received = bytearray()
        while not received.endswith(b"\r\n0\r\n\r\n"):
            piece = client.recv(2**20)
            assert piece, "The server has hung up."
            received += piece
    assert (received.count(b'"type":"message"'), received.count(b'"type":"done"')) == (1, 1)
    assert len(received) < 30 * 2**20


def test_sigterm_lets_running_turns_end_and_takes_no_new_ones(server, model_server):
    model_server.queue(text_reply("Begun", go_on := threading.Event(), " and ended."), text_reply(go_on, "Unheard."))
    chat, deserted = (ApiConversation(server, server.key, "bot") for _ in range(2))
    frames = chat.stream("hi")
    assert next(frames)["text"] == "Begun"
    with connect(server) as client:
        send_message(client, deserted, text="hi")
        eventually(lambda: len(model_server.requests) == 2)

    with httpx2.Client(trust_env=False, headers=chat.headers) as kept_alive:
        kept_alive.get(f"{server.url}/healthz")
        server.process.terminate()
        eventually(lambda: "Waiting for running turns (2)" in server.log)
        assert kept_alive.post(f"{chat.url}/messages", json={"text": "late"}).status_code == 503
    with pytest.raises(ConnectionRefusedError):
        connect(server)

    go_on.set()
    assert [frame["type"] for frame in frames][-2:] == ["message", "done"]
    assert server.process.wait(60) == 0
    assert "Traceback" not in server.log
    server.start()
    assert [said.stored()["messages"][-1]["text"] for said in (chat, deserted)] == ["Begun and ended.", "Unheard."]
