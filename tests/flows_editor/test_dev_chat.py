import aiohttp
import pytest

from tests.support.bots import action, bot_files, flow, run, text
from tests.support.clients import ApiConversation, Author, http, import_bot


@pytest.fixture
def author(start_server):
    server = start_server()
    files = bot_files({"go": flow(run("a.py"), text("deployed"))}, {"a.py": action("print('hi')")}, start_flow="go")
    import_bot(server, "bot", files, "--deploy")
    return Author(server)


@pytest.fixture
async def connect(author):
    async with aiohttp.ClientSession() as session:
        url = author.server.url
        own = {"Origin": url, "Cookie": f"talkloom_session={author.session.cookies['talkloom_session']}"}
        yield lambda **headers: session.ws_connect(f"{url}/ws/bots/bot/dev-chats/one", headers=own | headers)


async def exchange(socket, **message):
    await socket.send_json({"type": "message", **message})
    frames = [await socket.receive_json(timeout=30)]
    while frames[-1]["type"] not in ("done", "refused"):
        frames.append(await socket.receive_json(timeout=30))
    return frames


def said(frames):
    return "".join(frame["text"] for frame in frames if frame["type"] == "delta")


async def test_the_dev_chat_runs_the_draft_shows_every_event_and_is_kept(author, connect):
    async with connect() as socket:
        opening = await exchange(socket, type="open")
        events = [frame["event"] for frame in opening if frame["type"] == "event"]
        assert {"script": "a.py", "line": 5, "level": "PRINT", "message": "hi"} in [e["payload"] for e in events]
        assert await exchange(socket, type="open") == [{"type": "done", "slots": {}}]

        author.call("PATCH", "/bots/bot/draft", flows={"go": {"base": 1, "content": flow(text("edited"))}})
        assert (said(opening), said(await exchange(socket, text="/go"))) == ("deployed", "edited")

    stored = author.call("GET", "/bots/bot/dev-chats/one")["turns"]
    assert (len(stored), stored[0]["events"]) == (2, events)
    live = ApiConversation(author.server, author.call("POST", "/keys")["key"], "bot")
    live.name = "one"
    assert http.get(live.url, headers=live.headers).status_code == 404
    assert live.texts("/go") == ["deployed"]


async def test_a_broken_draft_or_message_is_refused_and_the_socket_goes_on(author, connect):
    async with connect() as socket:
        assert "20000" in (await exchange(socket, text="x" * 20_001))[0]["detail"]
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
        assert (await socket.receive(timeout=30)).data == 4401
