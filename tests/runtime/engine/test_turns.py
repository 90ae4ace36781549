import pytest

from tests.support.bots import action, flow, form, llm, llm_bot, make_bot, run, text, with_error_flow

APOLOGY = "Sorry, something went wrong on my side. Please try again."
COUNT = action("api.set_slot('visits', api.get_slot('visits', 0) + 1)")
CRASH = action("await api.utter('trying')\nraise RuntimeError('inner')")


async def test_a_condition_takes_the_first_branch_that_holds(chat_with):
    branches = [{"when": "visits > 2", "next": None}, {"when": "visits > 1", "next": "again"}]
    nodes = [
        run("count.py"),
        {"type": "condition", "branches": branches},
        text("first", next=None),
        text("{{ visits }}", id="again"),
    ]
    chat = chat_with(make_bot({"go": flow(*nodes)}, {"count.py": COUNT}))
    assert [(await chat.send("/go")).texts for _ in range(3)] == [["first"], ["2"], []]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("/BOOK", "booking"),
        ("Book a table!", "booking"),
        ("may I book a table here", "booking"),
        ("/secret", "fallback"),
        ("banana", "fallback"),
    ],
)
async def test_routing_without_a_model(chat_with, message, expected):
    flows = {"book": flow(text("booking"), examples=["book a table"])}
    flows |= {name: flow(text(name), examples=None) for name in ("secret", "fallback")}
    assert (await chat_with(make_bot(flows, fallback_flow="fallback"), model=False).send(message)).texts == [expected]


async def test_a_message_that_nothing_claims_gets_suggestions(chat_with):
    reply = await chat_with(make_bot({"book": flow(text("x"), examples=["book a table"])})).send("what?")
    assert (reply.texts, reply.buttons) == (["Sorry, I did not understand that."], {"book a table": "/book"})


async def test_a_failing_node_ends_its_flow_and_starts_the_error_flow(chat_with):
    reply = await chat_with(with_error_flow({"go": flow(run("crash.py"), text("after"))}, {"crash.py": CRASH})).send(
        "/go"
    )
    assert reply.texts == ["trying", "SORRY"]
    assert (reply.failure.place.flow, reply.failure.place.node, reply.failure.line) == ("go", "step0", 6)


@pytest.mark.parametrize("settings", [{}, {"error_flow": "go"}])
async def test_without_a_working_error_flow_there_is_an_apology(chat_with, settings):
    chat = chat_with(make_bot({"go": flow(text("{{ 1 + 'a' }}"))}, **settings))
    assert (await chat.send("/go")).texts == [APOLOGY]
    assert chat.conversation.state.stack == []


async def test_a_form_whose_question_cannot_be_put_does_not_trap_the_user(chat_with):
    chat = chat_with(with_error_flow({"go": flow(form({"a": {"ask": "{{ 1 + 'a' }}"}}))}))
    assert (await chat.send("/go")).texts == ["SORRY"]
    assert chat.conversation.state.stack == []


@pytest.mark.parametrize(
    ("node", "limit"), [({"type": "condition"}, "1000 steps"), (text("x"), "200 messages"), (llm(), "50 model calls")]
)
async def test_a_flow_that_loops_is_stopped(chat_with, node, limit):
    reply = await chat_with(with_error_flow({"go": flow({**node, "next": "step0"})})).send("/go")
    assert reply.texts[-1] == "SORRY"
    assert limit in reply.failure.message


async def test_a_flow_that_loops_back_to_its_form_asks_afresh(chat_with):
    chat = chat_with(make_bot({"go": flow(form({"n": "integer"}), text("got {{ n }}", next="details"))}))
    assert (await chat.send('/go{"n": 1}')).texts == ["got 1", "n?"]


async def test_without_a_model_an_llm_response_says_so_and_nothing_poses_as_one(chat_with):
    reply = await chat_with(llm_bot(), model=False).send("hello")
    assert (reply.texts, reply.failure.cause) == (["SORRY"], "no_model")


async def test_the_prompt_has_one_system_message_and_ends_with_the_user(chat_with, model_server):
    flows = {"hi": flow(text("Welcome"), examples=None), "chat": flow(text("Wait"), llm(), examples=None)}
    chat = chat_with(make_bot(flows, start_flow="hi", fallback_flow="chat", instructions="Be kind."))
    await chat.send(None, "say: one", "two")
    system, *rest = model_server.requests[-1]["messages"]
    assert system["content"].startswith("Be kind.\n\nAnswer.")
    assert '"Wait"' in system["content"]
    assert [tuple(m.values()) for m in rest] == [("user", "say: one"), ("assistant", "Wait\n\none"), ("user", "two")]


async def test_a_start_flow_can_be_written_by_the_model(chat_with):
    reply = await chat_with(make_bot({"hi": flow(llm())}, start_flow="hi")).send(None)
    assert reply.texts == ["Hello from the scripted model."]


async def test_restart_clears_slots_open_forms_and_history(chat_with, model_server):
    flows = {"go": flow(form({"a": "integer", "b": "integer"})), "chat": flow(llm(), examples=None)}
    chat = chat_with(make_bot(flows, fallback_flow="chat", understanding="rules"))
    assert (await chat.send("/go", "77", "/restart", "5")).slots == {}
    assert "77" not in str(model_server.requests)
