"""Times each feature through the interface that users call, on a small and on two large bots.

.venv/bin/python -m benchmarks.features
"""

import asyncio
import itertools
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

import aiohttp

from runtime.bot import yaml_writing
from tests.support.bots import flow, form, form_validator, llm, processor, text, write_files
from tests.support.clients import ApiConversation, Author
from tests.support.model_server import ModelServer
from tests.support.product import Server

SIZES = {"5 flows of 10 nodes": (5, 10), "500 flows of 10 nodes": (500, 10), "1 flow of 500 nodes": (1, 500)}
LONG_REPLY = "say: " + "|".join(f" word{number}" for number in range(200))


def bot_folder(root, flows, nodes):
    documents = {"bot.yaml": {"format": 1, "name": "Timed", "understanding": "rules", "fallback_flow": "chat"}}
    files = {"scripts/post.py": processor("stream", "return given.upper()")}
    documents["flows/chat.yaml"] = flow(llm("stream"), examples=None)
    for number in range(flows):
        asking = form({"guests": "integer", "day": "date"}, validator={"script": f"check{number}.py"}, next=None)
        rest = [
            text(f"Step {step} of {number}: {{{{ guests }}}}", position={"x": step, "y": 0}) for step in range(1, nodes)
        ]
        documents[f"flows/flow{number}.yaml"] = flow(asking, *rest, examples=[f"start number {number}"])
        files[f"scripts/check{number}.py"] = form_validator(f"# rule {number}\nreturn slots")
    return write_files(root / f"bot-{flows}-{nodes}", files | {p: yaml_writing.dump(d) for p, d in documents.items()})


def milliseconds(work, repeats):
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append((time.perf_counter() - began) * 1000)
    return statistics.median(times)


def command_times(server, folder):
    exports = (folder.with_name(f"export-{folder.name}-{number}") for number in itertools.count())
    yield "`talkloom check`", milliseconds(lambda: server.run("check", folder), 3)
    yield "`talkloom import --deploy`", milliseconds(lambda: server.run("import", folder, "--deploy"), 3)
    yield "`talkloom export`", milliseconds(lambda: server.run("export", folder.name, next(exports)), 3)


def editor_times(author, bot):
    path, draft, edits = f"/bots/{bot}/draft", {}, itertools.count()

    def save_flow():
        file = draft["flows"]["flow0"]
        file["content"]["nodes"][1]["text"] = f"Edit {next(edits)}"
        saved = author.call("PATCH", path, flows={"flow0": {"base": file["version"], "content": file["content"]}})
        file["version"] = saved["versions"]["flows/flow0.yaml"]

    yield "Open the draft, first time", milliseconds(lambda: draft.update(author.call("GET", path)), 1)
    yield "Open the draft", milliseconds(lambda: author.call("GET", path), 9)
    yield "Save a flow", milliseconds(save_flow, 9)
    yield "Deploy", milliseconds(lambda: author.call("POST", f"/bots/{bot}/deployments", note="timed"), 9)
    yield "Dev chat turn", asyncio.run(dev_chat_time(author, bot))


async def dev_chat_time(author, bot):
    url, times = author.server.url, []
    headers = {"Origin": url, "Cookie": f"talkloom_session={author.session.cookies['talkloom_session']}"}
    async with aiohttp.ClientSession(headers=headers) as session:
        socket = await session.ws_connect(f"{url}/ws/bots/{bot}/dev-chats/timed")
        for _ in range(15):
            began = time.perf_counter()
            await socket.send_json({"type": "message", "text": '/flow0{"guests": 2, "day": "tomorrow"}'})
            while (frame := await socket.receive_json())["type"] != "done":
                assert frame["type"] != "refused", frame
            times.append((time.perf_counter() - began) * 1000)
    return statistics.median(times)


def chat_times(chat):
    def form_turn():
        assert chat.send('/flow0{"guests": 2, "day": "tomorrow"}')["events"]

    yield "Chat API: form turn with a validator", milliseconds(form_turn, 50)
    yield "Chat API: 200 chunks through a stream script", milliseconds(lambda: list(chat.stream(LONG_REPLY)), 50)
    for _ in range(900):
        form_turn()
    yield "Chat API: form turn, after 1,000 turns", milliseconds(form_turn, 50)


def main():
    rows = {}
    with tempfile.TemporaryDirectory() as root, closing(ModelServer()) as model:
        server = Server(Path(root), **model.environment)
        try:
            author = Author(server)
            key = author.call("POST", "/keys")["key"]
            for size in SIZES.values():
                folder = bot_folder(Path(root), *size)
                chat = ApiConversation(server, key, folder.name)
                timed = command_times(server, folder), editor_times(author, folder.name), chat_times(chat)
                for feature, value in itertools.chain(*timed):
                    rows.setdefault(feature, []).append(f"{value:,.0f}" if value >= 10 else f"{value:.1f}")
        finally:
            server.kill()
    print("| Median, in ms |", " | ".join(SIZES), "|\n|---|" + "--:|" * len(SIZES))
    for feature, values in rows.items():
        print(f"| {feature} |", " | ".join(values), "|")


if __name__ == "__main__":
    main()
