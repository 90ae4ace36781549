import json
import socket
from contextlib import aclosing
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runtime.engine.ports import ModelRequest, StepFailed
from runtime.llm.chat_model import ChatModel
from runtime.llm.chunks import ChunkReader
from runtime.llm.connection import Connection
from runtime.llm.probe import probe
from tests.support.model_server import Reply, chunk, text_reply

HELLO = ModelRequest([{"role": "user", "content": "hello"}])


async def complete(model):
    *batches, completion = [item async for item in model.stream(HELLO)]
    return [text for batch in batches for text in batch], completion


def calls(*pieces):
    return Reply([*(chunk({"tool_calls": [piece]}) for piece in pieces), chunk({}, "stop")])


def piece(name=None, arguments=None, **rest):
    return {"function": {"name": name, "arguments": arguments}, **rest}


@given(st.lists(st.integers(0, 400), max_size=8))
def test_chunks_are_the_same_however_the_network_cuts_them(cuts):
    chunks = [chunk({"content": text}) for text in ("Grü", "ße \ud83d", "\ude00")] + [chunk({}, "stop")]
    data = b": ping\r\n\r\n" + b"".join(b"data:%b\r\n\r\n" % json.dumps(item).encode() for item in chunks)
    reader, edges = ChunkReader(), [0, *sorted(cuts), len(data)]
    texts = [text for start, end in pairwise(edges) for text in reader.feed(data[start:end])]
    assert texts == ["Grü", "ße ", "😀"]


@given(st.lists(st.integers(0, 60), max_size=8))
@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("\n<think>a </ plan</think>\n\nHi <think>", "Hi <think>"),
        (" <thin>", " <thin>"),
        ("<thi", "<thi"),
        ("<think>cut", ""),
    ],
)
def test_leading_reasoning_is_dropped_however_it_is_cut(written, seen, cuts):
    pieces = [written[start:end] for start, end in pairwise([0, *sorted(cuts), len(written)])]
    data = b"".join(b"data: %b\n\n" % json.dumps(item).encode() for item in text_reply(*pieces).items)
    assert "".join(ChunkReader().feed(data)) == seen


async def test_empty_parts_reasoning_and_running_totals(chat_model, model_server):
    usage = [{"choices": None, "usage": {"prompt_tokens": 5, "completion_tokens": n}} for n in (1, 2)]
    odd = [{"choices": []}, {"choices": [{"delta": None}]}, chunk({"reasoning_content": "hidden"})]
    model_server.queue(Reply([*odd, *text_reply("seen").items, *usage]))
    texts, completion = await complete(chat_model)
    assert (texts, completion.prompt_tokens, completion.completion_tokens) == (["seen"], 5, 2)


@pytest.mark.parametrize(
    "reply",
    [
        calls(piece("f", "{", index=0, id="a"), piece("g", "{}", index=1, id="b"), piece(None, "}", index=0)),
        calls(piece("f", "{}", index=0, id="a"), piece("g", "{}", index=0, id="b")),
        calls(piece("f", "{", id="a"), piece(None, "}"), piece("g", {}, id="b"), piece(None, "{}")),
        calls(piece("f", "{", index=0), piece(None, "}", index=0, id="late"), piece("g", "{}", index=1)),
    ],
    ids=["interleaved", "all index 0", "no index", "late or no id"],
)
async def test_tool_calls_are_put_together(chat_model, model_server, reply):
    model_server.queue(reply)
    _, completion = await complete(chat_model)
    assert [(call.name, call.arguments) for call in completion.calls] == [("f", "{}"), ("g", "{}")]
    assert len({call.id for call in completion.calls}) == 2


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(["no such model"], 404), "answered 404: no such model"),
        (text_reply("half", finish=None), "broke off"),
        (Reply([b"<html>Sign in</html>"]), "does not stream"),
        (Reply([b"data: {oops\n\n"]), "not a chat completion chunk"),
        (Reply([chunk({"content": ["part"]})]), "not a chat completion chunk"),
        (Reply([{"error": {"message": "overloaded"}}]), "reported: overloaded"),
        (text_reply("a", finish="content_filter"), "content filter"),
        (Reply([chunk({"tool_calls": [piece("f", "{")]}, "length")]), "length limit"),
        (text_reply(*["x" * 10_000] * 11), "more than 100,000 characters"),
    ],
)
async def test_a_failure_names_its_cause(chat_model, model_server, reply, cause):
    model_server.queue(reply)
    with pytest.raises(StepFailed, match=cause):
        await complete(chat_model)


async def test_the_environments_credentials_go_to_no_other_server(model_server, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "from-the-environment")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Private: from-the-environment")
    async with aclosing(ChatModel(Connection(model_server.url, "scripted"))) as model:
        await complete(model)
    assert "from-the-environment" not in str(list(model_server.headers[0].values()))


async def test_a_probe_shows_the_reply_and_whether_tools_work(model_server):
    result = await probe(Connection(model_server.url, "scripted"))
    assert (result.reply, result.calls_tools, result.models) == ("Hello from the scripted model.", True, ["scripted"])
    model_server.queue(text_reply("hi"), text_reply("four guests, noted"))
    assert (await probe(Connection(model_server.url, "scripted"))).calls_tools is False


async def test_a_probe_names_the_failure_but_not_the_key(model_server):
    model_server.queue(Reply(["Bad key: sk-0123456789"], 401))
    result = await probe(Connection(model_server.url, "scripted", "sk-0123456789"))
    assert result.error == "The model server answered 401: Bad key: [key]"
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = await probe(Connection(f"http://127.0.0.1:{unused.getsockname()[1]}/v1", ""))
    assert "The connection to the model server failed" in result.error
