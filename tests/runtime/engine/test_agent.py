import asyncio
import threading

import pytest

from runtime.bot.problems import FaultyBot
from tests.support.bots import action, flow, form, llm, processor, run, text, with_error_flow
from tests.support.model_server import text_reply

ASK = "[{'role': 'user', 'content': 'say: a|b'}]"
STRUCTURED = """
from pydantic import BaseModel
class Card(BaseModel):
    title: str
    tags: list[str]
    size: int
await api.stream_response_model(await api.a_stream_call_response_model(Card, []))
"""


def agent(body):
    return processor("default", body).replace("processor(Processor)", "agent(PostProcessingAgent)")


def bot_with_agent(node, body="return f'<{given}>'", active=True, **scripts):
    scripts = {f"{name}.py": source for name, source in scripts.items()} | {"agent.py": agent(body)}
    switch = {"script": "agent.py", "active": active}
    return with_error_flow({"go": flow(node)}, scripts, fallback_flow="go", post_processing_agent=switch)


async def test_it_gets_a_response_whole_and_what_it_returns_is_sent_and_remembered(chat_with, model_server):
    chat = chat_with(bot_with_agent(llm()))
    reply = await chat.send("slowly: a|b")
    assert (reply.deltas, reply.texts) == (["<ab>"], ["<ab>"])
    await chat.send("say: c")
    assert model_server.requests[-1]["messages"][-2] == {"role": "assistant", "content": "<ab>"}


async def test_once_it_is_switched_off_replies_stream_again(chat_with, model_server):
    model_server.queue(text_reply("a", rest := threading.Event(), "b"))
    chat = chat_with(bot_with_agent(llm(), "return None", active=False))
    turn = asyncio.create_task(chat.send("hi"))
    await asyncio.wait_for(chat.first_delta.wait(), 60)
    rest.set()
    assert (await turn).deltas == ["a", "b"]


async def test_a_reply_that_it_leaves_as_it_is_comes_whole(chat_with):
    assert (await chat_with(bot_with_agent(llm(), "return None")).send("slowly: a|b")).deltas == ["ab"]


async def test_written_text_is_not_its_business(chat_with):
    assert (await chat_with(bot_with_agent(text("as written"))).send("/go")).texts == ["as written"]


@pytest.mark.parametrize(
    ("mode", "body", "expected"),
    [
        ("default", "return f'({given})'", "<(ab)>"),
        ("stream", "return f'({given})'", "<(a)(b)>"),
        ("advanced_stream", "async for e in given: yield f'({e.payload.text or 0})'", "<(a)(b)(0)>"),
    ],
)
async def test_it_runs_after_the_nodes_own_script(chat_with, mode, body, expected):
    assert (await chat_with(bot_with_agent(llm(mode), post=processor(mode, body))).send("say: a|b")).deltas == [
        expected
    ]


async def test_it_covers_what_the_model_words_for_a_form(chat_with, model_server):
    node = form({"guests": {"type": "integer", "ask": None, "max": "4"}})
    model_server.queue(text_reply("How ", "many?"), text_reply("Too ", "many."))
    chat = chat_with(bot_with_agent(node))
    assert (await chat.send("/go")).deltas == ["<How many?>"]
    assert (await chat.send("9")).deltas == ["<Too many.>"]


async def test_it_covers_stream_utter_and_the_action_learns_what_was_sent(chat_with):
    script = action(f"api.set_slot('sent', await api.stream_utter({ASK}))")
    reply = await chat_with(bot_with_agent(run("a.py"), a=script)).send("/go")
    assert (reply.deltas, reply.slots) == (["<ab>"], {"sent": "<ab>"})


async def test_it_covers_each_text_of_structured_data_and_no_part_goes_out_before(chat_with, model_server):
    model_server.queue(text_reply('{"title": "a', 0.05, '", "tags": ["b"], ', 0.05, '"size": 1}'))
    chat = chat_with(bot_with_agent(run("a.py"), a=action(STRUCTURED)))
    reply = await chat.send("/go")
    assert (reply.only("BotMessageEvent").data, chat.partials) == ({"title": "<a>", "tags": ["<b>"], "size": 1}, [])


async def test_it_can_ask_the_model_without_being_asked_about_that_reply(chat_with):
    bot = bot_with_agent(llm(), f"return given + await api.a_call_llm({ASK})")
    assert (await chat_with(bot).send("say: x")).texts == ["xab"]


@pytest.mark.parametrize("body", ["raise ValueError(given)", "return 5", "while True: pass", "os._exit(0)"])
@pytest.mark.usefixtures("_one_second_a_script")
async def test_when_it_fails_nothing_is_sent_or_remembered(chat_with, model_server, body):
    chat = chat_with(bot_with_agent(llm(), f"if given == 'raw':\n    {body}"))
    model_server.queue(text_reply("r", "aw"))
    reply = await chat.send("hi")
    assert (reply.deltas, reply.texts, reply.failure.script) == (["SORRY"], ["SORRY"], "agent.py")
    await chat.send("again")
    assert model_server.requests[-1]["messages"][-2]["content"] == "SORRY"


@pytest.mark.parametrize("body", [f"await api.stream_utter({ASK})", STRUCTURED])
async def test_an_action_cannot_get_past_a_failing_agent(chat_with, model_server, body):
    model_server.queue(text_reply('{"title": "a", "tags": [], "size": 1}'))
    chat = chat_with(bot_with_agent(run("a.py"), "return 1 / 0", a=action(body)))
    reply = await chat.send("/go")
    assert (reply.texts, chat.partials, reply.failure.script) == (["SORRY"], [], "agent.py")


def test_a_bot_whose_agent_has_the_wrong_shape_does_not_run():
    scripts = {"agent.py": processor("default", "return given")}
    with pytest.raises(FaultyBot, match=r"class agent\(PostProcessingAgent\)"):
        with_error_flow({}, scripts, post_processing_agent={"script": "agent.py"})
