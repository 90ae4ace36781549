"""A conversation becomes a test that passes on the same bot, by way of the editor's document and the file."""

from contextlib import closing
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from aiohttp import web

from runtime.bot.checks import runnable_bot
from runtime.bot.folder import read_folder
from runtime.engine import events
from runtime.engine.handover import Attend, HandBack, TimeOut
from runtime.engine.interventions import SetSlot, StartAt
from runtime.engine.memory import MemoryConversation
from runtime.engine.ports import Listener
from runtime.engine.reminders import Remind
from runtime.testing.document import as_document, write_document
from runtime.testing.reading import read_tests
from runtime.testing.recording.conversation import NothingToRecord, PastTurn, record
from runtime.testing.report import as_text
from runtime.testing.runner import run_tests
from tests.support.bots import action, flow, form, llm, llm_bot, make_bot, processor, run, text, with_error_flow
from tests.support.canned_actions import CannedActions, reminder_event, server_action, slot_event
from tests.support.model_server import Reply, call_reply, chunk, text_reply

PATH = "tests/recorded.yaml"
BEGINNING = datetime(2031, 5, 30, 21, 58, 40, tzinfo=UTC)


def example(name):
    return runnable_bot(name, read_folder(Path(__file__).parents[3] / "examples" / name).files)


@pytest.fixture
def talk(toolbox, chat_model, model_server):
    """An item is a message, None to open the chat, an intervention, or the time that passes."""

    async def turns_of(bot, *items, model=True):
        conversation = MemoryConversation(bot, toolbox.services("test", chat_model if model else None), Listener())
        turns, now = [], BEGINNING
        for item in items:
            if isinstance(item, timedelta):
                now += item
            else:
                turn = await conversation.send(item, now)
                turns.append(PastTurn(turn.events, deepcopy(turn.state), now))
        return turns

    return turns_of


def file_of(bot, turns, **options):
    test, notes = record(bot, turns, **options)
    return write_document(as_document(test), PATH, None), notes


@pytest.fixture
def result_of(toolbox):
    return lambda bot, source: run_tests(bot, read_tests({PATH: source}), toolbox.services("test", None))


@pytest.fixture
def passing_file(result_of):
    async def recorded(bot, turns, **options):
        source, notes = file_of(bot, turns, **options)
        result = await result_of(bot, source)
        assert result.passed, f"{source}\n{as_text(result)}"
        assert notes == []
        return source

    return recorded


async def test_the_guesthouse_by_rules_across_midnight(talk, passing_file):
    bot = example("guesthouse")
    messages = [None, "Book a room", "007", timedelta(hours=3), "tomorrow", "3 June", "9", "2", "Lake view"]
    source = await passing_file(bot, await talk(bot, *messages, model=False))
    assert "  - after: 3 hours\n    user: tomorrow\n" in source
    assert "start_date: 2031-06-01\n" in source
    assert "      - Book a room\n" in source
    assert "requested_slot" not in source
    assert "  - user: Book a room\n    bot: What name shall I book it under?\n  - user:" in source


async def test_the_cargo_bikes_with_calls_chunks_and_a_failing_model(talk, passing_file, model_server):
    bot = example("lastenrad")
    await talk(bot, "Ich ziehe um")
    start = next(name for tool in model_server.requests[0]["tools"] if "mieten" in (name := tool["function"]["name"]))
    model_server.queue(
        text_reply("Wählen Sie die 4", "71", '1, "bis"\n1', "8 Uhr."),
        Reply(["Kaputt"], status=400),
        call_reply(start, '{"abholung": "2031-06-01", "rueckgabe": "2031-07-01", "ladung": "Umzug"}'),
    )
    wish = "Ich bräuchte vom 1.6.2031 bis zum 1.7.2031 ein Rad für den Umzug."
    turns = await talk(bot, None, "Wie erreiche ich die Werkstatt?", "Und der Akku?", wish, "a@example.com", "2.6.2031")
    source = await passing_file(bot, turns)
    assert '- ["Wählen Sie die 4", "71", "1, \\"bis\\"\\n1", "8 Uhr."]' in source
    assert "cause: model" in source
    assert "call: start_mieten\n" in source
    assert "preis: 48" in source


async def test_several_calls_in_a_reply_and_malformed_ones(talk, passing_file, model_server):
    bot = with_error_flow({"book": flow(form({"guests": "integer", "zip": "text", "day": "date"}))})
    calls = [
        {"index": index, "id": f"c{index}", "function": {"name": name, "arguments": arguments}}
        for index, (name, arguments) in enumerate(
            [("unknown", "{}"), ("fill_details", '{"guests": 3}'), ("fill_details", '{"zip": "12345"}')]
        )
    ]
    model_server.queue(Reply([chunk({"tool_calls": calls}), chunk({}, "tool_calls")]), call_reply("fill_details", "{"))
    source = await passing_file(bot, await talk(bot, "/book", "3 of us, from 12345", "well, let me see"))
    assert "also:" in source
    assert 'zip: "12345"' in source
    assert "fails:" in source


async def test_a_post_processor_that_asks_the_model_while_it_streams(talk, passing_file, model_server):
    asks = "return await api.a_call_llm(messages=[{'role': 'user', 'content': 'say: <|' + given}])"
    bot = llm_bot("stream", processor("stream", asks))
    turns = await talk(bot, "slowly: a|b")
    assert "bot: <a<b\n" in await passing_file(bot, turns)


@pytest.fixture
async def shop():
    async def answer(request):
        kind = request.match_info["kind"]
        if kind == "json":
            return web.json_response({"id": "4", "count": 4, "day": "2031-06-01", "deep": [None, {"a, b": 1.5}]})
        return web.Response(text="Busy" if kind == "busy" else "x" * 30_000, status=503 if kind == "busy" else 200)

    application = web.Application()
    application.add_routes([web.get("/{kind}", answer)])
    runner = web.AppRunner(application)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    flows = {
        kind: flow({"type": "http", "url": f"{url}/{kind}", "save": [{"slot": "got"}]})
        for kind in ("json", "busy", "long")
    }
    yield with_error_flow(flows)
    await runner.cleanup()


async def test_answers_of_servers_become_stand_ins(talk, passing_file, shop):
    source = await passing_file(shop, await talk(shop, "/json", "/busy"))
    assert 'id: "4"\n' in source
    assert "status: 503\n" in source
    _, notes = file_of(shop, await talk(shop, "/long"))
    assert notes == [
        "Step 1: A server's answer was too long to be recorded whole. Complete it, or write a shorter one."
    ]


async def test_actions_are_recorded_on_request(talk, passing_file, result_of):
    draws = "import uuid, datetime\napi.set_slot('day', datetime.date(2031, 6, 1))\nawait api.utter(str(uuid.uuid4()))"
    flows = {"draw": flow(run("draw.py"), text("{{ day.year }}")), "crash": flow(run("crash.py"))}
    bot = with_error_flow(flows, {"draw.py": action(draws), "crash.py": action("1 / 0")})
    turns = await talk(bot, "/draw", "/crash")
    assert not (await result_of(bot, file_of(bot, turns)[0])).passed
    assert "fails: 'ZeroDivisionError" in await passing_file(bot, turns, actions=True)


async def test_edited_slots_and_a_start_at_a_node(talk, passing_file):
    seat = {"type": "choice", "choices": [{"label": "By the window", "value": "w"}, "Aisle"]}
    fields = {"guests": "integer", "zip": "text", "day": "date", "seat": seat}
    bot = make_bot(
        {"book": flow(form(fields), text("{{ guests + 1 }} {{ zip }} {{ day.year }} {{ seat }} {{ more }}"))}
    )
    edits = {"guests": "four", "zip": "12345", "more": '["4", 4]', "day": "tomorrow", "seat": "By the window"}
    items = [StartAt("book", "details"), *(SetSlot(*edit) for edit in edits.items()), SetSlot("zip", None)]
    source = await passing_file(bot, await talk(bot, *items, StartAt("book", "step1"), model=False))
    assert "  - start_at: book/details\n    bot: guests?\n" in source
    assert "  - set_slots:\n      guests: 4\n    bot: zip?\n" in source
    assert "bot: 5 12345 2031 w " in source


async def test_seconds_are_kept_where_they_end_a_session(talk, passing_file):
    bot = make_bot({"book": flow(form({"guests": "integer"}))}, session={"expires_after_minutes": 1})
    turns = await talk(bot, "/book", timedelta(seconds=70), "4", model=False)
    assert "after: 70 seconds" in await passing_file(bot, turns)


async def test_a_sensitive_value_is_left_to_be_made_up(talk, result_of):
    fields = {"pin": {"type": "text", "sensitive": True}}
    bot = make_bot({"pay": flow(form(fields), text("Got {{ pin }}.")), "chat": flow(llm())}, fallback_flow="chat")
    source, notes = file_of(
        bot, await talk(bot, "/pay", "/cancel", "Is secret77 right?", "/pay", "secret77", model=False)
    )
    assert "secret77" not in source
    assert notes == ["Sensitive values are not recorded. Replace •••• with a made-up value in step 3, 5."]
    assert "steps[4].user: •••• stands for a sensitive value" in as_text(await result_of(bot, source))
    made_up = source.replace("user: ••••", "user: other88").replace("Is ••••", "Is other88")
    assert (await result_of(bot, made_up)).passed


async def test_the_test_ends_before_a_stopped_reply(talk):
    bot = make_bot({"hi": flow(text("Hello."))})
    turns = await talk(bot, "/hi", "/hi", "/hi")
    turns[1].events.append(events.AuthorEvent(payload=events.Intervention(did="stop")))
    test, notes = record(bot, turns)
    assert len(test.steps) == 1
    assert "the reply that you stopped" in notes[0]
    with pytest.raises(NothingToRecord):
        record(bot, turns[1:])


@pytest.mark.parametrize(
    "ending", [[Attend("ada", "Hello"), timedelta(minutes=9), "hi", HandBack("ada")], [TimeOut(True)]]
)
async def test_a_handover_and_a_vouched_user(talk, passing_file, ending):
    bot = make_bot({"help": flow({"type": "handover", "on_timeout": "step1"}, text("Bye {{ user.name }}"))})
    turns = await talk(bot, SetSlot("user", '{"id": "007", "name": "Bo"}'), "/help", *ending, model=False)
    source = await passing_file(bot, turns[1:])
    assert "Bye Bo" in source
    assert "Hello" not in source


def pizza_bot(server):
    fields = {"size": {"type": "text", "ask": None, "ask_action": "action_ask_size"}}
    order = flow(
        form(fields, validation_action="validate_order", understanding="rules"),
        server_action("action_bake", id="action_bake"),
        server_action("action_bake"),
    )
    baked = {"name": "utter_baked", "variations": [{"text": "A {{ size }} one.", "image": "pizza.png"}]}
    flows = {"order": order, "ready": flow(server_action("action_gone"))}
    return with_error_flow(flows, action_server=server, responses=[baked])


async def test_a_bot_with_an_action_server_which_the_test_then_leaves_alone(talk, passing_file):
    sdk_keys = {"text": None, "buttons": [], "custom": {}, "attachment": None}
    bakes = [{"events": [reminder_event("ready", BEGINNING)]}, {"responses": [{"response": "utter_baked", **sdk_keys}]}]
    actions = CannedActions(
        action_ask_size={"responses": [{"text": "Size?", "attachment": {"sizes": 2}}]},
        validate_order=lambda tracker: {"events": [slot_event("size", "L" if tracker["slots"].get("size") else None)]},
        action_bake=lambda _: bakes.pop(),
    )
    with closing(actions):
        turns = await talk(bot := pizza_bot(actions.settings), "/order", "large", Remind(early=True))
        calls = len(actions.calls)
        source = await passing_file(bot, turns)
        assert len(actions.calls) == calls
    assert all(part in source for part in ("then:", "reminder: true", "pizza.png", "status: 404", '{"sizes": 2}'))
    assert "custom" not in source
    assert "fails:" in await passing_file(bot, await talk(bot, "/order"))  # now that the server is down


async def test_actions_are_stood_in_for_by_name_and_call_by_call(result_of):
    source = """
        stand_ins: {validate_order: {}}
        steps:
          - {user: /order, stand_ins: {action_ask_size: {says: "Size?"}}, bot: "Size?"}
          - user: large
            stand_ins:
              validate_order: {slots: {size: L}, request: {body: {tracker: {slots: {size: large}}}}}
              action_bake: {says: utter_baked, then: {says: Enjoy.}}
            bot: [A L one., pizza.png, Enjoy.]
    """
    bot = pizza_bot({"url": "http://127.0.0.1/webhook"})
    assert (result := await result_of(bot, source)).passed, as_text(result)
    for old, new, complaint in [
        ("action_bake:", "action_cake:", "The action action_bake has no stand-in"),
        ("{size: large}", "{size: small}", "stand_ins.validate_order.request.body.tracker"),
        ("says: Enjoy.", "says: Enjoy., json: {}", "then[0]: an answer is either written out"),
        ("user: large", "reminder: true", "No reminder is due."),
    ]:
        assert complaint in as_text(await result_of(bot, source.replace(old, new)))
