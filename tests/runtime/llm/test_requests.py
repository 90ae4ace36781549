"""What servers are sent, and what the adapter learns from their refusals."""

import asyncio
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runtime.engine.model_calls import tool_exchange
from runtime.engine.ports import FunctionCall, StepFailed
from runtime.llm.connection import connection_from_environment
from runtime.llm.messages import NO_RESULT, well_formed
from runtime.llm.trimming import tokens_of, trimmed
from tests.support import refusals
from tests.support.bots import action, flow, form, make_bot, run
from tests.support.model_server import Reply, call_reply, chunk, text_reply
from tests.support.models import BOOK, ask, assistant, system, user

BOOKED = call_reply("book", '{"guests": 4}')
REASONING = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "sealed"}
CALL = {"type": "function_call", "id": "fc_1", "call_id": "call_1", "name": "book", "arguments": '{"guests": 4}'}
OWN_CALL = tool_exchange([FunctionCall("form00001", "book", '{"guests": 0}')], "Too few.")


def response(*parts, incomplete=None):
    """A stream of the Responses API: a text is a delta, and a dict an output item."""
    events = [
        {"type": "response.output_text.delta", "delta": part}
        if isinstance(part, str)
        else {"type": "response.output_item.done", "item": part}
        for part in parts
    ]
    ended = {"usage": {"input_tokens": 7, "output_tokens": 3}, "incomplete_details": incomplete}
    events.append({"type": "response.incomplete" if incomplete else "response.completed", "response": ended})
    return Reply([f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode() for event in events])


def only_responses(path, body):
    error = {"status": 404, "message": "This model is only supported in v1/responses and not in v1/chat/completions."}
    return None if path == "/responses" else error


@pytest.mark.parametrize("provider", ["openai", "azure", "other"])
async def test_a_model_that_refuses_tools_while_reasoning_is_sent_effort_none(connect, model_server, provider):
    model, model_server.refuses = connect(provider=provider), refusals.reasoning_model
    model_server.queue(BOOKED, BOOKED)
    for _ in range(2):
        assert (await ask(model, tools=[BOOK], choice="required")).calls == [("book", '{"guests": 4}')]
    await ask(model)
    assert [body.get("reasoning_effort") for body in model_server.requests] == [None, "none", "none", None]


async def test_a_model_that_refuses_effort_none_calls_tools_through_the_responses_api(connect, model_server):
    model, model_server.refuses = connect(), refusals.always_reasoning_model
    summary = b'data: {"type": "response.reasoning_summary_text.delta", "delta": "hidden"}\n\n'
    model_server.queue(Reply([summary, *response(REASONING, CALL).items]), response("Too", " many."))
    first = await ask(model, system("Read."), user("four"), tools=[BOOK], choice="required")
    assert (first.text, first.calls, first.completion.prompt_tokens) == ("", [("book", '{"guests": 4}')], 7)
    exchange = tool_exchange(first.completion.calls, "No.")
    assert (await ask(model, user("four"), *exchange, tools=[BOOK], choice="none")).chunks == ["Too", " many."]
    await ask(model)

    chat, responses = "/chat/completions", "/responses"
    assert model_server.paths == [chat, chat, responses, responses, chat]
    sent = model_server.requests[3]
    assert sent["input"][1:] == [
        REASONING,
        CALL,
        {"type": "function_call_output", "call_id": "call_1", "output": "No."},
    ]
    assert (sent["store"], sent["tool_choice"], sent["tools"][0]["strict"]) == (False, "none", False)


async def test_behind_a_proxy_without_the_responses_api_such_a_model_calls_by_schema(connect, model_server):
    missing = {"status": 404, "message": "Not Found"}
    model_server.refuses = lambda p, body: missing if p == "/responses" else refusals.always_reasoning_model(p, body)
    model_server.queue(text_reply('{"guests": 4}'))
    assert (await ask(connect(), tools=[BOOK], choice="required")).calls == [("book", '{"guests": 4}')]


async def test_a_model_without_chat_completions_gets_everything_through_the_responses_api(connect, model_server):
    model_server.refuses = only_responses
    model_server.queue(response("Yes", incomplete={"reason": "max_output_tokens"}))
    picture = [{"type": "text", "text": "This?"}, {"type": "image_url", "image_url": {"url": "data:,"}}]
    answer = await ask(connect(), user(picture), *OWN_CALL, schema={"type": "object"}, max_tokens=5)
    sent = model_server.requests[-1]
    assert (answer.text, sent["text"]["format"]["schema"]) == ("Yes", {"type": "object"})
    assert [part["type"] for part in sent["input"][0]["content"]] == ["input_text", "input_image"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply([{"type": "error", "message": "overloaded"}]), "reported: overloaded"),
        (Reply([{"type": "response.failed", "response": {"error": {"message": "crashed"}}}]), "reported: crashed"),
        (Reply(response("half").items[:1]), "broke off"),
        (response("a", incomplete={"reason": "content_filter"}), "content filter"),
        (response(CALL, incomplete={"reason": "max_output_tokens"}), "length limit"),
    ],
)
async def test_a_failure_in_the_responses_api_names_its_cause(connect, model_server, reply, cause):
    model_server.refuses = only_responses
    model_server.queue(reply)
    with pytest.raises(StepFailed, match=cause):
        await ask(connect())


async def test_what_is_learnt_is_for_one_model(connect, model_server):
    model, model_server.refuses = connect(), refusals.reasoning_model
    await ask(model, tools=[BOOK])
    assert (model.profile_of("scripted").calling, model.profile_of("older").calling) == (
        "tools_without_reasoning",
        "tools",
    )


async def test_what_is_learnt_is_forgotten_in_time_since_servers_change(connect, model_server, monkeypatch):
    monkeypatch.setattr("runtime.llm.chat_model.REMEMBERED_SECONDS", 0)
    model, model_server.refuses = connect(), refusals.vllm_without_parser
    await ask(model, tools=[BOOK])
    model_server.refuses = None
    await ask(model, tools=[BOOK])
    assert ["tools" in body for body in model_server.requests] == [True, False, True]


async def test_a_refusal_that_no_change_helps_is_reported_and_teaches_nothing(connect, model_server):
    model, model_server.refuses = connect(), lambda path, body: refusals.TOOLS_WITH_REASONING
    with pytest.raises(StepFailed, match="400: Function tools"):
        await ask(model, tools=[BOOK])
    assert (len(model_server.requests), model.profile_of("scripted").calling) == (3, "tools")


@pytest.mark.parametrize(
    ("provider", "expected"),
    [
        ("openai", {"max_completion_tokens": 50, "store": False}),
        ("azure", {"max_completion_tokens": 50, "store": False}),
        ("ollama", {"max_tokens": 50}),
        ("other", {"max_tokens": 50}),
    ],
)
async def test_the_name_of_max_tokens_goes_by_provider(connect, model_server, provider, expected):
    await ask(connect(provider=provider, api_key="key"), max_tokens=50)
    (sent,) = model_server.requests
    assert {key: sent[key] for key in sent.keys() - {"model", "messages", "stream", "stream_options"}} == expected
    assert model_server.headers[0].get("api-key") == ("key" if provider == "azure" else None)


@pytest.mark.parametrize(
    ("url", "provider"),
    [("", "openai"), ("https://mine.openai.azure.com/openai/v1/", "azure"), ("https://api.openai.com.test", "other")],
)
def test_the_environments_provider_goes_by_its_url(monkeypatch, url, provider):
    monkeypatch.setenv("TALKLOOM_MODEL", "any")
    monkeypatch.setenv("OPENAI_BASE_URL", url)
    assert connection_from_environment().provider == provider


async def test_max_completion_tokens_and_a_refused_temperature_are_learnt_behind_a_proxy(connect, model_server):
    model, model_server.refuses = connect(), refusals.reasoning_model
    for _ in range(2):
        await ask(model, max_tokens=50, temperature=0.3)
    sent = model_server.requests[-1]
    assert (len(model_server.refused), sent["max_completion_tokens"], "temperature" in sent) == (2, 50, False)


async def test_a_temperature_out_of_the_servers_range_is_reported(connect, model_server):
    model_server.refuses = lambda path, body: "temperature" in body and "temperature: range: 0..1"
    with pytest.raises(StepFailed, match="temperature: range"):
        await ask(connect(), temperature=1.5)


async def test_hidden_reasoning_that_uses_up_the_limit_gets_room(connect, model_server):
    usage = {"usage": {"completion_tokens": 20, "completion_tokens_details": {"reasoning_tokens": 20}}}
    model_server.queue(Reply([chunk({}, "length"), usage]), text_reply("Short."))
    model = connect(provider="openai")
    assert (await ask(model, max_tokens=20)).text == "Short."
    await ask(model, max_tokens=20)
    assert [body["max_completion_tokens"] for body in model_server.requests] == [20, 8212, 8212]


async def test_output_is_capped_by_us_where_the_server_ignores_max_tokens(chat_model, model_server):
    model_server.queue(text_reply(*["12345"] * 50, 30.0, finish=None))
    assert (await ask(chat_model, max_tokens=2)).chunks == ["12345", "12345", "12"]


async def test_only_what_the_author_set_is_sent_and_never_null(chat_model, model_server):
    await ask(chat_model)
    await ask(chat_model, temperature=0)
    plain, cold = model_server.requests
    assert (plain.keys(), cold) == ({"model", "messages", "stream", "stream_options"}, plain | {"temperature": 0})


async def test_tool_choice_is_required_never_named_and_prose_or_a_stray_call_does_no_harm(chat_with, model_server):
    chat = chat_with(make_bot({"book": flow(form({"guests": "integer", "day": "date"}))}))
    model_server.queue(text_reply("Four it is!"))
    assert (await chat.send("/book", "we will be 4 in all")).slots["guests"] == 4
    model_server.queue(call_reply("made_up", '{"day": "2031-01-01"}'))
    assert (await chat.send("whenever suits")).requested == "day"
    assert [(len(body["tools"]), body["tool_choice"]) for body in model_server.requests] == [(1, "required")] * 2


async def test_ollama_ignores_tool_choice_none_so_it_is_shown_no_tools(connect, model_server):
    await ask(connect(provider="ollama"), user("none"), *OWN_CALL, tools=[BOOK], choice="none")
    (sent,) = model_server.requests
    assert ("tools" in sent, [message["role"] for message in sent["messages"]]) == (False, ["user"])


async def test_vllm_without_a_tool_call_parser_calls_by_schema(connect, model_server):
    model, model_server.refuses = connect(provider="vllm"), refusals.vllm_without_parser
    model_server.queue(text_reply('{"call": {"function": "book", "arguments": {"guests": 4}}}'))
    assert (await ask(model, tools=[BOOK])).calls == [("book", '{"guests": 4}')]


async def test_tool_names_keep_to_the_allowed_characters_and_length(chat_with, model_server):
    chat = chat_with(make_bot({"book": flow(form({"guests": "integer"}, id="größe_" + "x" * 70))}))
    assert (await chat.send("/book", 'call: {"guests": 4}')).slots["guests"] == 4
    assert (len(model_server.requests), model_server.refused) == (1, [])


async def test_no_schema_is_strict_since_fields_are_optional(chat_model, model_server):
    await ask(chat_model, tools=[BOOK])
    await ask(chat_model, schema={"type": "object", "oneOf": []})
    assert "strict" not in json.dumps(model_server.requests)


async def test_arguments_are_validated_by_us_as_anthropic_ignores_schemas(chat_with):
    chat = chat_with(make_bot({"book": flow(form({"guests": "integer"}))}))
    reply = await chat.send("/book", 'call: {"guests": ["lots"], "admin": true}')
    assert (reply.requested, reply.slots.get("guests"), reply.slots.get("admin")) == ("guests", None, None)


async def test_a_scripts_system_messages_become_one_and_come_first(chat_with, model_server):
    messages = [user("hi"), system("Be brief."), {"role": "developer", "content": [{"type": "text", "text": "Kind."}]}]
    bot = make_bot({"go": flow(run("a.py"))}, {"a.py": action(f"await api.a_call_llm(messages={messages!r})")})
    await chat_with(bot).send("/go")
    assert model_server.requests[0]["messages"] == [system("Be brief.\n\nKind."), user("hi")]


async def test_an_unanswered_tool_call_gets_a_stand_in_result_and_a_late_one_moves_up(chat_model, model_server):
    made, _, second = tool_exchange([FunctionCall("a", "book", "{}"), FunctionCall("b", "book", "{}")], "Done.")
    await ask(chat_model, user("hi"), made, user("well?"), second, {"role": "tool", "content": "stray"})
    contents = [message["content"] for message in model_server.requests[0]["messages"]]
    assert (contents[:5], contents[5].endswith("stray")) == (["hi", "", NO_RESULT, "Done.", "well?"], True)


TEXTS = st.text("aä語 ", max_size=60)
GROUPS = st.one_of(
    *(TEXTS.map(lambda text, role=role: [role(text)]) for role in (user, assistant, system)),
    st.builds(
        lambda ids, result, kept: tool_exchange([FunctionCall(i, "f") for i in ids], result)[kept],
        st.lists(st.sampled_from("abc"), min_size=1, unique=True),
        TEXTS,
        st.slices(4),
    ),
)


@given(st.lists(GROUPS, max_size=10), st.integers(0, 300))
def test_trimming_drops_whole_groups_and_keeps_the_system_and_the_latest_message(groups, tokens):
    formed = well_formed([system("Rules."), *(message for group in groups for message in group), user("latest")])
    kept = trimmed(formed, tokens)
    assert (
        refusals.anywhere("/chat/completions", {"messages": json.loads(json.dumps(kept).replace("opaque", "x"))})
        is None
    )
    assert (kept[0], kept[1:]) == (formed[0], formed[-len(kept) + 1 :])
    assert tokens_of(kept) <= tokens or len(kept) == 2
    assert kept == formed if tokens_of(formed) <= tokens else kept[1]["role"] == "user"


def long_chat(turns=40):
    earlier = [say(f"{number} " + "word " * 100) for number in range(turns) for say in (user, assistant)]
    return [system("Rules."), *earlier, user("latest"), *OWN_CALL]


async def test_ollama_would_truncate_silently_so_we_trim_or_refuse(connect, model_server):
    model, model_server.refuses = connect(provider="ollama"), refusals.llama_cpp(4096)
    answer = await ask(model, *long_chat())
    (sent,) = model_server.requests
    assert 10 < len(sent["messages"]) == len(answer.route.messages) < 30
    assert (sent["messages"][0], sent["messages"][-3]) == (system("Rules."), user("latest"))
    with pytest.raises(StepFailed, match="context size of 4,096 tokens"):
        await ask(model, user("word " * 4000))


async def test_the_context_size_is_learnt_from_a_refusal(connect, model_server):
    model, model_server.refuses = connect(), refusals.llama_cpp(2000)
    for _ in range(2):
        await ask(model, *long_chat())
    assert (len(model_server.refused), model.profile_of("scripted").context_size) == (1, 2000)


async def test_a_history_with_more_tokens_than_estimated_is_trimmed_further(connect, model_server):
    model_server.refuses = refusals.llama_cpp(2000, characters_per_token=1)
    model = connect(context_size=2000)
    assert (await ask(model, *long_chat())).text
    assert model.profile_of("scripted").context_size == 2000
    with pytest.raises(StepFailed, match="exceeds the available context"):
        await ask(model, user("1" * 2500))


def reply_with(*deltas, **on_call):
    call = {"id": "call_1", "function": {"name": "book", "arguments": "{}"}, **on_call}
    return Reply([*map(chunk, deltas), chunk({"tool_calls": [call]}, "stop")])


def detail(**parts):
    return {"type": "reasoning.text", "index": 0, **parts}


SIGNED = {"google": {"thought_signature": "OPAQUE"}}
OPAQUE = {
    "Gemini's thought_signature": (refusals.gemini, reply_with(extra_content=SIGNED), {}),
    "DeepSeek's reasoning_content": (
        refusals.deepseek,
        reply_with({"reasoning_content": "OPA"}, {"reasoning_content": "QUE"}),
        {"reasoning_content": "OPAQUE"},
    ),
    "OpenRouter's reasoning_details": (
        None,
        reply_with(
            *({"reasoning_details": [d]} for d in (detail(text="OPA"), detail(text="QUE"), detail(signature="s")))
        ),
        {"reasoning_details": [detail(text="OPAQUE", signature="s")]},
    ),
}


@pytest.mark.parametrize("case", OPAQUE)
async def test_opaque_fields_go_back_to_their_server_and_to_no_other(connect, model_server, case):
    model, (model_server.refuses, reply, fields) = connect(), OPAQUE[case]
    model_server.queue(reply)
    exchange = tool_exchange((await ask(model, tools=[BOOK], choice="required")).completion.calls, "No.")
    await ask(model, user("hi"), *exchange, tools=[BOOK])
    made = model_server.requests[-1]["messages"][1]
    assert "OPAQUE" in json.dumps(made)
    assert {key: made[key] for key in made.keys() - {"role", "content", "tool_calls"}} == fields
    model_server.reset()
    await ask(connect(name="fallback"), user("hi"), *exchange, tools=[BOOK], choice="none")
    assert "OPA" not in json.dumps(model_server.requests)


@pytest.mark.parametrize("server", [refusals.gemini, refusals.deepseek])
async def test_a_server_that_wants_opaque_fields_hears_of_others_calls_in_plain_words(connect, model_server, server):
    model_server.refuses = server
    await ask(connect(), user("none"), *OWN_CALL, tools=[BOOK], choice="none")
    note = 'Note from the system: book was called with {"guests": 0}. The result:\nToo few.'
    assert model_server.requests[-1]["messages"] == [user(f"none\n\n{note}")]


@pytest.mark.parametrize("variable", ["http_proxy", "all_proxy"])
async def test_a_server_on_this_machine_is_not_reached_through_a_proxy(connect, model_server, monkeypatch, variable):
    monkeypatch.delenv("no_proxy", raising=False)
    monkeypatch.delenv("NO_PROXY", raising=False)
    proxied = []

    async def proxy(reader, writer):
        proxied.append(await reader.readline())
        writer.close()

    async with await asyncio.start_server(proxy, "127.0.0.1", 0) as server:
        monkeypatch.setenv(variable, f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        await ask(connect())
    assert (proxied, len(model_server.requests)) == ([], 1)


async def test_a_proxy_setting_that_cannot_be_used_is_a_failure_that_names_it(connect, monkeypatch):
    monkeypatch.setenv("all_proxy", "socks://127.0.0.1")
    with pytest.raises(StepFailed, match=r"proxy.*socks://"):
        await ask(connect())
