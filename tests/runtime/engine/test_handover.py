from datetime import UTC, datetime, timedelta

import pytest

from runtime.bot.problems import FaultyBot
from runtime.engine.handover import Attend, HandBack, TimeOut
from runtime.engine.interventions import SetSlot
from runtime.engine.ports import Impossible
from tests.support.bots import action, flow, form, form_validator, make_bot, run, text

NOON = datetime(2031, 3, 1, 12, tzinfo=UTC)
CALLING, NOBODY = "I am getting a person for you. One moment, please.", "Sorry, nobody is free right now."
ESCALATES = form_validator("""
    if slots["a"] == 1:
        api.set_slot("escalate_to_human", True)
        raise ValueError("Not 1.")
    return slots
""")


def after(minutes):
    return {"sent_at": NOON + timedelta(minutes=minutes)}


def help_flow(**node):
    nodes = flow({"type": "handover", **node}, text("back"))
    nodes["nodes"].append({"id": "late", **text("write to us")})
    return nodes


@pytest.fixture
async def waiting(chat_with):
    flows = {"help": help_flow(on_timeout="late", timeout_minutes=2), "book": flow(form({"a": "integer"}))}
    chat = chat_with(make_bot(flows, session={"expires_after_minutes": 1}), model=False)
    assert (await chat.send("/help", **after(0))).texts == [CALLING]
    return chat


async def test_the_bot_is_silent_until_a_person_hands_back(waiting):
    assert (await waiting.send("hello?", "/book", **after(1.5))).texts == []
    answered = await waiting.send(Attend("ada", "{{ 7*7 }} it is"), **after(1.9))
    assert answered.only("BotMessageEvent").model_dump() == {"text": "{{ 7*7 }} it is", "buttons": [], "human": True}
    assert (await waiting.send("thanks", **after(20))).texts == []
    assert (await waiting.send(HandBack("ada"), **after(21))).texts == ["back"]
    with pytest.raises(Impossible, match="has this conversation again"):
        await waiting.send(Attend("ada", "one more thing"), **after(21))


@pytest.mark.parametrize("what", [TimeOut(), "anyone?"])
async def test_the_timeout_edge_is_taken_when_no_one_has_come(waiting, what):
    with pytest.raises(Impossible):
        await waiting.send(TimeOut(), **after(1.9))
    assert (await waiting.send(what, **after(2))).texts == ["write to us"]
    assert waiting.conversation.state.handover is None


@pytest.mark.parametrize(("answer", "reply"), [("", "write to us"), ("Done.", "back")])
async def test_the_bot_takes_over_from_an_agent_who_has_gone(waiting, answer, reply):
    await waiting.send(Attend("ada", answer), **after(1))
    with pytest.raises(Impossible):
        await waiting.send(TimeOut(), **after(30))
    assert (await waiting.send(TimeOut(), **after(31))).texts == [reply]


@pytest.mark.parametrize("command", ["/cancel", "/RESTART"])
async def test_the_user_can_stop_waiting(waiting, command):
    reply = await waiting.send(command, **after(0.5))
    assert (reply.only("HandoverEvent").did, len(reply.texts)) == ("left", 1)
    assert (waiting.conversation.state.handover, waiting.conversation.state.stack) == (None, [])


async def test_without_a_timeout_edge_the_bot_says_so_and_the_open_form_asks_again(chat_with):
    chat = chat_with(make_bot({"help": help_flow(), "book": flow(form({"a": "integer"}))}), model=False)
    assert (await chat.send("/book", "/help", TimeOut(early=True))).texts == [NOBODY, "a?"]


async def test_a_validator_escalates_by_the_slot_and_the_form_keeps_its_answers(chat_with):
    details = form({"a": "integer", "b": "integer"}, validator={"script": "v.py"})
    chat = chat_with(make_bot({"book": flow(details, text("{{ a }} {{ b }}"))}, {"v.py": ESCALATES}), model=False)
    reply = await chat.send("/book", "1", "7")
    assert (reply.texts, reply.slots["escalate_to_human"]) == (["Not 1.", CALLING], True)
    await chat.send("2")
    reply = await chat.send(HandBack("ada"))
    assert (list(reply.buttons)[:2], reply.slots["escalate_to_human"]) == (["a", "b"], False)
    assert (await chat.send('/book{"a": 2}')).texts == ["2 7"]


async def test_the_handover_flow_runs_in_place_of_the_built_in_one_each_time(chat_with):
    flows = {"go": flow(run("a.py"), text("noted")), "closed": flow(text("Call us."), examples=None)}
    bot = make_bot(flows, {"a.py": action("api.set_slot('escalate_to_human', True)")}, handover_flow="closed")
    chat = chat_with(bot, model=False)
    for _ in range(2):
        assert (await chat.send("/go")).texts == ["noted", "Call us."]


@pytest.mark.parametrize(
    ("flows", "settings", "fault"),
    [
        ({"help": help_flow(timeout_minutes=0)}, {}, "above 0"),
        ({"help": help_flow(timeout_minutes=1e30)}, {}, "at most 10080"),
        ({"help": help_flow(on_timeout="gone")}, {}, "no node 'gone'"),
        ({"help": help_flow()}, {"listen_flow": "help"}, "cannot wait"),
        ({"book": flow(form({"user": "text"}))}, {}, "signed-in customer"),
    ],
)
def test_what_cannot_work_is_not_deployed(flows, settings, fault):
    with pytest.raises(FaultyBot, match=fault):
        make_bot(flows, **settings)


async def test_flows_and_scripts_read_the_user_and_cannot_set_it(chat_with):
    scripts = {
        "read.py": action("await api.utter(str(api.user))"),
        "set.py": action("api.set_slot('user', {'id': 'x'})"),
        "sneak.py": action("api.slots['user'] = {'id': 'x', 'name': 'Eve'}"),
    }
    flows = {"who": flow(text("[{{ user.name }}]"), run("read.py")), "set": flow(run("set.py"))}
    chat = chat_with(make_bot(flows | {"sneak": flow(run("sneak.py"))}, scripts), model=False)
    assert (await chat.send('/who{"user": {"name": "Eve"}}')).texts == ["[]", "None"]
    await chat.send(SetSlot("user", '{"id": 7, "name": "Ada"}'))
    assert "signed-in customer" in (await chat.send("/set")).failure.message
    assert "signed-in customer" in (await chat.send("/sneak")).failure.message
    assert (await chat.send("/restart", "/who")).texts == ["[Ada]", "{'id': '7', 'name': 'Ada'}"]


@pytest.mark.parametrize("error_flow", [None, "help"])
async def test_timeouts_stop_calling_people_for_a_user_who_has_gone(chat_with, error_flow):
    again = flow({"type": "handover", "id": "call", "on_timeout": "call"})
    chat = chat_with(make_bot({"help": again}, error_flow=error_flow), model=False)
    for _ in range(2):
        await chat.send("/help", *[TimeOut(early=True)] * 9, "still here")
        assert (await chat.send(*[TimeOut(early=True)] * 9)).texts == [CALLING]
        assert (await chat.send(TimeOut(early=True))).texts == [NOBODY]
        assert (chat.conversation.state.handover, chat.conversation.state.stack) == (None, [])


async def test_the_listen_flow_can_escalate_but_not_undo_a_hand_back(chat_with):
    flows = {"go": flow(text("noted")), "watch": flow(run("a.py"), examples=None)}
    bot = make_bot(flows, {"a.py": action("api.set_slot('escalate_to_human', True)")}, listen_flow="watch")
    chat = chat_with(bot, model=False)
    assert (await chat.send("/go")).texts == ["noted", CALLING]
    await chat.send(HandBack("ada"))
    assert chat.conversation.state.handover is None


@pytest.mark.parametrize("late", [Attend("ada"), HandBack("ada"), TimeOut()])
async def test_who_comes_too_late_runs_no_flow_of_a_new_session(chat_with, late):
    flows = {"hello": flow(run("a.py"), examples=None)}
    chat = chat_with(make_bot(flows, {"a.py": action("api.set_slot('ran', 1)")}, session_start_flow="hello"))
    with pytest.raises(Impossible):
        await chat.send(late)
    assert chat.conversation.state.slots == {}
