"""A bot with every type of node, and conversations that reach them all."""

import json
from datetime import UTC, datetime, timedelta

from runtime.conversations.turns import Message
from runtime.engine.handover import Attend, HandBack, TimeOut
from runtime.engine.reminders import Remind
from tests.support.bots import action, flow, form, form_validator, llm, processor, run, text
from tests.support.canned_actions import reminder_event, server_action, slot_event
from tests.support.model_server import Reply, call_reply, text_reply

THEN = datetime(2024, 3, 4, 12, tzinfo=UTC)
PIN, TOKEN = "739184", "a-secret-of-the-shop"
KNOWLEDGE = {"hours.md": b"# Hours\n\nThe shop opens at nine on weekdays.\n"}

SCRIPTS = {
    "prices.py": "EACH = 12\n",
    "guests.py": "if value > 20:\n    raise ValueError('At most 20.')\n",
    "check.py": form_validator("return slots"),
    "post.py": processor("stream", "return f'<{given}>'"),
    "upper.py": processor("default", "return given.upper()"),
    "first.py": processor("advanced_stream", "async for event in given:\n    yield event\n    return"),
    "crash.py": action("api.set_slot('tried', True)\nraise KeyError('gone')"),
    "reserve.py": action("""
        import aiohttp, datetime, decimal, uuid
        from scripts import prices
        async with aiohttp.ClientSession() as web, web.post(api.variable("SITE") + "/reserve"):
            await api.utter("Reserving, internal only.", ["Thanks"])
        api.set_slot("price", decimal.Decimal(prices.EACH * api.get_slot("guests")))
        api.set_slot("ticket", {"id": uuid.uuid4(), "at": datetime.datetime.now(), "tags": {"a", "b", "c"}})
    """),
    "poem.py": action("""
        import pydantic
        class Poem(pydantic.BaseModel):
            title: str
        await api.utter(await api.a_call_llm([{"role": "user", "content": "say: roses"}]))
        await api.stream_utter([{"role": "user", "content": "say: are| red"}])
        asked = [{"role": "user", "content": 'say: {"title":| "Ode"}'}]
        await api.stream_response_model(await api.a_stream_call_response_model(Poem, asked))
    """),
    "login.py": action("api.set_slot('token', 'T' + api.get_slot('pin')[::-1])"),
    "escalate.py": action("api.set_slot('escalate_to_human', True)"),
}

ACTIONS = {
    "validate_parcel": {"events": [slot_event("size", "L")]},
    "action_send": {
        "responses": [{"response": "utter_sent", "number": 7}],
        "events": [reminder_event("received", THEN, entities={"size": "L"})],
    },
}


def request(path, **settings):
    headers = [{"name": "Authorization", "value": "Bearer {{ secrets.TOKEN }}"}]
    return {"type": "http", "url": f"{{{{ variables.SITE }}}}{path}", "headers": headers, **settings}


def flows():
    fields = {"name": "text", "guests": {"type": "integer", "validator": {"script": "guests.py"}}, "day": "date"}
    booking = flow(
        form(fields, validator={"script": "check.py"}),
        {"id": "size", "type": "condition", "branches": [{"when": "guests > 8", "next": "large"}]},
        {"id": "reserve", **run("reserve.py")},
        text("{{ name }}: {{ price }} on {{ day }}.", id="done"),
        examples=["book a table"],
    )
    booking["nodes"] += [
        text("Too many.", id="large", next="again"),
        {"id": "again", "type": "reask", "form": "details", "field": "guests"},
    ]
    order = flow(request("/order", save=[{"slot": "state", "path": "state"}]), text("It is {{ state }}."))
    broken = flow(request("/missing", on_error="drop"), request("/drop", id="drop"))
    menu = flow(
        {"type": "set", "slots": [{"name": "when", "value": "tomorrow", "type": "date"}]},
        {"type": "wait", "text": "Tea?", "slot": "reply", "options": [{"title": "Yes", "next": "step2"}]},
        {"type": "call", "flow": "welcome"},
        {"type": "builtin", "do": "extract_slots"},
        {"type": "jump", "flow": "sorry"},
        examples=["show me the drinks menu"],
    )
    person = flow({"type": "handover", "on_timeout": "late"}, text("Back."))
    person["nodes"].append(text("Nobody came.", id="late"))
    return {
        "welcome": flow(text("Hello {{ user.name }}, welcome."), examples=None),
        "chat": flow(llm("stream"), examples=None),
        "sorry": flow(text("Sorry."), examples=None),
        "book": booking,
        "order": order,
        "broken": broken,
        "menu": menu,
        "person": person,
        "hours": flow({"type": "knowledge", "question": "When does the shop open on weekdays?"}),
        "brief": flow(llm(post_processing={"script": "first.py", "mode": "advanced_stream"})),
        "poem": flow(run("poem.py") | {"post_processing": {"script": "upper.py"}}),
        "parcel": flow(
            form({"size": "text"}, id="parcel", validation_action="validate_parcel", understanding="rules"),
            server_action("action_send"),
        ),
        "received": flow(text("It has arrived.")),
        "crash": flow(run("crash.py")),
        "escalate": flow(run("escalate.py")),
        "login": flow(form({"pin": {"type": "text", "sensitive": True}, "city": "text"}), run("login.py"), text("In.")),
    }


SETTINGS = {
    "start_flow": "welcome",
    "fallback_flow": "chat",
    "error_flow": "sorry",
    "instructions": "You run a shop.",
    "redact": [{"phrase": "internal only"}],
    "session": {"expires_after_minutes": 60},
    "slots": [{"name": "token", "type": "text", "sensitive": True}],
    "action_server": {"url": "{{ variables.SITE }}/webhook"},
    "responses": [{"name": "utter_sent", "variations": [{"text": "Parcel {{ number }}.", "image": "parcel.png"}]}],
}


async def no_model(_):
    return None


def fill(**values):
    return call_reply("fill_details", json.dumps(values))


# A Reply is what the model gives to the message that follows it.
CONVERSATIONS = {
    "ann": [Message(None, user={"id": "1", "name": "Ann"}, consent="We keep this."), "say: Hi| there", "/restart"],
    "bob": [
        Message(None, user={"id": "2", "name": "Bob"}),
        "say: one",
        Message("say: two", sent_at=THEN + timedelta(1)),
    ],
    "booking": ["book a table", fill(name="Ann", guests=30), "Ann, 30 people", "9", "tomorrow", "4", "say: Bye"],
    "routed": [call_reply("start_book_0", '{"guests": 2}'), "room for 2?", "/cancel"],
    "similar": [Message("please show me the drinks menus", sent_at=THEN, ration=no_model), "Yes"],
    "order": ["/order", "/broken"],
    "failures": [Reply(["Bad request."], 400), "anyone?", "/crash"],
    "knowledge": [
        text_reply("It opens at nine", " on weekdays."),
        "/hours",
        text_reply("NOT_FOUND", 0.3, "."),
        "/hours",
    ],
    "streams": [text_reply("One.", 0.3, " Two."), "/brief", "/poem"],
    "helped": ["/person", "hello?", Attend("eve"), Attend("eve", "Here I am."), "thanks", HandBack("eve"), "say: ok"],
    "alone": ["/person", TimeOut(early=True), "/escalate", "/cancel"],
    "parcel": ["/parcel", "large", Remind(early=True), '/parcel{"size": "big"}', "/cancel"],
    "login": ["/login", PIN, fill(city="Rome"), "Rome"],
}
