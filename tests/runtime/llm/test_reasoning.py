import threading
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runtime.engine.ports import StepFailed
from runtime.llm.probe import probe
from runtime.llm.reasoning import ThinkTags
from tests.support.bots import action, flow, llm_bot, make_bot, processor, run
from tests.support.model_server import DEFAULT_CHUNKS, Reply, call_reply, chunk, text_reply
from tests.support.models import BOOK, ask, first_batch, request

NO_OPENER = text_reply("SECRET", 0.1, " plan</th", "ink>\n\nHi", "!")


def passed(chunks, **options):
    tags = ThinkTags(**{"starts_inside": False, "can_take_back": False, **options})
    return [text for piece in chunks for text in tags.feed([piece])] + tags.finish(is_whole=True)


@given(st.lists(st.integers(0, 60), max_size=12))
@pytest.mark.parametrize(
    ("written", "seen", "options"),
    [
        ("\n<think>a </ plan</think>\n\nHi <", "Hi <", {}),
        ("One <think>a</think>two<think>b</think> three", "One two three", {}),
        ("Hi <think>never closed </thin", "Hi ", {}),
        ("<think>a</think>Hi</think> there", "Hi there", {}),
        (" <thin> a << b </t", " <thin> a << b </t", {}),
        ("a plan\n</think>\nHi", "Hi", {"starts_inside": True}),
        ("<think>a plan</think>Hi", "Hi", {"starts_inside": True}),
        ("No plan.", "No plan.", {"starts_inside": True}),
        ("a plan</think> Hi", "Hi", {"can_take_back": True}),
    ],
)
def test_think_tags_are_dropped_however_they_are_cut(written, seen, options, cuts):
    pieces = [written[start:end] for start, end in pairwise([0, *sorted(cuts), len(written)])]
    assert "".join(passed(filter(None, pieces), **options)) == seen


@given(st.lists(st.text("</thin> a", min_size=1, max_size=5)))
def test_without_a_tag_the_chunks_stay_as_the_model_cut_them(chunks):
    assert passed(chunks) == chunks


@pytest.mark.parametrize(
    "delta",
    [
        {"reasoning": "SECRET"},
        {"reasoning_content": "SECRET", "content": None},
        {"reasoning_details": [{"type": "reasoning.text", "text": "SECRET"}]},
        {"content": [{"type": "thinking", "thinking": [{"type": "text", "text": "SECRET"}]}]},
        {"content": "<think>SECRET</think>"},
    ],
    ids=["reasoning", "reasoning_content", "reasoning_details", "list of parts", "think tags"],
)
async def test_reasoning_reaches_no_user_script_or_trace(toolbox, connect, chat_with, model_server, delta):
    chat = chat_with(llm_bot("stream", processor("stream", "return given.upper()")))
    chat.conversation.services = toolbox.services("test", connect())
    model_server.queue(text_reply(chunk(delta), "\n\n", chunk({"content": [{"type": "text", "text": "Hi"}]})))
    reply = await chat.send("hello")
    assert (reply.texts, "SECRET" in repr(reply.events)) == (["HI"], False)


async def test_a_missing_opener_takes_the_reply_back_once_and_is_then_known(connect, model_server):
    model, seen = connect(), threading.Event()
    model_server.queue(text_reply("a plan", seen, "</think>Hi"), NO_OPENER)
    stream = model.stream(request())
    await anext(stream)
    seen.set()
    with pytest.raises(StepFailed, match="reasoning that no <think> marked"):
        await anext(stream)
    assert (await ask(model)).chunks == ["Hi", "!"]


async def test_counted_reasoning_tokens_do_not_mean_that_the_text_is_free_of_them(connect, model_server):
    usage = {"usage": {"completion_tokens_details": {"reasoning_tokens": 2}}}
    model_server.queue(Reply([chunk({"content": "SECRET</think>Hi"}, "stop") | usage]))
    assert (await ask(connect())).text == "Hi"


async def test_a_script_gets_no_reasoning_even_the_first_time(toolbox, connect, chat_with, model_server):
    script = action("await api.utter(await api.a_call_llm(messages=[{'role': 'user', 'content': 'hi'}]))")
    chat = chat_with(make_bot({"go": flow(run("a.py"))}, {"a.py": script}))
    chat.conversation.services = toolbox.services("test", connect())
    model_server.queue(NO_OPENER)
    assert (await chat.send("/go")).texts == ["Hi!"]


@pytest.mark.parametrize("settings", [{"starts_in_reasoning": True}, {"model": "deepseek-ai/DeepSeek-R1"}])
async def test_a_missing_opener_that_is_set_or_guessed_leaks_nothing(connect, model_server, settings):
    calling = Reply([chunk({"content": "SECRET"}), *call_reply("book", "{}").items])
    model_server.queue(calling, text_reply("SECRET", finish="length"), NO_OPENER)
    model = connect(**settings)
    assert (await ask(model, tools=[BOOK])).text == ""
    with pytest.raises(StepFailed, match="length limit"):
        await ask(model)
    assert (await ask(model)).text == "Hi!"


async def test_one_stray_closing_tag_does_not_end_streaming_for_good(connect, model_server):
    model_server.queue(text_reply("It ends with </think>."), text_reply(*DEFAULT_CHUNKS), text_reply("first", 30.0))
    await ask(model := connect(), streamed=False)
    assert (await ask(model)).chunks == DEFAULT_CHUNKS
    assert await first_batch(model) == ["first"]


async def test_the_connection_test_detects_a_missing_opener(connect, model_server):
    model_server.queue(NO_OPENER)
    result = await probe(connect().connection)
    assert (result.reply, result.starts_in_reasoning, result.functions) == ("Hi!", True, "tools")
