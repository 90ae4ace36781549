import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runtime.engine.ports import StepFailed
from runtime.llm.probe import probe
from runtime.llm.schema_calls import SchemaReply
from tests.support import refusals
from tests.support.bots import flow, form, make_bot
from tests.support.chat import Chat
from tests.support.model_server import text_reply
from tests.support.models import BOOK, CANCEL, ask, first_batch, request


def call(name, **arguments):
    return {"call": {"function": name, "arguments": arguments}}


async def test_a_form_is_filled_and_a_rejection_worded_without_any_tool(toolbox, connect, model_server):
    fields = {"guests": {"type": "integer", "max": 8, "description": "The size of the party"}, "day": "date"}
    chat = Chat(make_bot({"book": flow(form(fields))}), toolbox.services("test", connect(functions="schema")))
    model_server.queue(text_reply('{"gue', 'sts": 20}'), text_reply("Too many."), text_reply('{"guests": 4}'))
    assert (await chat.send("/book", "we are 20 in all")).texts == ["Too many."]
    assert (await chat.send("make it 4 then")).slots["guests"] == 4

    reading, wording, _ = model_server.requests
    schema = reading["response_format"]["json_schema"]["schema"]
    assert (schema["properties"]["guests"]["type"], "required" in schema) == ("integer", False)
    assert '"guests" (integer): The size of the party' in reading["messages"][0]["content"]
    assert "response_format" not in wording
    assert " - guests: " in wording["messages"][-1]["content"]
    assert '"tool' not in json.dumps(model_server.requests)


@pytest.mark.parametrize(("choice", "names"), [("required", ["book", "cancel"]), ("auto", ["reply", "book", "cancel"])])
async def test_one_of_several_functions_is_called(connect, model_server, choice, names):
    model_server.queue(text_reply(json.dumps(call("book", guests=4))))
    answer = await ask(connect(functions="schema"), tools=[BOOK, CANCEL], choice=choice)
    assert (answer.text, answer.calls) == ("", [("book", '{"guests": 4}')])
    (sent,) = model_server.requests
    ways = sent["response_format"]["json_schema"]["schema"]["properties"]["call"]["anyOf"]
    assert [way["properties"]["function"]["enum"] for way in ways] == [[name] for name in names]
    assert "Cancels a booking." in sent["messages"][0]["content"]


@pytest.mark.parametrize("beginning", ['{"call": {"function": "reply", "arguments": {"text": "Good', "Good"])
async def test_a_reply_in_place_of_a_call_streams(connect, model_server, beginning):
    model_server.queue(text_reply(beginning, 30.0))
    assert await first_batch(connect(functions="schema"), tools=[BOOK]) == ["Good"]


@given(st.text('a"\\\n}ä😀u', max_size=12), st.booleans(), st.booleans(), st.lists(st.integers(0, 200), max_size=30))
def test_a_replys_text_is_the_same_however_its_json_is_written_and_cut(text, escaped, is_sorted, cuts):
    written = json.dumps(call("reply", text=text), ensure_ascii=escaped, sort_keys=is_sorted, indent=escaped or None)
    reader = SchemaReply(request(tools=[BOOK]))
    chunks = reader.feed([written[start:end] for start, end in pairwise([0, *sorted(cuts), len(written)])])
    rest, calls = reader.finish()
    assert ("".join(chunks + rest), calls) == (text, [])


@pytest.mark.parametrize(
    ("written", "text", "calls"),
    [
        ('Sure:\n```json\n{"guests": 4}\n```', "", [("book", '{"guests": 4}')]),
        ('<think>{"guests": 9}</think>{"guests": 4}', "", [("book", '{"guests": 4}')]),
        ("How many are you?", "How many are you?", []),
    ],
)
async def test_a_server_may_refuse_or_ignore_response_format(connect, model_server, written, text, calls):
    model_server.refuses = refusals.deepseek
    model_server.queue(text_reply(*written))
    answer = await ask(connect(functions="schema"), tools=[BOOK], choice="required")
    assert (answer.text, answer.calls) == (text, calls)


@pytest.mark.parametrize("written", ['{"call": {"function": "bo', '{"answer": "Hi"}', '```json\n{"call": oops}'])
async def test_broken_json_is_not_shown_to_the_user(connect, model_server, written):
    model_server.queue(text_reply(written))
    with pytest.raises(StepFailed, match="not the JSON"):
        await ask(connect(functions="schema"), tools=[BOOK])


async def test_the_connection_test_finds_the_way_in_which_a_model_calls(connect, model_server):
    result = await probe(connection := connect().connection)
    assert (result.reply, result.functions, result.models) == ("Hello from the scripted model.", "tools", ["scripted"])
    for last, way in [('{"guests": 4}', "schema"), ("Noted again.", None)]:
        model_server.queue(text_reply("Hi"), text_reply("Four guests, noted."), text_reply(last))
        assert (await probe(connection)).functions == way
