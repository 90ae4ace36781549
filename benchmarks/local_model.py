"""Times the local model from its download to its replies. With --forms, it also compares the two ways to read a form.

.venv/bin/python -m benchmarks.local_model [FILE.gguf] [--forms]
"""

import argparse
import asyncio
import os
import statistics
import tempfile
import time
from contextlib import aclosing, closing, contextmanager
from pathlib import Path

import httpx2
import psutil

from runtime.llm.chat_model import ChatModel
from runtime.llm.connection import Connection
from runtime.local_model.host import CONTEXT_TOKENS, Host
from runtime.toolbox import Toolbox
from tests.support.bots import bot_files, flow, form, llm, make_bot, text
from tests.support.chat import Chat
from tests.support.clients import ApiConversation, Author, import_bot
from tests.support.hub_server import HubServer
from tests.support.model_files import smollm
from tests.support.product import Server, eventually, model_processes

PIECE_BYTES = 4 * 2**20
THREADS = {name: value for name, value in os.environ.items() if name == "TALKLOOM_LOCAL_THREADS"}
FIELDS = {
    "name": {"type": "text", "ask": "What is your name?"},
    "guests": {"type": "integer", "ask": "How many guests?"},
    "seat": {"type": "choice", "choices": ["inside", "terrace"], "ask": "Inside or on the terrace?"},
    "email": {"type": "email", "ask": "What is your email address?"},
}
# Answers to the first question, model-written and model-labelled.
MESSAGES = {
    "I'm Ada Byron, and there will be 4 of us.": {"name": "Ada Byron", "guests": 4},
    "Put it under Okafor, on the terrace please.": {"name": "Okafor", "seat": "terrace"},
    "Two people, inside.": {"guests": 2, "seat": "inside"},
    "It's Lena, write to lena@example.org": {"name": "Lena", "email": "lena@example.org"},
    "Do you allow dogs?": {},
    "Mein Name ist Jonas Weber, wir sind 6 Personen.": {"name": "Jonas Weber", "guests": 6},
}


def row(what, result):
    print(f"| {what} | {result} |", flush=True)


@contextmanager
def timed(what):
    began = time.perf_counter()
    yield
    row(what, f"{time.perf_counter() - began:.2f} s")


def wait_for(author, condition):
    eventually(lambda: time.sleep(0.1) or condition(author.call("GET", "/local-model")), seconds=600)


def is_running(status):
    assert status["phase"] != "failed", status["problem"]
    return status["phase"] == "running"


def upload(author, file):
    """Returns the most memory that the server had meanwhile."""
    transfer = author.call("POST", "/local-model/upload", name=file.name, size=file.stat().st_size, modified=0)
    url, headers = (
        f"/local-model/upload/{transfer['transfer']['id']}",
        {"X-CSRFToken": author.session.cookies["csrftoken"]},
    )
    process, peak = psutil.Process(author.server.process.pid), 0
    with file.open("rb") as stream:
        for offset in range(0, file.stat().st_size, PIECE_BYTES):
            piece = stream.read(PIECE_BYTES)
            author.session.put(url, params={"offset": offset}, content=piece, headers=headers).raise_for_status()
            peak = max(peak, process.memory_info().rss)
    return peak


def time_start(server, what):
    times = []
    for _ in range(3):
        server.kill()
        began = time.perf_counter()
        server.start(port=httpx2.URL(server.url).port)
        httpx2.get(f"{server.url}/healthz", trust_env=False).raise_for_status()
        times.append(time.perf_counter() - began)
    row(what, f"{statistics.median(times):.2f} s")


def time_server(server, hub, file):
    author = Author(server)
    time_start(server, "`serve` until `/healthz`, no local model")
    source = hub.add(f"bench/model/{file.name}", file.read_bytes())
    with timed("download over loopback, with its checksum"):
        author.call("POST", "/local-model/download", source=source)
        wait_for(author, lambda status: not status["transfer"])
    author.call("POST", "/local-model/delete", name=file.name)
    before = psutil.Process(server.process.pid).memory_info().rss
    with timed("upload over loopback"):
        peak = upload(author, file)
    row("growth of the server's memory during it", f"{(peak - before) / 1e6:.0f} MB")
    with timed("loading"):
        wait_for(author, is_running)
    time_start(server, "`serve` until `/healthz`, with it")
    wait_for(author, is_running)

    import_bot(
        server,
        "bot",
        bot_files({"talk": flow(llm(llm={"max_tokens": 60}), examples=None)}, fallback_flow="talk"),
        "--deploy",
    )
    key = server.run("key").stdout.strip()
    for which in ("first", "second"):
        began = time.perf_counter()
        events = ApiConversation(server, key, "bot").stream("Describe a garden in three sentences.")
        moments = [time.perf_counter() - began for event in events if event["type"] == "delta"]
        row(f"{which} reply: first text, last text", f"{moments[0]:.2f} s, {moments[-1]:.2f} s")
    row("the model's memory", f"{model_processes(server.process.pid)[0].memory_info().rss / 1e6:.0f} MB")


def time_relay(host):
    urls = {"directly": f"http://127.0.0.1:{host.supervisor.state.port}/v1", "through the relay": host.address().url}
    with httpx2.Client(trust_env=False) as client:
        for way, url in urls.items():
            times = [client.get(f"{url}/health").raise_for_status().elapsed.total_seconds() for _ in range(200)]
            row(f"a request to llama.cpp {way}", f"{statistics.median(times) * 1000:.2f} ms")


async def compare_forms(host):
    bot, address = make_bot({"book": flow(form(FIELDS), text("Booked."))}), host.address()
    async with aclosing(Toolbox.from_environment()) as toolbox:
        for mode in ("tools", "schema"):
            connection = Connection(
                address.url, "local", address.key, provider="llama.cpp", functions=mode, context_size=CONTEXT_TOKENS
            )
            async with aclosing(ChatModel(connection)) as model:
                right, began = 0, time.perf_counter()
                for message, expected in MESSAGES.items():
                    slots = (await Chat(bot, toolbox.services("test", model)).send("/book", message)).slots
                    found = {name: slots[name] for name in FIELDS if slots.get(name) is not None}
                    right += found == expected
                    if found != expected:
                        row(f"{mode}: {message}", found)
            seconds = (time.perf_counter() - began) / len(MESSAGES)
            row(f"forms by {mode}", f"{right} of {len(MESSAGES)} messages right, {seconds:.1f} s a turn")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("file", type=Path, nargs="?", help="default: SmolLM2-135M-Instruct")
    parser.add_argument("--forms", action="store_true", help="compare tool calls with a schema, and time nothing else")
    options = parser.parse_args()
    file = options.file or smollm()
    print(f"| {file.name}, {file.stat().st_size / 1e6:.0f} MB | |\n|---|--:|")
    with tempfile.TemporaryDirectory() as folder:
        if not options.forms:
            with closing(HubServer()) as hub:
                server = Server(Path(folder), HF_ENDPOINT=hub.url, **THREADS)
                try:
                    time_server(server, hub, file)
                finally:
                    server.kill()
        with closing(Host(Path(folder, "models"), on_loaded=lambda *_: None)) as host:
            host.claim()
            (host.folder.path / file.name).symlink_to(file.absolute())
            host.start(file.name)
            assert host.supervisor.wait_while_loading(600).port, host.supervisor.state.problem
            if options.forms:
                asyncio.run(compare_forms(host))
            else:
                time_relay(host)


if __name__ == "__main__":
    main()
