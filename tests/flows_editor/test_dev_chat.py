import threading

import aiohttp
import httpx2
import pytest

from tests.support.bots import action, bot_files, flow, form, llm, run, text
from tests.support.clients import PASSWORD, USERNAME, ApiConversation, Author, http
from tests.support.model_server import text_reply
from tests.support.product import Server


@pytest.fixture(scope="module")
def administrator(tmp_path_factory, shared_model_server):
    with Server(tmp_path_factory.mktemp("server"), **shared_model_server.environment) as server:
        yield Author(server)


@pytest.fixture
def author(administrator, model_server):
    flows = {
        "go": flow(run("a.py"), text("deployed")),
        "book": flow(form({"guests": "integer", "day": "date"})),
        "chat": flow(llm()),
        "listen": flow({"type": "call", "flow": "count"}, examples=None),
        "count": flow({"type": "condition"}, examples=None),
    }
    files = bot_files(flows, {"a.py": action("print('hi')")}, start_flow="go", listen_flow="listen")
    administrator.import_bot("bot", files, deploy=True)
    yield administrator
    administrator.send("DELETE", "/bots/bot").raise_for_status()


@pytest.fixture
async def connect(author):
    async with aiohttp.ClientSession() as session:
        url = author.server.url
        own = {"Origin": url, "Cookie": f"talkloom_session={author.session.cookies['talkloom_session']}"}
        yield lambda name="one", **headers: session.ws_connect(
            f"{url}/ws/bots/bot/dev-chats/{name}", headers=own | headers
        )


async def exchange(socket, **message):
    await socket.send_json({"type": "message", **message})
    return await frames_until(socket, "done", "refused")


async def frames_until(socket, *ends):
    frames = [await socket.receive_json(timeout=60)]
    while frames[-1]["type"] not in ends:
        frames.append(await socket.receive_json(timeout=60))
    return frames


def said(frames):
    return "".join(frame["text"] for frame in frames if frame["type"] == "delta")


async def test_the_dev_chat_runs_the_draft_shows_every_event_and_is_kept(author, connect):
    async with connect() as socket:
        opening = await exchange(socket, type="open")
        events = [frame["event"] for frame in opening if frame["type"] == "event"]
        assert {"script": "a.py", "line": 5, "level": "PRINT", "message": "hi"} in [e["payload"] for e in events]
        assert [frame["turns"] for frame in await exchange(socket, type="open")] == [[]]

        author.call("PATCH", "/bots/bot/draft", flows={"go": {"base": 1, "content": flow(text("edited"))}})
        assert (said(opening), said(await exchange(socket, text="/go"))) == ("deployed", "edited")

    stored = author.call("GET", "/bots/bot/dev-chats/one")["turns"]
    assert (len(stored), stored[:1]) == (2, opening[-1]["turns"])
    live = ApiConversation(author.server, author.call("POST", "/keys")["key"], "bot")
    live.name = "one"
    assert http.get(live.url, headers=live.headers).status_code == 404
    assert live.texts("/go") == ["deployed"]


async def test_a_reply_outlives_its_socket_runs_once_and_can_be_stopped(author, connect, model_server):
    go_on, never = threading.Event(), threading.Event()
    model_server.queue(text_reply("One", go_on, " two", never, " three"))
    async with connect() as socket:
        await socket.send_json({"type": "message", "text": "/chat", "id": "a"})
        await frames_until(socket, "delta")
    async with connect() as socket:
        await socket.send_json({"type": "message", "text": "/chat", "id": "a"})
        assert said(await frames_until(socket, "delta")) == "One"
        go_on.set()
        assert said(await frames_until(socket, "delta")) == " two"
        (turn,) = (await exchange(socket, type="stop", id="a"))[-1]["turns"]
        never.set()
        assert turn["events"][-1]["payload"]["did"] == "stop"
        assert (await exchange(socket, text="/chat", id="a"))[-1]["turns"] == [turn]
    assert (len(model_server.requests), author.call("GET", "/bots/bot/dev-chats/one")["turns"]) == (1, [turn])


async def test_a_rewound_copy_goes_on_from_an_authors_turn_and_the_original_stays(author, connect):
    async with connect() as socket:
        await exchange(socket, type="start_at", flow="book", node="details")
        edited = (await exchange(socket, type="set_slot", name="guests", text="four"))[-1]
        assert (edited["place"], edited["asked"]) == ({"flow": "book", "node": "details"}, "day")
        assert (await exchange(socket, text="2031-03-01"))[-1]["place"] is None

    copy = author.call("POST", "/bots/bot/dev-chats/one/rewind", turns=2)["conversation"]
    async with connect(copy) as socket:
        done = (await exchange(socket, text="2032-04-02"))[-1]
    assert (done["turns"][0]["number"], done["slots"]["guests"], done["slots"]["day"]) == (3, 4, "2032-04-02")
    assert author.call("GET", "/bots/bot/dev-chats/one")["slots"]["day"] == "2031-03-01"
    with pytest.raises(httpx2.HTTPStatusError, match="404"):
        author.call("POST", "/bots/bot/dev-chats/one/rewind", turns=4)


async def test_a_broken_draft_or_message_is_refused_and_the_socket_goes_on(author, connect):
    async with connect() as socket:
        assert "20000" in (await exchange(socket, text="x" * 20_001))[0]["detail"]
        assert "guests has the type" in (await exchange(socket, type="set_slot", name="guests", text="x"))[0]["detail"]
        author.call("PATCH", "/bots/bot/draft", scripts={"a.py": {"base": 1, "content": "def (:"}})
        (refusal,) = await exchange(socket, text="/go")
        assert [problem["file"] for problem in refusal["problems"]] == ["scripts/a.py"]


async def test_only_a_signed_in_author_on_the_editors_own_page_gets_in(author, connect):
    for headers in ({"Cookie": "a=b"}, {"Origin": "http://127.0.0.1:1"}, {"Origin": ""}):
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await connect(**headers)
    async with connect() as socket:
        author.call("DELETE", "/session")
        await socket.send_json({"type": "message", "text": "/go"})
        assert (await socket.receive(timeout=60)).data == 4401
    author.call("POST", "/session", username=USERNAME, password=PASSWORD)
