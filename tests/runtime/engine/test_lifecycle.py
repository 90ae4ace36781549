"""Intents, entities, mappings, hooks, handlers, sessions and the defaults that a bot can override."""

from datetime import UTC, date, datetime, timedelta

import pytest

from tests.support.bots import action, flow, form, hook, llm, make_bot, run, text

INTENTS = [
    {"name": "affirm", "examples": ["yes", "of course"]},
    {"name": "deny", "examples": ["no"]},
    {"name": "chitchat", "examples": ["how are you doing today"]},
    {"name": "urgent", "examples": ["it is an emergency"]},
    {"name": "inform"},
]
ENTITIES = [
    {"name": "city", "values": ["York", {"value": "New York", "synonyms": ["NYC", "the big apple"]}]},
    {"name": "order", "pattern": r"#(\d+)"},
    {"name": "day", "type": "date"},
]


def builtin(do, **settings):
    return {"type": "builtin", "do": do, **settings}


def entity(name, **settings):
    return {"mappings": [{"source": "entity", "entity": name, **settings}]}


@pytest.fixture
def talk(chat_with):
    def start(fields=None, *, flows=None, scripts=None, node=None, trigger=None, model=False, **settings):
        main = flow(form(fields or {"a": "text", "b": "text"}, **node or {}), text("DONE"), examples=["start a trip"])
        main["trigger"] |= trigger or {}
        bot = make_bot({"go": main, **(flows or {})}, scripts, intents=INTENTS, entities=ENTITIES, **settings)
        return chat_with(bot, model=model)

    return start


async def test_entities_fill_fields_from_any_message_of_the_form(talk):
    chat = talk(
        {"to": entity("city"), "orders": {"type": "list", **entity("order")}, "day": {"type": "date", **entity("day")}}
    )
    reply = await chat.send("please start a trip to new york for #12 and #7")
    assert (reply.texts, reply.slots["to"], reply.slots["orders"]) == (["day?"], "New York", ["12", "7"])
    reply = await chat.send("York instead, on 6 June 2031")
    assert (reply.slots["to"], reply.slots["day"]) == ("York", date(2031, 6, 6))


async def test_an_entity_that_two_fields_share_goes_to_the_asked_one(talk):
    chat = talk({"origin": entity("city"), "to": entity("city")})
    assert (await chat.send("/go", "from the big apple")).slots == {"origin": "New York", "to": None}
    assert (await chat.send("Atlantis")).texts == ["to?"]
    assert (await chat.send('/inform{"city": "Bonn"}')).slots == {"origin": "New York", "to": "Bonn"}


@pytest.mark.parametrize("model", [False, True])
async def test_mappings_from_intent_trigger_intent_and_text(talk, model_server, model):
    by_intent = [{"source": "intent", "intents": [i], "value": v} for i, v in (("affirm", "true"), ("deny", "false"))]
    fields = {
        "rush": {
            "type": "boolean",
            "required": False,
            "mappings": [{"source": "trigger_intent", "intents": ["urgent"], "value": "true"}],
        },
        "pets": {"type": "boolean", "mappings": by_intent},
        "note": {"mappings": [{"source": "text", "not_intents": ["deny"]}]},
    }
    chat = talk(fields, trigger={"intents": ["urgent"]}, model=model)
    reply = await chat.send("It is an emergency!", "no", "no")
    assert (reply.texts, reply.slots) == (["note?"], {"rush": True, "pets": False, "note": None})
    assert (await chat.send("call: {}")).slots["note"] == "call: {}"
    assert (await chat.send("/go", "of course")).slots == {"rush": None, "pets": True, "note": None}


async def test_a_mapping_has_a_condition(talk):
    fields = {"a": "text", "b": "text", "order": {"required": False, **entity("order", when="requested_slot == 'b'")}}
    assert (await talk(fields).send("/go", "#1", "#2")).slots == {"a": "#1", "b": "#2", "order": "2"}


async def test_an_ignored_intent_fills_nothing_and_goes_to_its_flow(talk):
    flows = {"small": flow(text("Fine.")) | {"trigger": {"intents": ["chitchat"]}}}
    reply = await talk(flows=flows, node={"ignored_intents": ["chitchat"]}).send("/go", "so how are you doing today?")
    assert (reply.texts, reply.slots["a"], reply.only("IntentEvent").intent) == (["Fine.", "a?"], None, "chitchat")


async def test_a_question_falls_back_on_the_slots_and_a_script_can_ask(talk):
    slots = [{"name": "a", "ask": "slot a?"}, {"name": "b", "ask": "slot b?"}, {"name": "c", "ask_script": "ask.py"}]
    scripts = {"ask.py": action("await api.utter(api.get_slot('requested_slot') + ' by script?', buttons=['This'])")}
    chat = talk({"a": "text", "b": {"ask": None}, "c": {"ask": None}}, slots=slots, scripts=scripts)
    assert [(await chat.send(message)).texts for message in ("/go", "1", "2")] == [
        ["a?"],
        ["slot b?"],
        ["c by script?"],
    ]
    assert (await chat.send("This")).slots["c"] == "This"


async def test_scripts_extract_and_compute_the_required_fields(talk):
    scripts = {
        "find.py": hook("extractor", "return len(api.get_entities()['order']) if api.get_entities() else None"),
        "which.py": hook("required_fields", "return ['extra', *fields] if api.get_slot('n', 0) > 1 else fields"),
    }
    fields = {"n": {"type": "integer", "mappings": [{"source": "script", "script": "find.py"}]}, "a": "text"}
    chat = talk(fields | {"extra": {"required": False}}, scripts=scripts, node={"required_fields_script": "which.py"})
    assert [(await chat.send(message)).texts for message in ("/go", "#1 #2", "x", "y")] == [
        ["n?"],
        ["extra?"],
        ["a?"],
        ["DONE"],
    ]


async def test_a_script_rejects_a_message_on_purpose(talk):
    scripts = {"a.py": "from shared import RejectMessage\nif value.endswith('?'):\n    raise RejectMessage"}
    flows = {"other": flow(text("FALLBACK"), examples=None)}
    chat = talk(
        {"b": "text", "a": {"validator": {"script": "a.py"}}}, scripts=scripts, flows=flows, fallback_flow="other"
    )
    reply = await chat.send("/go", "one", '/go{"b": "two", "a": "what?"}')
    assert (reply.texts, reply.slots) == (["FALLBACK", "a?"], {"b": "one", "a": None})


async def test_a_handler_applies_only_while_its_form_or_field_is_open(talk):
    def handler(*nodes, **trigger):
        return flow(*nodes) | {"trigger": {"intents": ["deny"], **trigger}}

    flows = {
        "anywhere": handler(text("anywhere")),
        "in_form": handler(text("in form"), builtin("listen"), form="details"),
        "at_b": handler(builtin("deactivate_form"), text("left"), form="details", field="b"),
    }
    chat = talk(flows=flows)
    said = [(await chat.send(message)).texts for message in ("no", "/at_b", "/go", "no", "x", "no", "no")]
    assert said == [
        ["anywhere"],
        ["Sorry, I did not understand that."],
        ["a?"],
        ["in form"],
        ["b?"],
        ["left"],
        ["anywhere"],
    ]


async def test_slots_are_extracted_and_validated_outside_any_form(talk):
    slots = [{"name": "order", "type": "integer", "max": "99", "validator": {"script": "v.py"}, **entity("order")}]
    flows = {"any": flow(text("order {{ order }}"), examples=None)}
    chat = talk(slots=slots, scripts={"v.py": "value *= 2"}, flows=flows, fallback_flow="any")
    assert (await chat.send("about #12")).texts == ["order 24"]
    assert (await chat.send("or #120")).texts == ["It can be at most 99.", "order 24"]


@pytest.mark.parametrize(("carry", "kept"), [(True, "Ada"), (False, None)])
async def test_an_expired_session_leaves_its_form_and_history_behind(talk, model_server, carry, kept):
    session, start = {"expires_after_minutes": 30, "carry_over_slots": carry}, datetime(2031, 1, 1, tzinfo=UTC)
    chat = talk(
        session=session,
        flows={"chat": flow(llm(), examples=None)},
        fallback_flow="chat",
        understanding="rules",
        model=True,
    )
    await chat.send("/go", sent_at=start)
    await chat.send("Ada", sent_at=start + timedelta(minutes=29))
    reply = await chat.send("say: hello", sent_at=start + timedelta(minutes=60))
    assert (reply.texts, reply.slots.get("a"), reply.slots.get("b"), reply.requested) == (["hello"], kept, None, None)
    assert "Ada" not in str(model_server.requests)


async def test_each_default_can_be_overridden_and_still_be_called(talk):
    def override(name, *more):
        return flow(text(name), *more, examples=None)

    flows = {
        name: override(name, builtin(name)) for name in ("restart", "session_start", "deactivate_form", "fallback")
    }
    flows["extract_slots"] = flow(builtin("extract_slots"), run("count.py"), examples=None)
    flows["listen"] = flow({"type": "set", "slots": [{"name": "last", "value": "{{ latest_intent }}"}]}, examples=None)
    scripts = {"count.py": action("api.set_slot('heard', api.get_slot('heard', 0) + 1)")}
    slots = [{"name": "order", **entity("order")}]
    chat = talk(flows=flows, scripts=scripts, slots=slots, **{f"{name}_flow": name for name in flows})
    reply = await chat.send("/go")
    assert (reply.texts, reply.slots["last"]) == (["session_start", "a?"], "go")
    assert (await chat.send("cancel")).texts == ["deactivate_form"]
    reply = await chat.send("#5")
    assert (reply.texts, reply.slots["order"], reply.slots["heard"]) == (
        ["fallback", "Sorry, I did not understand that."],
        "5",
        3,
    )
    assert (await chat.send("/restart")).slots == {"last": None}
    assert (await chat.send("/go")).texts == ["session_start", "a?"]


async def test_a_broken_extractor_stops_no_message(talk):
    slots = [{"name": "x", "mappings": [{"source": "script", "script": "x.py"}]}]
    reply = await talk(slots=slots, scripts={"x.py": hook("extractor", "1 / 0")}).send("/go")
    assert (reply.texts, reply.failure.script) == (["a?"], "x.py")


async def test_a_prefill_that_is_rejected_on_purpose_is_asked(talk):
    scripts = {"a.py": "from shared import RejectMessage\nraise RejectMessage"}
    flows = {"fill": flow({"type": "set", "slots": [{"name": "a", "value": "old"}]})}
    chat = talk({"a": {"prefill": True, "validator": {"script": "a.py"}}}, scripts=scripts, flows=flows)
    assert (await chat.send("/fill", "/go")).texts == ["a?"]
