"""The commands, the dev chat and the chat API. Each function yields a row's name, its work and how often to do it."""

import asyncio
import itertools

import aiohttp

from benchmarks.features.bots import FORM_MESSAGE

LONG_REPLY = "say: " + "|".join(f" word{number}" for number in range(200))


def commands(server, folder):
    yield "`talkloom check`", lambda: server.run("check", folder), 1
    yield "`talkloom import --deploy`", lambda: server.run("import", folder, "--deploy"), 1
    yield "`talkloom export`", lambda: server.run("export", folder.name, f"{folder}-exported"), 1


def dev_chat(editor):
    url, path, ids = editor.author.server.url, f"/bots/{editor.bot}/dev-chats/timed", itertools.count()
    headers = {"Origin": url, "Cookie": f"talkloom_session={editor.author.session.cookies['talkloom_session']}"}

    async def connect():
        session = aiohttp.ClientSession(headers=headers)
        return session, await session.ws_connect(f"{url}/ws{path}")

    async def turn():
        await socket.send_json({"type": "message", "text": FORM_MESSAGE, "id": str(next(ids))})
        while (frame := await socket.receive_json())["type"] != "done":
            assert frame["type"] != "refused", frame

    with asyncio.Runner() as loop:
        session, socket = loop.run(connect())
        loop.run(turn())
        yield "Dev chat: a turn", lambda: loop.run(turn()), 15
        yield "Dev chat: save a flow, then a turn", lambda: (editor.save_flow(), loop.run(turn())), 5
        loop.run(session.close())
    yield "Dev chat: open it again", lambda: editor.ask("GET", path), 5
    yield "Dev chat: rewind", lambda: editor.ask("POST", f"{path}/rewind", turns=1), 5
    yield "Dev chat: make a test of it", lambda: editor.ask("GET", f"{path}/test"), 5


def chat_api(chat):
    def form_turn():
        assert chat.send(FORM_MESSAGE)["events"]

    yield "Chat API: form turn with a validator", form_turn, 25
    yield "Chat API: 200 chunks through a stream script", lambda: list(chat.stream(LONG_REPLY)), 25
