"""Set, wait, call, jump, HTTP, and what an action can have the model say."""

import json
from datetime import UTC, date, datetime

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.support.bots import action, flow, form, make_bot, processor, run, text, with_error_flow
from tests.support.model_server import text_reply


def set_slots(**values):
    return {
        "type": "set",
        "slots": [{"name": n, **(v if isinstance(v, dict) else {"value": v})} for n, v in values.items()],
    }


async def test_set_keeps_types_and_reads_typed_values(chat_with):
    node = set_slots(
        n="{{ 2 + 1 }}", twice="{{ n * 2 }}", words="n={{ n }}", day={"value": "tomorrow", "type": "date"}, gone=""
    )
    reply = await chat_with(make_bot({"go": flow(node)})).send("/go", sent_at=datetime(2031, 1, 1, tzinfo=UTC))
    assert reply.slots == {"n": 3, "twice": 6, "words": "n=3", "day": date(2031, 1, 2), "gone": None}


@pytest.fixture
def waiting(chat_with):
    def start(otherwise):
        options = [{"title": "Tea", "next": "tea"}, {"intent": "deny", "next": "no"}]
        wait = {"type": "wait", "text": "Drink?", "options": options, "slot": "said", "next": otherwise}
        ends = [text(name + " {{ said }}", id=name, next=None) for name in ("tea", "no", "other")]
        flows = {"go": flow(wait, *ends), "hours": flow(text("9 to 5"), examples=["opening hours"])}
        return chat_with(make_bot(flows, intents=[{"name": "deny", "examples": ["not for me"]}]), model=False)

    return start


@pytest.mark.parametrize(
    ("otherwise", "message", "expected"),
    [
        ("other", "TEA!", ["tea TEA!"]),
        ("other", "that is not for me", ["no that is not for me"]),
        ("other", "Not for me", ["no Not for me"]),
        ("other", "banana", ["other banana"]),
        (None, "banana", ["Sorry, I did not understand that.", "Drink?"]),
        ("other", "opening hours", ["9 to 5", "Drink?"]),
        ("other", "/cancel", ["All right, I have cancelled that."]),
    ],
)
async def test_a_wait_node_takes_the_option_that_fits(waiting, otherwise, message, expected):
    chat = waiting(otherwise)
    assert (await chat.send("/go")).buttons == {"Tea": "Tea"}
    assert (await chat.send(message)).texts == expected


@pytest.fixture
def calling(chat_with):
    flows = {
        "go": flow({"type": "call", "flow": "middle"}, text("back with {{ n }}")),
        "middle": flow({"type": "jump", "flow": "ask"}, examples=None),
        "ask": flow(form({"n": "integer"}), text("{{ 6 // n }}"), examples=None),
        "hours": flow(text("9 to 5")),
        "again": flow({"type": "call", "flow": "again"}),
    }
    return chat_with(with_error_flow(flows), model=False)


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (["/go", "2"], ["3", "back with 2"]),
        (['/go{"n": 3}'], ["2", "back with 3"]),
        (["/go", "/hours", "/go", "1"], ["6", "back with 1"]),
        (["/go", "/cancel"], ["All right, I have cancelled that."]),
        (["/go", "0"], ["SORRY"]),
        (["/again"], ["SORRY"]),
    ],
)
async def test_a_called_flow_returns_to_its_caller_or_ends_with_it(calling, messages, expected):
    assert (await calling.send(*messages)).texts == expected
    assert calling.conversation.state.stack == []


@pytest.fixture
async def shop():
    async def answer(request):
        server.seen.append((request.method, request.raw_path, request.headers, await request.text()))
        return web.Response(
            status=int(request.query.get("status", 200)), text=request.query.get("body", '{"items": [{"price": 2.5}]}')
        )

    application = web.Application()
    application.router.add_route("*", "/{path:.*}", answer)
    async with TestServer(application) as server:
        server.seen = []
        yield server


def requesting(chat_with, url, **settings):
    request = {"type": "http", "url": url, "save": [{"slot": "price", "path": "items.0.price"}], **settings}
    nodes = (
        form({"name": "text"}),
        request,
        text("{{ price }}", next=None),
        text("failed {{ http_status }}", id="failed"),
    )
    return chat_with(with_error_flow({"go": flow(*nodes)}), model=False)


async def test_a_request_encodes_slots_and_saves_fields_of_the_answer(chat_with, shop):
    body = [{"name": "guest.name", "value": "{{ name }}"}, {"name": "n", "value": "{{ 2 }}"}]
    url = f"http://127.0.0.1:{shop.port}/größe/{{{{ name }}}}?q={{{{ name }}}}"
    chat = requesting(chat_with, url, method="POST", body=body, headers=[{"name": "X-Name", "value": "{{ name }}"}])
    reply = await chat.send("/go", '../a&b="c"')
    method, path, headers, sent = shop.seen[0]
    encoded = "..%2Fa%26b%3D%22c%22"
    assert (method, path) == ("POST", f"/gr%C3%B6%C3%9Fe/{encoded}?q={encoded}")
    assert (json.loads(sent), headers["X-Name"]) == ({"guest": {"name": '../a&b="c"'}, "n": 2}, '../a&b="c"')
    assert (reply.texts, reply.only("HttpCallEvent").status) == (["2.5"], 200)
    await chat.send("/go", "x")
    assert len({headers["Idempotency-Key"] for _, _, headers, _ in shop.seen}) == 2
    assert ((await chat.send("/go", "a\nX-Evil: 1")).texts, len(shop.seen)) == (["SORRY"], 2)


@pytest.mark.parametrize(
    ("query", "on_error", "expected"),
    [("status=503", "failed", "failed 503"), ("status=404", None, "SORRY"), ("body=plain", "failed", "failed 200")],
)
async def test_a_failed_request_takes_its_edge_or_the_error_flow(chat_with, shop, query, on_error, expected):
    reply = await requesting(chat_with, f"http://127.0.0.1:{shop.port}/?{query}", on_error=on_error).send("/go", "x")
    assert (reply.texts, reply.failure.cause, reply.slots["price"]) == ([expected], "http", None)


UTTER = action("api.set_slot('sent', await api.stream_utter(messages=[{'role': 'user', 'content': 'slowly: a|b'}]))")
STRUCTURE = action("""
    import datetime, pydantic
    class Stop(pydantic.BaseModel):
        city: str
        day: datetime.date
    class Trip(pydantic.BaseModel):
        title: str
        stops: list[Stop]
    stream = await api.a_stream_call_response_model(response_model=Trip, messages=[{"role": "user", "content": "x"}])
    api.set_slot("day", (await api.stream_response_model(stream)).stops[0].day)
""")
TRIP = ['{"title": "No', 0.1, 'rth", "stops": [{"city": "Ulm", "day": "2031-0', 0.1, '6-01"}]}']


def acting(chat_with, script, body=None):
    node = run("act.py") | ({"post_processing": {"script": "post.py"}} if body else {})
    return chat_with(
        with_error_flow({"go": flow(node)}, {"act.py": script, "post.py": processor("default", body or "pass")})
    )


@pytest.mark.parametrize(
    ("body", "deltas"), [(None, ["a", "b"]), ("return given.upper()", ["AB"]), ("1 / 0", ["SORRY"])]
)
async def test_stream_utter_goes_through_the_nodes_post_processor(chat_with, body, deltas):
    reply = await acting(chat_with, UTTER, body).send("/go")
    assert (reply.deltas, reply.slots.get("sent", "SORRY")) == (deltas, "".join(deltas))


async def test_a_structured_stream_sends_ever_more_complete_objects(chat_with, model_server):
    model_server.queue(text_reply(*TRIP))
    chat = acting(chat_with, STRUCTURE)
    reply = await chat.send("/go")
    whole = {"title": "North", "stops": [{"city": "Ulm", "day": "2031-06-01"}]}
    assert (reply.only("BotMessageEvent").data, reply.slots["day"]) == (whole, date(2031, 6, 1))
    assert chat.partials[0] != whole == chat.partials[-1]
    assert model_server.requests[0]["response_format"]["json_schema"]["schema"]["required"] == ["title", "stops"]


async def test_with_a_stage_active_only_the_finished_and_processed_object_is_sent(chat_with, model_server):
    model_server.queue(text_reply(*TRIP))
    chat = acting(chat_with, STRUCTURE, "return given.upper()")
    data = (await chat.send("/go")).only("BotMessageEvent").data
    assert (data, chat.partials) == ({"title": "NORTH", "stops": [{"city": "ULM", "day": "2031-06-01"}]}, [])


async def test_an_object_that_does_not_fit_is_taken_back(chat_with, model_server):
    model_server.queue(text_reply(*TRIP[:3]))
    reply = await acting(chat_with, STRUCTURE).send("/go")
    assert (reply.texts, len(reply.payloads("MessageAbortedEvent"))) == (["SORRY"], 1)
    assert "does not fit Trip" in reply.failure.message
