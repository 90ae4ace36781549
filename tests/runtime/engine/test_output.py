import asyncio
import threading

import pytest

from tests.support.bots import llm_bot, processor
from tests.support.model_server import text_reply

PASS_ON = {"default": "return given", "stream": "return given", "advanced_stream": "async for e in given: yield e"}


def post_processed(chat_with, mode, body, **node):
    return chat_with(llm_bot(mode, processor(mode, body), **node))


@pytest.mark.parametrize(
    ("mode", "body", "expected"),
    [
        ("default", "return f'<{given}>'", "<abc>"),
        ("default", "return None", "abc"),
        ("stream", "return f'<{given}>'", "<a><b><c>"),
        ("stream", "return '' if given == 'b' else given", "ac"),
        ("stream", "self.n = getattr(self, 'n', 0) + 1\nreturn str(self.n)", "123"),
        ("advanced_stream", "async for e in given: yield e", "abc"),
        ("advanced_stream", "async for e in given:\n    for e.payload.text in 'xy': yield e", "xy" * 4),
        ("advanced_stream", "async for e in given: yield type(e.payload).__name__[20]", "RRRF"),
        ("advanced_stream", "async for e in given:\n    yield e\n    return", "a"),
    ],
)
async def test_what_the_script_makes_is_sent_and_remembered(chat_with, model_server, mode, body, expected):
    chat = post_processed(chat_with, mode, body)
    for _ in range(2):  # each reply has an instance of its own
        reply = await chat.send("say: a|b|c")
        assert (reply.texts, "".join(reply.deltas)) == ([expected], expected)
    assert model_server.requests[-1]["messages"][-2] == {"role": "assistant", "content": expected}


@pytest.mark.parametrize("mode", [None, "stream", "advanced_stream"])
async def test_text_arrives_before_the_model_has_finished(chat_with, model_server, mode):
    model_server.queue(text_reply("early", rest := threading.Event(), " late"))
    chat = post_processed(chat_with, mode, PASS_ON[mode]) if mode else chat_with(llm_bot())
    turn = asyncio.create_task(chat.send("hi"))
    await asyncio.wait_for(chat.first_delta.wait(), 60)
    assert chat.deltas == ["early"]
    rest.set()
    assert (await turn).texts == ["early late"]


@pytest.mark.parametrize(("mode", "streaming"), [("default", True), ("stream", False)])
async def test_a_whole_reply_is_one_delta_and_is_still_processed(chat_with, mode, streaming):
    chat = post_processed(chat_with, mode, "return given.upper()", llm={"streaming": streaming})
    assert (await chat.send("slowly: a|b")).deltas == ["AB"]


@pytest.mark.parametrize(
    ("mode", "body"),
    [
        ("default", "raise ValueError(given)"),
        ("default", "return 5"),
        ("default", "while True: pass"),
        ("default", "os._exit(0)"),
        ("stream", "raise ValueError(given)"),
        ("stream", "return None"),
        ("stream", "time.sleep(60)"),
        ("stream", "raise SystemExit"),
        ("advanced_stream", "return 'text'"),
        ("advanced_stream", "yield 5"),
        ("advanced_stream", "while True: yield ''"),
        ("advanced_stream", "await asyncio.sleep(60)\nyield"),
    ],
)
@pytest.mark.usefixtures("_one_second_a_script")
async def test_a_failing_script_lets_nothing_through(chat_with, mode, body):
    reply = await post_processed(chat_with, mode, body).send("say: raw| text")
    assert (reply.deltas, reply.texts, reply.failure.script) == (["SORRY"], ["SORRY"], "post.py")


async def test_a_message_that_breaks_off_is_taken_back(chat_with, model_server):
    chat = post_processed(chat_with, "stream", "return given.upper() if given == 'a' else 1 / 0")
    reply = await chat.send("slowly: a|b")
    assert (reply.only("MessageAbortedEvent").text, reply.texts) == ("A", ["SORRY"])
    await chat.send("say: a")
    assert model_server.requests[-1]["messages"][-2]["content"] == "SORRY"


async def test_a_model_that_breaks_off_does_not_flush_what_the_script_holds(chat_with, model_server):
    model_server.queue(text_reply("half a secr", finish=None))
    body = "held = ''.join([e.payload.text or '' async for e in given])\nyield held.replace('secret', '')"
    reply = await post_processed(chat_with, "advanced_stream", body).send("hi")
    assert (reply.deltas, reply.failure.cause) == (["SORRY"], "model")


async def test_an_endless_script_is_stopped(chat_with):
    reply = await post_processed(chat_with, "advanced_stream", "while True: yield 'x' * 10").send("hi")
    assert (reply.texts, reply.failure.cause) == (["SORRY"], "limit")


@pytest.mark.usefixtures("_one_second_a_script")
async def test_waiting_for_the_model_is_not_the_scripts_time(chat_with, model_server):
    model_server.queue(text_reply("a", 1.6, "b"))
    assert (await post_processed(chat_with, "advanced_stream", PASS_ON["advanced_stream"]).send("hi")).texts == ["ab"]


async def test_what_a_stream_script_utters_follows_the_reply(chat_with):
    reply = await post_processed(chat_with, "stream", "await api.utter('note')\nreturn given").send("slowly: a|b")
    assert ("".join(reply.deltas), reply.texts) == ("abnotenote", ["ab", "note", "note"])


async def test_a_stream_script_reads_the_history_while_chunks_keep_coming(chat_with):
    chat = post_processed(chat_with, "stream", "return f'{given}{len(api.get_history())}'")
    assert (await chat.send("say: x", "say: " + "|".join("abcdef"))).texts == ["a3b3c3d3e3f3"]


@pytest.mark.usefixtures("_one_second_a_script")
async def test_the_time_limit_is_for_each_event_of_a_stream(chat_with):
    chat = post_processed(
        chat_with, "advanced_stream", "async for e in given:\n    await asyncio.sleep(0.4)\n    yield e"
    )
    assert (await chat.send("say: a|b|c")).texts == ["abc"]
