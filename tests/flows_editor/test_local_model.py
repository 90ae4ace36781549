"""A real `talkloom serve`, a real llama.cpp server and a real model, through the APIs alone."""

import json
from contextlib import closing
from pathlib import Path

import aiohttp
import httpx2
import pytest

from runtime.local_model.hub import RECOMMENDED
from tests.flows_editor.test_dev_chat import exchange
from tests.support.bots import bot_files, flow, form, llm, text
from tests.support.clients import ApiConversation, Author, http, import_bot
from tests.support.hub_server import HubServer
from tests.support.model_files import smollm, write_tiny_model
from tests.support.product import eventually, has_ended, model_processes

SOURCE = f"{RECOMMENDED.repository}/{RECOMMENDED.path}"
STEADY = {"temperature": 0, "max_tokens": 20}
# Users cannot start a flow, so this small model is not asked to choose one.
FLOWS = {
    "book": flow(form({"guests": "integer"}, llm=STEADY), text("Booked."), examples=None),
    "talk": flow(llm(prompt="Answer in one short sentence.", llm=STEADY), examples=None),
}


@pytest.fixture
def hub():
    with closing(HubServer()) as server:
        yield server


def status_once(author, condition):
    def look():
        status = author.call("GET", "/local-model")
        assert status["phase"] != "failed", status
        return condition(status) and status

    return eventually(look)


def restart(server):
    server.kill()
    server.start(port=httpx2.URL(server.url).port)


async def form_call(author, answer):
    """The model call that reads an answer to the form, as the dev chat shows it."""
    url, cookie = author.server.url, f"talkloom_session={author.session.cookies['talkloom_session']}"
    async with (
        aiohttp.ClientSession(headers={"Origin": url, "Cookie": cookie}) as session,
        session.ws_connect(f"{url}/ws/bots/bot/dev-chats/one") as socket,
    ):
        await exchange(socket, type="open")
        [turn] = (await exchange(socket, text=answer))[-1]["turns"]
    events = {event["type"]: event["payload"] for event in turn["events"]}
    assert "FailureEvent" not in events
    return events["ModelCallEvent"]


async def test_from_one_button_to_a_streamed_reply(start_server, hub):
    hub.add(SOURCE, smollm().read_bytes())
    # With one thread, it keeps its pace beside other tests.
    server = start_server(HF_ENDPOINT=hub.url, TALKLOOM_LOCAL_THREADS="1")
    author = Author(server)

    hub.hold_at = 10**6
    author.call("POST", "/local-model/download", source=None)
    status_once(author, lambda status: status["transfer"]["received"] == 10**6)
    restart(server)
    hub.release()
    status = status_once(author, lambda status: status["phase"] == "running")
    assert (status["chosen"], status["connected"], status["transfer"]) == (RECOMMENDED.name, True, None)
    assert hub.downloads[-1][1]["Range"] == "bytes=1000000-"

    import_bot(server, "bot", bot_files(FLOWS, fallback_flow="talk", start_flow="book"), "--deploy")
    key = author.call("POST", "/keys")["key"]
    model, watch = model_processes(server.process.pid)
    [port] = {link.laddr.port for link in model.net_connections()}
    request = {"messages": [{"role": "user", "content": "Hello"}]}
    assert http.post(f"http://127.0.0.1:{port}/v1/chat/completions", json=request).status_code == 401

    restart(server)
    eventually(lambda: has_ended(model) and has_ended(watch))
    *deltas, message, _ = ApiConversation(server, key, "bot").stream("What is the capital of France?")
    # By the trace, since a busy server sends at once all that has come meanwhile.
    [listed] = author.call("GET", "/bots/bot/conversations")["conversations"]
    [turn] = author.call("GET", f"/bots/bot/conversations/{listed['id']}")["turns"]
    assert len([event for event in turn["events"] if event["type"] == "ModelCallEvent"][-1]["payload"]["chunks"]) > 1
    assert "".join(delta["text"] for delta in deltas) == message["text"]
    assert "Paris" in message["text"]

    call = await form_call(author, "We will be 4 people, if that is all right.")
    [made] = call["tool_calls"]  # which this model never makes unless it is held to a schema
    assert (call["connection"], made["name"]) == ("local", "fill_details")
    assert json.loads(made["arguments"]).keys() <= {"guests", "_wish"}  # it is too small to get the values right
    assert call["prompt_tokens"] > call["completion_tokens"] > 0

    processes = model_processes(server.process.pid)
    server.process.terminate()
    assert server.process.wait(60) == 0
    eventually(lambda: all(map(has_ended, processes)))
    assert "WARNING" not in server.log


def test_its_connection_beside_others(start_server, model_server):
    server = start_server(TALKLOOM_LOCAL_THREADS="1")
    author = Author(server)

    def names():
        return [connection["name"] for connection in author.call("GET", "/model")["connections"]]

    def start():
        author.call("POST", "/local-model/start", name="tiny.gguf")
        status_once(author, lambda status: status["phase"] == "running")

    def connect(name):
        author.call("POST", "/model/connections", name=name, base_url=model_server.url, model="scripted")

    folder = Path(author.call("GET", "/local-model")["folder"])
    write_tiny_model(folder / "tiny.gguf")
    assert http.get(f"{server.url}/api/editor/local-model").status_code == 401

    connect("local")
    with pytest.raises(httpx2.HTTPStatusError) as refused:
        start()
    assert "needs the name 'local'" in refused.value.response.json()["detail"]
    author.call("DELETE", "/model/connections/local")

    start()
    assert names() == ["local"]
    author.call("POST", "/local-model/stop")
    assert names() == []

    start()
    connect("cloud")
    author.call("POST", "/local-model/stop")
    restart(server)
    assert (names(), author.call("GET", "/local-model")["phase"]) == (["local", "cloud"], "stopped")
    assert "The local model is stopped" in author.call("POST", "/model/connections/local/test")["error"]

    assert author.call("POST", "/local-model/delete", name="tiny.gguf")["files"] == []
    assert (names(), list(folder.glob("*.gguf"))) == (["cloud"], [])
