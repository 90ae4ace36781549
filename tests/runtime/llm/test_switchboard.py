"""Which connection a node reaches, with which settings, and when its fallback answers."""

import pytest

from runtime.bot.checks import runnable_bot
from runtime.bot.problems import FaultyBot
from runtime.engine.ports import StepFailed
from runtime.llm.switchboard import Switchboard
from tests.support.bots import action, bot_files, flow, form, llm, llm_bot, make_bot, processor, run
from tests.support.chat import Chat
from tests.support.model_server import Reply, call_reply, chunk, text_reply
from tests.support.models import BOOK, ask


@pytest.fixture
def board(connect):
    """Each connection's model and key are named after it."""

    def made(**connections):
        return Switchboard({n: connect(name=n, model=n, api_key=f"key-{n}", **rest) for n, rest in connections.items()})

    return made


@pytest.fixture
def chat_on(toolbox):
    return lambda model, bot: Chat(bot, toolbox.services("test", model))


async def test_a_node_chooses_its_connection_model_temperature_length_and_history(board, chat_on, model_server):
    settings = {"connection": "b", "model": "large", "temperature": 0.5, "max_tokens": 40, "history": 1}
    reply = await chat_on(board(a={}, b={}), llm_bot(llm=settings)).send("say: one", "say: two", "three")
    sent, call = model_server.requests[-1], reply.only("ModelCallEvent")
    assert (sent["model"], sent["temperature"], sent["max_tokens"]) == ("large", 0.5, 40)
    assert [message["content"] for message in sent["messages"][1:]] == ["say: two", "two", "three"]
    assert model_server.headers[-1]["Authorization"] == "Bearer key-b"
    assert (call.connection, call.model, call.fell_back) == ("b", "large", None)


async def test_a_history_of_zero_sends_the_latest_message_alone(chat_with, model_server):
    await chat_with(llm_bot(llm={"history": 0})).send("one", "two")
    assert [message["content"] for message in model_server.requests[-1]["messages"][1:]] == ["two"]


async def test_a_scripts_call_has_the_settings_of_its_node(board, chat_on, model_server):
    node = run("a.py") | {"llm": {"connection": "b", "temperature": 1}}
    script = action("await api.a_call_llm(messages=[{'role': 'user', 'content': 'hi'}])")
    await chat_on(board(a={}, b={}), make_bot({"go": flow(node, llm())}, {"a.py": script})).send("/go")
    assert [(body["model"], body.get("temperature")) for body in model_server.requests] == [("b", 1), ("a", None)]


async def test_a_forms_length_and_temperature_are_for_its_wording_and_not_its_extraction(board, chat_on, model_server):
    node = form({"guests": {"type": "integer", "max": 8}}, llm={"connection": "b", "max_tokens": 9, "temperature": 2})
    await chat_on(board(a={}, b={}), make_bot({"book": flow(node)})).send("/book", 'call: {"guests": 20}')
    sent = [(body["model"], body.get("max_tokens"), body.get("temperature")) for body in model_server.requests]
    assert sent == [("b", None, None), ("b", 9, 2)]


async def test_a_call_that_the_nodes_length_has_cut_is_asked_for_again(connect, model_server):
    model_server.queue(Reply([call_reply("book", '{"gue').items[0], chunk({}, "length")]), call_reply("book", "{}"))
    assert (await ask(connect(), tools=[BOOK], max_tokens=3)).calls == [("book", "{}")]


async def test_a_missing_connection_fails_and_nothing_is_sent_elsewhere(board, chat_on, model_server):
    reply = await chat_on(board(a={}), llm_bot(llm={"connection": "on-premises"})).send("hello")
    assert (reply.texts, model_server.requests) == (["SORRY"], [])
    assert "'on-premises', which this server does not have" in reply.failure.message


async def test_a_lone_model_as_in_the_terminal_serves_every_node(chat_with, model_server):
    await chat_with(llm_bot(llm={"connection": "elsewhere", "model": "large"})).send("hello")
    assert model_server.requests[0]["model"] == "scripted"


@pytest.mark.parametrize("settings", [{"temperature": 2.5}, {"max_tokens": 0}, {"history": -1}])
def test_a_setting_out_of_range_is_a_fault(settings):
    with pytest.raises(FaultyBot, match=rf"{next(iter(settings))}.*must be between"):
        runnable_bot("test", bot_files({"chat": flow(llm(llm=settings))}))


FIRST_FAILS = {
    "error status": (Reply(["busy"], 429, {"Retry-After": "100"}), "429: busy"),
    "only reasoning": (text_reply("<think>hm", finish=None), "broke off"),
    "empty reply": (text_reply(), "was empty"),
    "silence": (text_reply(*[b": keep-alive\n\n", 0.02] * 3000, "late"), "silent for 3 seconds"),
    "deadline": (text_reply(*[chunk({"reasoning": "hm"}), 0.02] * 3000, "late"), "more than 3 seconds"),
}


@pytest.mark.parametrize("case", FIRST_FAILS)
async def test_the_fallback_answers_with_its_own_model_and_key(board, chat_on, model_server, monkeypatch, case):
    monkeypatch.setattr("runtime.llm.chat_model.SILENT_SHARE", 0.05 if case == "silence" else 1)
    failing, cause = FIRST_FAILS[case]
    model_server.queue(failing, text_reply("Here."))
    models = board(a={"fallback": "b", "deadline": 3 if case == "deadline" else 60}, b={})
    reply = await chat_on(models, llm_bot(llm={"model": "large"})).send("hello")
    call = reply.only("ModelCallEvent")
    assert (reply.deltas, call.connection, call.model, cause in call.fell_back) == (["Here."], "b", "b", True)
    assert [headers["Authorization"] for headers in model_server.headers] == ["Bearer key-a", "Bearer key-b"]


@pytest.mark.parametrize("reply", [text_reply("half", 0.05, finish=None), text_reply(finish="content_filter")])
async def test_there_is_no_fallback_after_text_or_round_a_content_filter(board, model_server, reply):
    model_server.queue(reply)
    with pytest.raises(StepFailed):
        await ask(board(a={"fallback": "b"}, b={}))
    assert len(model_server.requests) == 1


async def test_a_prompt_that_a_content_filter_refuses_goes_to_no_fallback(board, model_server):
    model_server.refuses = lambda path, body: {"message": "The prompt was filtered.", "code": "content_filter"}
    with pytest.raises(StepFailed, match="content filter"):
        await ask(board(a={"fallback": "b"}, b={}))
    assert len(model_server.requests) == 1


async def test_without_streaming_nothing_has_been_passed_on_so_the_fallback_answers(board, chat_on, model_server):
    model_server.queue(text_reply("half", 0.05, finish=None), text_reply("Whole."))
    reply = await chat_on(board(a={"fallback": "b"}, b={}), llm_bot(llm={"streaming": False})).send("hello")
    assert reply.deltas == ["Whole."]


async def test_no_connection_is_tried_twice_and_the_failure_names_each(board, model_server):
    model_server.queue(Reply(["first"], 401), Reply(["second"], 401))
    with pytest.raises(StepFailed, match=r"a: .*first\nb: .*second$"):
        await ask(board(a={"fallback": "b"}, b={"fallback": "a"}))
    assert len(model_server.requests) == 2


async def test_a_reply_that_waits_for_the_agent_can_still_fall_back(board, chat_on, model_server):
    agent = processor("default", "return None").replace("processor(Processor)", "agent(PostProcessingAgent)")
    flows, checked = {"chat": flow(llm(), examples=None)}, {"post_processing_agent": {"script": "a.py"}}
    bot = make_bot(flows, {"a.py": agent}, fallback_flow="chat", **checked)
    model_server.queue(text_reply("Half", 0.05, finish=None))
    reply = await chat_on(board(a={"fallback": "b"}, b={}), bot).send("say: Whole")
    assert reply.texts == ["Whole"]
