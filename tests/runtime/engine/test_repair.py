"""People who do not simply answer the question."""

import pytest

from tests.support.bots import action, flow, form, form_validator, llm, make_bot, run, text, with_error_flow
from tests.support.model_server import call_reply

FIELDS = {"nights": "integer", "guests": {"type": "integer", "why": "To find a room that fits."}, "day": "date"}
FLOWS = {
    "hours": flow(text("9 to 5"), examples=["what are your opening hours"]),
    "parking": flow(form({"cars": "integer"}, id="cars"), text("PARKED"), examples=["reserve a parking space"]),
    "staff": flow(text("Anything else?", buttons=[{"title": "Talk to staff"}])),
}


@pytest.fixture
def booking(chat_with):
    def start(*after, fields=FIELDS, model=False, scripts=None, **settings):
        flows = {"go": flow(form(fields, **settings), *after, text("DONE"), examples=["book a room"]), **FLOWS}
        return chat_with(with_error_flow(flows, scripts), model=model)

    return start


def filled(reply):
    return {name: str(value) for name, value in reply.slots.items() if value is not None}


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (["/go", "2 nights and 3 guests"], {"nights": "2", "guests": "3"}),
        (["/go", "2 nights 3 guests"], {"nights": "2", "guests": "3"}),
        (["/go", "2 nights from 6 June 2031"], {"nights": "2", "day": "2031-06-06"}),
        (["/go", "6 June 2031"], {"day": "2031-06-06"}),
        (["/go", "are you full on 6 June 2031?"], {}),
        (["/go", "3 guests"], {"guests": "3"}),
        (["/go", "2", "actually 5 nights"], {"nights": "5"}),
        (["/go", "2", "no, nights: 5"], {"nights": "5"}),
        (["/go", "2", "not 5 nights"], {"nights": "2"}),
        (["/go", "2", "change nights", "5"], {"nights": "5"}),
        (["I want to book a room for 3 guests on 6 June 2031"], {"guests": "3", "day": "2031-06-06"}),
        (["Guten Morgen, book a room on the 7th floor"], {}),
        (["I am calling today to book a room"], {}),
        (["can I book a room for 3 or 4 guests"], {}),
    ],
)
async def test_without_a_model_values_go_to_the_fields_that_they_name(booking, messages, expected):
    assert filled(await booking().send(*messages)) == expected


@pytest.mark.parametrize(
    ("message", "stored"),
    [
        ("My name is Ada Byron.", "Ada Byron"),
        ("the room is cold", "the room is cold"),
        ("name to follow", "name to follow"),
    ],
)
async def test_a_text_answer_loses_its_lead_in_and_nothing_else(booking, message, stored):
    assert filled(await booking(fields={"name": "text", "room": "text"}).send("/go", message)) == {"name": stored}


@pytest.mark.parametrize("model", [False, True])
async def test_why_and_cancel_cost_no_call(booking, model_server, model):
    chat = booking(model=model)
    assert (await chat.send("/go", "why?")).texts[0].startswith("I need it to take care")
    assert (await chat.send("2", "Why do you need to know that?")).texts == ["To find a room that fits.", "guests?"]
    reply = await chat.send("never mind")
    assert (reply.texts, filled(reply), reply.requested) == (["All right, I have cancelled that."], {}, None)
    assert model_server.requests == []


async def test_a_digression_with_a_form_of_its_own_comes_back_to_the_same_question(booking):
    chat = booking()
    assert (await chat.send("/go", "2", "first let me reserve a parking space")).texts == ["cars?"]
    reply = await chat.send("1")
    assert (reply.texts, reply.requested, filled(reply)) == (
        ["PARKED", "guests?"],
        "guests",
        {"nights": "2", "cars": "1"},
    )


async def test_a_text_field_takes_neither_its_own_trigger_nor_another_flows_button(booking):
    chat = booking(fields={"name": "text"})
    for messages in (["/go", "book a room"], ["/staff", "Talk to staff"]):
        reply = await chat.send(*messages)
        assert (reply.texts[-1], filled(reply)) == ("name?", {})


@pytest.mark.parametrize(("intent", "aside"), [("hours", []), ("parking", ["1"])])
async def test_an_answer_and_a_digression_in_one_message_cost_one_call(booking, model_server, intent, aside):
    reply = await booking(model=True).send("/go", f'call: {{"nights": 2, "_intent": "{intent}"}}', *aside)
    assert (reply.texts[-1], reply.slots["nights"], len(model_server.requests)) == ("guests?", 2, 1)
    assert reply.texts[0] in ("9 to 5", "PARKED")


async def test_answers_are_not_thrown_away_on_the_models_word_alone(booking, model_server):
    model_server.queue(call_reply("fill_details", '{"_wish": "cancel"}'))
    chat = booking(model=True)
    assert filled(await chat.send("/go", "2", "this is a bit much")) == {"nights": "2"}
    assert filled(await chat.send("Cancel")) == {}


async def test_after_failures_in_a_row_the_form_takes_its_way_out_and_keeps_what_it_has(booking):
    chat = booking(
        text("x", next=None), text("HELP {{ nights }}", id="help", next=None), max_attempts=2, on_give_up="help"
    )
    assert (await chat.send("/go", "banana", "2", "banana", "why", "/hours")).texts[-1] == "guests?"
    reply = await chat.send("banana")
    assert (reply.texts[-1], reply.requested, chat.conversation.state.stack) == ("HELP 2", None, [])


async def test_without_that_edge_the_error_flow_runs_also_after_rejections_of_the_whole(booking):
    scripts = {"never.py": form_validator("raise ValueError('No.')")}
    chat = booking(fields={"n": "integer"}, scripts=scripts, validator={"script": "never.py"}, max_attempts=3)
    reply = await chat.send("/go", "1", "2", "3")
    assert (reply.texts, reply.failure.cause, reply.slots["form_failed_attempts"]) == (["No.", "SORRY"], "gave_up", 3)


async def test_a_later_node_sends_the_user_back_to_one_field(booking):
    check = {"type": "condition", "branches": [{"when": "guests < 5", "next": "step4"}]}
    chat = booking(check, text("Too many."), {"type": "reask", "form": "details", "field": "guests", "next": None})
    reply = await chat.send('/go{"nights": 1, "guests": 9, "day": "2031-06-06"}')
    assert (reply.texts, filled(reply)) == (["Too many.", "guests?"], {"nights": "1", "day": "2031-06-06"})
    assert (await chat.send("4")).texts == ["DONE"]


async def test_an_llm_fallback_replies_or_routes_in_one_call(chat_with, model_server):
    flows = {"go": flow(form(FIELDS), examples=["book a room"]), "chat": flow(llm(), run("after.py"), examples=None)}
    chat = chat_with(make_bot(flows, {"after.py": action("await api.utter('after')")}, fallback_flow="chat"))
    assert (await chat.send("say: nice| weather")).texts == ["nice weather", "after"]
    reply = await chat.send('call: {"nights": 2}')
    assert (reply.texts, reply.slots["nights"], len(model_server.requests)) == (["guests?"], 2, 2)


async def test_two_close_flows_get_a_did_you_mean(chat_with):
    flows = {name: flow(text(name), examples=[f"I want to {name} my subscription"]) for name in ("pause", "renew")}
    chat = chat_with(make_bot(flows), model=False)
    reply = await chat.send("I want my subscription")
    assert (reply.texts, set(reply.buttons.values())) == (["Did you mean one of these?"], {"/pause", "/renew"})
    assert (await chat.send("i want to renew my subscriptoin")).texts == ["renew"]


@pytest.mark.parametrize("aside", ["2031-01-01", "/cancel"])
async def test_a_digression_that_uses_the_same_slot_spoils_no_earlier_answer(chat_with, aside):
    main = flow(form({"day": "date"}, id="first"), form({"n": "integer"}), text("BOOKED {{ day }}"))
    chat = chat_with(make_bot({"go": main, "park": flow(form({"day": "date"}))}), model=False)
    assert (await chat.send("/go", "2031-06-05", "/park", aside, "2")).texts == ["BOOKED 2031-06-05"]


async def test_what_a_node_or_a_script_sets_is_an_answer_to_the_open_form(chat_with):
    fields = {"a": "integer", "b": {"type": "integer", "validator": {"script": "b.py"}}, "c": "integer"}
    flows = {
        "go": flow(form(fields), text("{{ a }}{{ b }}{{ c }}")),
        "fix": flow({"type": "set", "slots": [{"name": "a", "value": "7"}]}),
    }
    chat = chat_with(make_bot(flows, {"b.py": "tracker_api.set_slot('c', value + 1)"}), model=False)
    assert (await chat.send("/go", "3", "/fix", "4")).texts == ["745"]


async def test_values_of_the_opening_message_reach_a_form_behind_a_wait_and_a_call(chat_with):
    main = flow(
        {"type": "wait", "text": "Ready?"}, {"type": "call", "flow": "ask"}, text("{{ day }}"), examples=["book a room"]
    )
    chat = chat_with(make_bot({"go": main, "ask": flow(form({"day": "date"}), examples=None)}), model=False)
    assert (await chat.send("book a room on 6 June 2031", "ok")).texts == ["2031-06-06"]


@pytest.mark.parametrize(
    ("message", "stored"), [("Why is my bill high?", True), ("I want to cancel the booking", False)]
)
async def test_a_text_field_takes_a_why_of_its_own_but_no_cancelling(booking, message, stored):
    assert bool(filled(await booking(fields={"topic": "text"}).send("/go", message))) == stored
