"""What a turn records, and how an author steps in."""

import asyncio
import json
import threading
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
from pydantic_core import to_json

from runtime.engine.brake import Brake
from runtime.engine.events import Place
from runtime.engine.interventions import SetSlot, StartAt
from runtime.engine.loop import run_turn
from runtime.engine.masking import MASK
from runtime.engine.ports import Impossible
from runtime.engine.turn import Incoming, Turn
from runtime.translation import author_language
from tests.support.bots import action, flow, form, llm, llm_bot, make_bot, processor, run, text, with_error_flow
from tests.support.chat import Reply
from tests.support.model_server import call_reply, text_reply

AT_MOST_8 = "if value > 8:\n    raise ValueError('Too many.')"
FIELDS = {
    "guests": {"type": "integer", "min": "1", "validator": {"script": "guests.py"}},
    "day": "date",
    "seat": {"type": "choice", "choices": [{"label": "Inside", "value": "in"}, "terrace"]},
}
SIZE = {
    "id": "size",
    "type": "condition",
    "branches": [{"when": w, "next": "big"} for w in ("guests > 9", "guests > 4")],
}


def booking(**settings):
    nodes = flow(form(FIELDS), SIZE, text("small", next=None), text("big {{ guests }}", id="big"))
    return make_bot({"book": nodes}, {"guests.py": AT_MOST_8}, **settings)


async def turn_of(chat, message=None, intervention=None, **options):
    async def no_history(_):
        return []

    conversation, incoming = chat.conversation, Incoming("one", message, "key", datetime(2031, 3, 1, tzinfo=UTC))
    turn = Turn(conversation.bot, conversation.state, incoming, conversation.services, no_history, chat, **options)
    await run_turn(turn, intervention)
    return Reply(turn.events, chat.deltas, turn.state.slots, turn.state.slots.get("requested_slot"))


class CannedWeb:
    def __init__(self, answer):
        self.answer = answer

    async def send(self, request):
        return 200, self.answer


async def test_a_turn_tells_why_each_answer_was_refused_and_which_branch_it_took(chat_with):
    chat = chat_with(booking(), model=False)
    refusals = [(await chat.send("/book", said)).only("ValueRefusedEvent") for said in ("many", "4 or 5", "0")]
    assert [(r.field, r.reason, r.input) for r in refusals] == [
        ("guests", "unreadable", None),
        ("guests", "ambiguous", None),
        ("guests", "limit", 0),
    ]
    chat = chat_with(booking(), model=False)
    rejected = (await chat.send("/book", "9")).only("ScriptRunEvent")
    assert (rejected.field, rejected.input, rejected.outcome, rejected.message) == (
        "guests",
        9,
        "rejected",
        "Too many.",
    )
    assert (await chat.send("6")).only("ScriptRunEvent").result == 6

    done = await chat.send("tomorrow", "terrace")
    assert done.only("BranchTakenEvent").model_dump() == {"failed": ["guests > 9"], "when": "guests > 4", "next": "big"}
    times = [event.at for event in done.events if not event.public]
    assert times == sorted(times)


async def test_a_model_call_holds_its_request_and_chunks(chat_with, model_server):
    chat = chat_with(llm_bot("stream", processor("stream", "return given.upper()")))
    reply = await chat.send("say: a|bc")
    call = reply.only("ModelCallEvent")
    assert [{"role": m.role, "content": m.content} for m in call.messages] == model_server.requests[0]["messages"]
    assert (call.chunks, reply.only("ScriptRunEvent").result) == ([1, 2], "ABC")
    assert reply.only("ReplyChangedEvent").model_dump() == {"written": "abc", "text": "ABC"}


async def test_a_rejection_shows_as_the_tool_result_of_the_next_request(chat_with):
    reply = await chat_with(booking()).send("/book", 'call: {"guests": 9}')
    reading, wording = reply.payloads("ModelCallEvent")
    assert reading.functions[0] == wording.messages[-2].tool_calls[0].name
    assert (wording.messages[-1].role, "Too many." in wording.messages[-1].content) == ("tool", True)


async def test_no_detail_holds_a_sensitive_value(chat_with, model_server):
    fields = {"name": "text", "pin": {"type": "integer", "sensitive": True, "max": "5000"}}
    fields["pin"]["validator"] = {"script": "pin.py"}
    bot = make_bot({"go": flow(form(fields), llm())}, {"pin.py": "value = value * 2"})
    chat = chat_with(bot)
    await chat.send("/go")
    model_server.queue(call_reply("fill_details", '{"pin": 9876}'))
    refused = await chat.send("my pin is 98 76, that is 9876")
    model_server.queue(text_reply("It is 24", "68."))
    taken = await chat.send('/go{"name": "Ada", "pin": 1234}')
    assert (refused.only("ValueRefusedEvent").input, taken.only("ScriptRunEvent").result) == (MASK, MASK)
    assert taken.only("ModelCallEvent").chunks == [len(f"It is {MASK}.")]
    payloads = [event.payload for event in refused.events + taken.events]
    logged = to_json(payloads, exclude={"__all__": {"fingerprint"}}).decode()  # a hash may hold any digits
    assert [secret for secret in ("9876", "98 76", "1234", "2468") if secret in logged] == []


async def test_an_http_answer_is_recorded_masked_and_bounded(chat_with):
    request = {"type": "http", "url": "https://shop.example/", "save": [{"slot": "code", "path": "user.key"}]}
    chat = chat_with(make_bot({"go": flow(request)}, slots=[{"name": "code", "sensitive": True}]))

    async def recorded(answer):
        chat.conversation.services = replace(chat.conversation.services, web=CannedWeb(json.dumps(answer)))
        return (await chat.send("/go")).only("HttpCallEvent")

    assert json.loads((await recorded({"user": {"key": "grün7"}, "n": 1})).text) == {"user": {"key": MASK}, "n": 1}
    long = await recorded({"text": "x" * 30_000})
    assert (len(long.text), long.truncated) == (20_000, True)


@pytest.mark.parametrize(
    ("name", "written", "value"),
    [
        ("guests", "four", 4),
        ("day", "tomorrow", date(2031, 3, 2)),
        ("seat", "inside", "in"),
        ("seat", "in", "in"),
        ("code", "1.50", "1.50"),
        ("code", '"007"', "007"),
        ("other", "1.50", 1.5),
        ("other", '{"a": [true]}', {"a": [True]}),
        ("other", "plain words", "plain words"),
        ("guests", None, None),
    ],
)
async def test_a_slot_is_read_by_its_type(chat_with, name, written, value):
    reply = await turn_of(chat_with(booking(slots=[{"name": "code"}])), intervention=SetSlot(name, written))
    assert (reply.slots, reply.texts, reply.only("AuthorEvent").did) == ({name: value}, [], "set_slots")


@pytest.mark.parametrize(
    ("intervention", "reason"),
    [
        (SetSlot("guests", "many"), "guests has the type integer"),
        (SetSlot("seat", "roof"), "Inside, terrace"),
        (SetSlot("other", f'["a", "{MASK}"]'), "masked value"),
        (SetSlot("two words", "1"), "no slot name"),
        (StartAt("book", "gone"), "has no node gone"),
    ],
)
async def test_what_cannot_be_done_is_refused(chat_with, intervention, reason):
    with pytest.raises(Impossible, match=reason):
        await turn_of(chat_with(booking()), intervention=intervention)


async def test_an_open_form_validates_a_set_slot_and_asks_again_for_a_cleared_one(chat_with):
    chat = chat_with(booking(), model=False)
    await chat.send("/book")
    assert (await turn_of(chat, intervention=SetSlot("guests", "9"))).texts == ["Too many.", "guests?"]
    assert (await turn_of(chat, intervention=SetSlot("guests", "6"))).texts == ["day?"]
    assert (await turn_of(chat, intervention=SetSlot("guests", None))).texts == ["guests?"]


async def test_starting_at_a_node_leaves_the_open_flows_and_keeps_the_slots(chat_with):
    chat = chat_with(booking(), model=False)
    await chat.send("/book", "6")
    reply = await turn_of(chat, intervention=StartAt("book", "size"))
    assert (reply.texts, reply.requested, chat.conversation.state.stack) == (["big 6"], None, [])
    assert reply.only("AuthorEvent").place == Place(flow="book", node="size")


async def test_a_stop_ends_a_stream_and_lets_out_nothing_that_the_script_holds(chat_with, model_server):
    chat, brake, never = (
        chat_with(llm_bot("stream", processor("stream", "return given[:2]"))),
        Brake(),
        threading.Event(),
    )
    model_server.queue(text_reply("okSECRET", never, "more"))
    running = asyncio.create_task(turn_of(chat, "hello", brake=brake))
    await chat.first_delta.wait()
    brake.pull()
    reply = await running
    never.set()
    assert (reply.deltas, reply.texts, reply.payloads("FailureEvent")) == (["ok"], [], [])
    assert (reply.only("ScriptRunEvent").outcome, reply.events[-1].payload.did) == ("stopped", "stop")
    assert (await chat.send("say: again")).texts == ["ag"]


async def test_a_stop_ends_a_script_and_the_form_beneath_goes_on(chat_with, toolbox):
    flows = {"book": flow(form({"guests": "integer"}), text("done")), "spin": flow(run("spin.py"), text("never"))}
    chat = chat_with(
        with_error_flow(flows, {"spin.py": action("await api.utter('hm')\nwhile True: pass")}), model=False
    )
    await chat.send("/book")
    chat.first_delta.clear()
    running = asyncio.create_task(turn_of(chat, "/spin", brake=(brake := Brake())))
    await chat.first_delta.wait()
    (worker,) = (worker for worker in toolbox.workers.workers if worker.inboxes)
    brake.pull()
    assert ((await running).texts, worker.ended) == (["hm"], True)
    assert (await chat.send("4")).texts == ["done"]


async def test_a_worker_tells_of_its_end_in_the_language_of_the_turn(chat_with):
    chat = chat_with(make_bot({"go": flow(run("a.py"))}, {"a.py": action("if api.get_slot('end'): os._exit(1)")}))
    await chat.send("/go")
    chat.conversation.state.slots["end"] = True
    token = author_language.set("de")
    try:
        assert (await chat.send("/go")).failure.message.startswith("Der Prozess des Skripts")
    finally:
        author_language.reset(token)
