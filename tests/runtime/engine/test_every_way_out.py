"""Each way by which a model's words reach a user passes the post-processor, the agent and redaction, in that order."""

import pytest

from tests.support.bots import action, flow, form, llm, processor, run, text, with_error_flow
from tests.support.model_server import call_reply, text_reply

PROCESSED = {"post_processing": {"script": "post.py"}}
STREAM = """
from pydantic import BaseModel
class Card(BaseModel):
    title: str
stream = await api.a_stream_call_response_model(Card, [])
"""
ACTIONS = {
    "stream_utter.py": action("await api.stream_utter([])"),
    "utter.py": action("await api.utter((await api.a_call_llm([])).strip())"),
    "structured.py": action(f"{STREAM}await api.stream_response_model(stream)"),
    "utter_field.py": action(f"{STREAM}await api.utter([card async for card in stream][-1].title)"),
}
RAW, RAW_OBJECT = text_reply("r", "aw"), text_reply('{"title": "r', 0.04, 'aw"}')
QUESTION = call_reply("fill_details", '{"_wish": "question"}')
RULES = [{"phrase": "agent(post(raw))", "with": "IN ORDER"}, {"pattern": r"!\S+@\S+\.\w+#"}]


def asking(**field):
    return form({"guests": {"type": "integer", "max": "4", **field}}, **PROCESSED)


# The node, the user's messages, and the model's replies.
WAYS = {
    "response": (llm(**PROCESSED), ["/go"], [RAW]),
    "fallback that also routes": (llm(**PROCESSED), ["something else"], [RAW]),
    "form's question": (asking(ask=None), ["/go"], [RAW]),
    "form's refusal": (asking(), ["/go", "9"], [RAW]),
    "form's answer to a question": (asking(), ["/go", "Is there parking?"], [QUESTION, RAW]),
    "form's asking script": (asking(ask_script="stream_utter.py"), ["/go"], [RAW]),
    "stream_utter": (run("stream_utter.py") | PROCESSED, ["/go"], [RAW]),
    "utter": (run("utter.py") | PROCESSED, ["/go"], [RAW]),
    "structured stream": (run("structured.py") | PROCESSED, ["/go"], [RAW_OBJECT]),
    "utter of a structured field": (run("utter_field.py") | PROCESSED, ["/go"], [RAW_OBJECT]),
}
STAGES = {
    "post.py": processor("default", "return 1 / 0 if api.get_slot('failing') == 'post' else f'post({given})'"),
    "agent.py": processor(
        "default",
        """
        if api.get_slot('failing') == 'redact':
            return '!' + '@.' * 40_000 + given + ' #'  # which the pattern cannot search in time
        return 1 / 0 if api.get_slot('failing') == 'agent' else f'agent({given})'
        """,
    ).replace("processor(Processor)", "agent(PostProcessingAgent)"),
}


@pytest.mark.parametrize("failing", ["none", "post", "agent", "redact"])
@pytest.mark.parametrize("way", WAYS)
async def test_a_way_out_passes_every_stage_and_fails_closed(chat_with, model_server, monkeypatch, way, failing):
    monkeypatch.setattr("runtime.sdk.redaction.patterns.SECONDS_AT_ONCE", 0.03)
    node, messages, replies = WAYS[way]
    flows = {"go": flow(node), "other": flow(text("other"), examples=["book a table"])}
    settings = {"fallback_flow": "go", "post_processing_agent": {"script": "agent.py"}, "redact": RULES}
    chat = chat_with(with_error_flow(flows, ACTIONS | STAGES, **settings))
    chat.conversation.state.slots["failing"] = failing
    model_server.queue(*replies)

    reply = await chat.send(*messages)

    sent = [message.data["title"] if message.data else message.text for message in reply.payloads("BotMessageEvent")]
    assert sent[0] == ("IN ORDER" if failing == "none" else "SORRY")
    assert ("raw" in "".join([*sent, *reply.deltas]), chat.partials) == (False, [])
    causes = [failure.script or failure.cause for failure in reply.payloads("FailureEvent")]
    assert causes[:1] == {"none": [], "redact": ["limit"]}.get(failing, [f"{failing}.py"])
    assert bool(model_server.requests[-1].get("tools")) == (way in ("fallback that also routes", "form's refusal"))


async def test_what_an_action_utters_before_it_asks_the_model_is_its_own(chat_with, model_server):
    script = action("await api.utter('wait')\nawait api.utter(await api.a_call_llm([]), ['more'])")
    model_server.queue(RAW)
    reply = await chat_with(with_error_flow({"go": flow(run("a.py") | PROCESSED)}, STAGES | {"a.py": script})).send(
        "/go"
    )
    assert (reply.texts, reply.buttons) == (["wait", "post(raw)"], {"more": "more"})


async def test_a_form_does_not_read_back_a_text_that_the_model_made_up(chat_with, model_server):
    chat = chat_with(with_error_flow({"go": flow(form({"name": "text", "guests": "integer"}, confirm=True))}))
    await chat.send('/go{"name": "Ada", "guests": 2}')
    model_server.queue(call_reply("fill_details", '{"name": "top secret"}'))
    reply = await chat.send("please put it under the other thing we talked about")
    assert reply.texts == ["name: please put it under the other thing we talked about\nIs that right?"]
