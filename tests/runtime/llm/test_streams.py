"""What servers send, and what the SDK makes of it."""

import json
import socket
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runtime.engine.ports import StepFailed
from runtime.llm.chat_completions import ChatCompletions
from tests.support.bots import llm_bot
from tests.support.model_server import Reply, chunk, text_reply
from tests.support.models import BOOK, ask


def calls(*pieces, finish="tool_calls"):
    return Reply([*(chunk({"tool_calls": [piece]}) for piece in pieces), chunk({}, finish)])


def piece(name=None, arguments=None, **rest):
    return {"function": {"name": name, "arguments": arguments}, **rest}


@given(st.lists(st.integers(0, 400), max_size=8))
def test_chunks_are_the_same_however_the_network_cuts_them(cuts):
    chunks = [chunk({"content": text}) for text in ("Grü", "ße \ud83d", "\ude00")] + [chunk({}, "stop")]
    data = b": ping\r\n\r\n" + b"".join(b"data:%b\r\n\r\n" % json.dumps(item).encode() for item in chunks)
    reader, edges = ChatCompletions(), [0, *sorted(cuts), len(data)]
    texts = [text for start, end in pairwise(edges) for text in reader.feed(data[start:end])]
    assert texts == ["Grü", "ße ", "😀"]


async def test_choices_and_delta_may_be_empty_or_null(chat_model, model_server):
    odd = [{"choices": [], "prompt_filter_results": []}, {"choices": None}, {"choices": [{"delta": None}]}]
    model_server.queue(Reply([*odd, chunk({"role": "assistant", "content": None}), *text_reply("seen").items]))
    assert (await ask(chat_model)).chunks == ["seen"]


async def test_usage_is_asked_for_follows_the_finish_and_is_not_summed(chat_model, model_server):
    usage = [{"choices": [], "usage": {"prompt_tokens": 5, "completion_tokens": n}} for n in (1, 2)]
    model_server.queue(Reply([*text_reply("seen").items, *usage]))
    completion = (await ask(chat_model)).completion
    assert (completion.prompt_tokens, completion.completion_tokens) == (5, 2)
    assert model_server.requests[0]["stream_options"] == {"include_usage": True}


async def test_usage_that_an_interruption_has_lost_is_unknown_and_not_zero(chat_with, model_server):
    model_server.queue(text_reply("half", finish=None))
    call = (await chat_with(llm_bot()).send("hi")).only("ModelCallEvent")
    assert (call.text, call.prompt_tokens, call.completion_tokens) == ("half", None, None)


@pytest.mark.parametrize(
    "reply",
    [
        calls(piece("f", "{", index=0, id="a"), piece("g", "{}", index=1, id="b"), piece(None, "}", index=0)),
        calls(piece("f", "{}", index=0, id="a"), piece("g", "{}", index=0, id="b")),
        calls(piece("f", "{", id="a"), piece(None, "}"), piece("g", {}, id="b"), piece(None, "{}")),
        calls(piece("f", "{", index=0), piece(None, "}", index=0, id="late"), piece("g", "{}", index=1)),
        calls(piece("f", "{}", index=0, id="a"), piece("g", "{}", index=1, id="b"), finish="stop"),
    ],
    ids=[
        "interleaved",
        "all index 0",
        "no index, on which the SDK's accumulator fails",
        "late or no id",
        "finish stop",
    ],
)
async def test_tool_calls_are_put_together(chat_model, model_server, reply):
    model_server.queue(reply)
    answer = await ask(chat_model)
    assert answer.calls == [("f", "{}"), ("g", "{}")]
    assert len({call.id for call in answer.completion.calls}) == 2


@pytest.mark.parametrize("reply", [calls(piece("book", "{"), finish="length"), text_reply(finish="length")])
async def test_length_with_half_a_call_or_no_text_is_a_failure(chat_model, model_server, reply):
    model_server.queue(reply)
    with pytest.raises(StepFailed, match="length limit"):
        await ask(chat_model, tools=[BOOK])


async def test_a_content_filter_takes_back_the_text_that_was_shown(chat_with, model_server):
    model_server.queue(text_reply("How to", finish="content_filter"))
    reply = await chat_with(llm_bot()).send("hi")
    assert (reply.only("MessageAbortedEvent").text, reply.texts) == ("How to", ["SORRY"])
    assert "content filter" in reply.failure.message


async def test_a_refusal_is_the_reply(chat_model, model_server):
    model_server.queue(text_reply(chunk({"refusal": "I cannot"}), chunk({"content": "", "refusal": " help."})))
    assert (await ask(chat_model)).text == "I cannot help."


FAILURES = {
    "error status": (Reply(["no such model"], 404), "answered 404: no such model"),
    "stream closes early": (text_reply("half", finish=None), "broke off"),
    "200 with HTML": (Reply([b"<html>Sign in</html>"]), "does not stream"),
    "200 with plain JSON": (Reply([b'{"choices": [{"finish_reason": "stop"}]}\n']), "does not stream"),
    "malformed line after 200": (Reply([b"data: {oops\n\n"]), "not a chat completion chunk"),
    "content of another type": (Reply([chunk({"content": 7})]), "not a chat completion chunk"),
    "error event after 200": (Reply([{"error": {"message": "overloaded"}}]), "reported: overloaded"),
    "finish reason error": (text_reply("half", finish="error"), "reported: error"),
    "endless text": (text_reply(*["x" * 10_000] * 11), "more than 100,000 characters"),
}


@pytest.mark.parametrize("case", FAILURES)
async def test_a_failure_names_its_cause(chat_model, model_server, case):
    reply, cause = FAILURES[case]
    model_server.queue(reply)
    with pytest.raises(StepFailed, match=cause):
        await ask(chat_model)


async def test_a_busy_server_is_asked_once_more_and_no_oftener(chat_model, model_server):
    busy = Reply(["busy"], 503, {"Retry-After-Ms": "1"})
    model_server.queue(busy, text_reply("there"), busy, busy)
    assert (await ask(chat_model)).text == "there"
    with pytest.raises(StepFailed, match="503: busy"):
        await ask(chat_model)
    assert len(model_server.requests) == 4


async def test_a_redirect_is_not_followed(chat_model, model_server):
    model_server.queue(Reply(["moved"], 307, {"Location": f"{model_server.url}/responses"}))
    with pytest.raises(StepFailed, match="answered 307"):
        await ask(chat_model)
    assert model_server.paths == ["/chat/completions"]


@pytest.mark.parametrize(
    "reply",
    [
        Reply(["later"], 429, {"Retry-After": "100"}),
        text_reply(*[b": keep-alive\n\n", 0.02] * 100, "late"),
        text_reply(*["word", 0.02] * 100),
    ],
    ids=["Retry-After", "keep-alive comments", "slow text"],
)
async def test_the_deadline_covers(connect, model_server, reply):
    model_server.queue(reply)
    with pytest.raises(StepFailed, match=r"more than 0\.2 seconds"):
        await ask(connect(deadline=0.2))


async def test_the_deadline_covers_a_server_that_never_answers(connect):
    with socket.create_server(("127.0.0.1", 0)) as deaf, pytest.raises(StepFailed, match=r"more than 0\.2 seconds"):
        await ask(connect(f"http://127.0.0.1:{deaf.getsockname()[1]}/v1", deadline=0.2))


async def test_an_empty_key_works_and_sends_none_of_the_environments_credentials(connect, model_server, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "from-the-environment")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Private: from-the-environment")
    await ask(connect())
    assert "from-the-environment" not in str(list(model_server.headers[0].values()))


@pytest.mark.parametrize(("key", "before"), [("sk-0123456789", ""), ("sk-0123456789", "." * 560), ("k3y", "")])
async def test_a_failure_does_not_quote_the_key(connect, model_server, key, before):
    model_server.queue(Reply([f"{before}Bad: {key}"], 401))
    with pytest.raises(StepFailed, match="401") as raised:
        await ask(connect(api_key=key))
    assert key[:3] not in str(raised.value)


async def test_a_transport_error_of_httpx2_is_a_failure_like_any_other(connect):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(StepFailed, match=r"connection to the model server failed: \w"):
            await connect(f"http://127.0.0.1:{unused.getsockname()[1]}/v1").client.model_names()
