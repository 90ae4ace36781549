import json
import threading

import pytest

from tests.support.bots import flow, form, form_validator, processor, text, with_error_flow
from tests.support.model_server import Reply, call_reply, text_reply

FIELDS = {
    "nights": "integer",
    "guests": {"type": "integer", "validator": {"script": "guests.py"}},
    "seat": {"type": "choice", "choices": ["inside", "terrace"]},
    "note": {"required": False},
}
SCRIPTS = {
    "guests.py": "if value > 8:\n    raise ValueError('At most 8.')",
    "whole.py": form_validator("if slots['nights'] > 9:\n    raise ValueError('Too long.')\nreturn slots"),
    "shout.py": processor("stream", "return given.upper()"),
    "crash.py": processor("stream", "1 / 0"),
}


@pytest.fixture
def booking(chat_with):
    def start(fields=FIELDS, **settings):
        node = form(fields, validator={"script": "whole.py"}, **settings)
        return chat_with(with_error_flow({"go": flow(node, text("DONE"), examples=["book a table"])}, SCRIPTS))

    return start


async def test_bare_values_and_buttons_cost_no_call(booking, model_server):
    chat = booking()
    assert (await chat.send("/go", "4 or 5")).slots["nights"] is None
    reply = await chat.send("2", "three")
    assert (await chat.send(reply.buttons["terrace"])).texts == ["DONE"]
    assert model_server.requests == []


async def test_several_values_cost_one_call_of_a_flat_function(booking, model_server):
    reply = await booking().send("/go", 'call: {"nights": 2, "guests": "3", "seat": null, "note": "", "admin": 1}')
    assert (reply.texts, reply.slots) == (["seat?"], {"nights": 2, "guests": 3, "seat": None, "note": None})
    (request,) = model_server.requests
    parameters = request["tools"][0]["function"]["parameters"]
    assert [name for name in parameters["properties"] if not name.startswith("_")] == list(FIELDS)
    assert "required" not in parameters
    assert [message["role"] for message in request["messages"]] == ["system", "user"]
    assert 'The assistant said: "nights?"' in request["messages"][1]["content"]


@pytest.mark.parametrize("message", ['call: {"nights": 1, "guests": 30}', '/go{"nights": 1, "guests": 30}'])
async def test_a_rejection_is_the_tool_result_and_the_model_words_the_reply(booking, model_server, message):
    reply = await booking().send("/go", message)
    call, result = model_server.requests[-1]["messages"][-2:]
    assert result["tool_call_id"] == call["tool_calls"][0]["id"]
    assert result["content"].splitlines()[1:] == [" - guests: At most 8."]
    assert (reply.texts, reply.slots["nights"]) == ([f"About that: {result['content']}"], 1)


async def test_one_correction_completes_a_rejected_form(booking):
    chat = booking()
    reply = await chat.send("/go", 'call: {"nights": 20, "guests": 2, "seat": "inside", "note": "x"}')
    assert " - __form__: Too long." in reply.texts[0]
    reply = await chat.send('call: {"nights": 5, "_remove": ["note", "guests"]}')
    assert reply.only("FormValidationSuccessEvent").validated_slots == {"nights": 5, "guests": 2, "seat": "inside"}


async def test_text_beside_a_call_is_not_sent_before_the_values_are_checked(booking, model_server):
    model_server.queue(
        Reply(text_reply("Booked!", finish=None).items + call_reply("fill_details", '{"nights": 2}').items)
    )
    assert (await booking().send("/go", "two nights")).texts == ["guests?"]


async def test_a_question_is_answered_and_the_field_asked_again(booking, model_server):
    chat = booking(post_processing={"script": "shout.py", "mode": "stream"})
    assert (await chat.send("/go", "say: we| need it")).texts == ["WE NEED IT", "nights?"]
    model_server.queue(call_reply("fill_details", '{"nights": 2, "_wish": "question"}'), text_reply("it is"))
    assert (await chat.send("2 nights. Is breakfast included?")).texts == ["IT IS", "guests?"]


async def test_what_a_model_adds_to_a_plain_answer_is_ignored(chat_with, model_server):
    flows = {"go": flow(form(FIELDS)), "hours": flow(text("9 to 5"), examples=["opening hours"])}
    chat = chat_with(with_error_flow(flows, SCRIPTS))
    await chat.send('/go{"note": "a cot"}')
    for wish in ("question", "cancel", "change"):
        extras = {"_wish": wish, "_intent": "hours", "_remove": ["note"]}
        model_server.queue(call_reply("fill_details", json.dumps({"nights": 2, **extras})))
        reply = await chat.send("we stay for 2 nights")
        assert (reply.texts, reply.slots["note"]) == (["guests?"], "a cot")


async def test_a_field_without_ask_is_worded_by_the_model(booking, model_server):
    model_server.queue(text_reply("How long will you stay?"))
    assert (await booking({"nights": {"type": "integer", "ask": None}}).send("/go")).texts == [
        "How long will you stay?"
    ]


async def test_a_model_that_words_nothing_falls_back_on_the_written_messages(booking, model_server):
    model_server.queue(call_reply("fill_details", '{"guests": 3}'))
    reply = await booking().send('/go{"guests": 30}')
    assert (reply.texts, reply.slots["guests"]) == (["At most 8.", "guests?"], None)


async def test_the_model_can_cancel(booking, model_server):
    model_server.queue(call_reply("fill_details", '{"_wish": "cancel"}'))
    reply = await booking().send("/go", "2", "oh dear, let us cancel the whole thing")
    assert (reply.texts, reply.slots["nights"]) == (["All right, I have cancelled that."], None)


@pytest.mark.parametrize("failure", [Reply(["no"], 400), call_reply("fill_details", '{"guests": ')])
async def test_a_failing_model_loses_no_answer(booking, model_server, failure):
    model_server.queue(failure)
    chat = booking()
    reply = await chat.send("/go", "2", "we are a few")
    assert (reply.texts, reply.failure.cause) == (["SORRY", "guests?"], "model")
    assert (await chat.send("3", "inside")).slots["nights"] == 2


async def test_a_crashing_post_processor_of_a_form_leaks_nothing(booking):
    reply = await booking(post_processing={"script": "crash.py", "mode": "stream"}).send('/go{"guests": 30}')
    assert reply.deltas == ["SORRY", "guests?"]


async def test_rules_never_call_the_model(booking, model_server):
    reply = await booking(understanding="rules").send("/go", "just 2 nights", "we are 30")
    assert (reply.texts, model_server.requests) == (["At most 8.", "guests?"], [])


async def test_the_opening_message_is_routed_and_read_in_one_call(booking, model_server):
    reply = await booking().send('call: {"nights": 2}')
    assert (reply.texts, reply.slots["nights"], len(model_server.requests)) == (["guests?"], 2, 1)


@pytest.mark.parametrize(("before", "last"), [([], "Sorry, I did not understand that."), (["/go"], "nights?")])
async def test_a_model_that_rambles_in_place_of_deciding_is_not_waited_for(booking, model_server, before, last):
    model_server.queue(text_reply("on and on " * 500, end := threading.Event(), finish=None))
    reply = await booking().send(*before, "well")
    end.set()
    assert reply.texts[-1] == last


async def test_a_finished_form_goes_on_although_its_aside_fails(booking):
    chat = booking({"nights": "integer"}, post_processing={"script": "crash.py", "mode": "stream"})
    reply = await chat.send("/go", 'call: {"nights": 2, "_wish": "question", "_": "?"}')
    assert (reply.texts, reply.failure.cause) == (["DONE"], "script")


async def test_while_the_model_is_down_rules_take_over(booking, model_server):
    model_server.queue(*[Reply(["down"], 400)] * 3)
    chat = booking({"name": "text", "city": "text", "nights": "integer"})
    replies = [(await chat.send(message)).texts for message in ("/go", "Ada", "Ada", "Ulm")]
    assert replies[1:] == [["SORRY", "name?"], ["city?"], ["nights?"]]
