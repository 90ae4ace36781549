import json
import textwrap
from datetime import date, datetime, time
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from runtime.testing.comparing import matches
from runtime.testing.junit import as_junit
from runtime.testing.reading import read_tests
from runtime.testing.report import as_text
from runtime.testing.results import RunResult
from runtime.testing.runner import run_tests
from tests.support.bots import action, flow, form, llm, llm_bot, make_bot, processor, run, text, with_error_flow

ORDER = {
    "id": "order",
    "type": "http",
    "method": "POST",
    "url": "http://127.0.0.1:9/orders/{{ item }}",
    "body": [{"name": "guest.count", "value": "{{ count }}"}],
    "save": [{"slot": "answer"}],
}
BOT = with_error_flow(
    {
        "hi": flow(text("Hello."), text("Well?", buttons=[{"title": "Book", "payload": "/book"}])),
        "book": flow(form({"guests": "integer", "day": "date", "zip": "text"}), text("Done.")),
        "act": flow({"id": "work", **run("work.py")}, text("Total {{ total }}.")),
        "types": flow(run("types.py")),
        "crash": flow(run("crash.py")),
        "careful": flow(run("careful.py")),
        "shop": flow(ORDER),
        "talk": flow(llm()),
    },
    {
        "work.py": action("api.set_slot('total', 7)"),
        "types.py": action("await api.utter(' '.join(type(v).__name__ for v in api.slots.values()))"),
        "crash.py": action("1 / 0"),
        "careful.py": action(
            "try:\n    await api.a_call_llm(messages=[{'role': 'user', 'content': 'x'}])\nexcept Exception:\n    pass"
        ),
    },
    start_flow="hi",
    timezone="Europe/Berlin",
)


@pytest.fixture
def result_of(toolbox, chat_model, model_server):
    async def run_one(source, bot=BOT):
        tests = read_tests({"tests/one.yaml": textwrap.dedent(source)})
        result = await run_tests(bot, tests, toolbox.services("test", chat_model))
        assert model_server.requests == []
        return result

    return run_one


PASSING = {
    "messages": "steps: [{bot: [Hello., 'Well?'], contains: ell, not_contains: hello, buttons: [Book]}]",
    "a button's payload": "steps: [{buttons: {title: Book, payload: /book}}, {user: Book, bot: 'guests?'}]",
    "the default clock": "steps: [{user: /book}, {user: 4}, {user: today, slots: {guests: 4.0, day: 2030-01-07}}]",
    "time in the bot's zone": """
        now: 2031-05-30 23:30
        steps:
          - user: '/book{"guests": 1}'
          - {user: today, slots: {day: 2031-05-30}}
          - user: /cancel
          - user: '/book{"guests": 1}'
          - {after: 45 min, user: today, slots: {day: 2031-05-31, zip: null}}
    """,
    "types of starting slots": """
        slots: {a: 4, b: "4", c: 007, d: 1.5, e: true, f: 2031-06-01, g: 9:30, zip: 12345, day: "2031-06-01"}
        steps: [{user: /types, bot: int str str float bool date time str date}]
    """,
    "what an author does": """
        steps:
          - {start_at: details, bot: guests?}
          - {set_slots: {guests: 2, day: 2031-06-01}, contains: zip?, slots: {guests: 2, day: 2031-06-01}}
    """,
    "a real action": "steps: [{user: /act, bot: Total 7.}]",
    "the step's stand-in before the file's": """
        stand_ins: {work: {slots: {total: 1}}, order: }
        steps:
          - {user: /act, stand_ins: {act/work: {slots: {total: 2}, says: Wait.}}, bot: [Wait., Total 2.]}
          - {user: /act, bot: Total 1.}
    """,
    "a failing action": """
        steps:
          - user: /act
            stand_ins: {work: {fails: Broken}}
            bot: SORRY
            events: {type: FailureEvent, payload: {message: Broken, place: {node: work}}}
    """,
    "a request and its answer": """
        slots: {item: a b, count: 2}
        steps:
          - user: /shop
            stand_ins:
              order:
                status: 201
                json: {ids: [1, null], deep: {ok: true}}
                request: {method: post, url: "http://127.0.0.1:9/orders/a%20b", body: {guest: {count: 2}}}
            bot: []
            slots: {http_status: 201, answer: {ids: [1, null], deep: {ok: true}}}
    """,
    "a failing server": """
        steps:
          - user: /shop
            stand_ins: {order: {status: 503, text: Busy}}
            events: {type: FailureEvent, payload: {message: "The server answered 503: Busy"}}
    """,
    "function calls": """
        steps:
          - {user: a table for 3, model: {call: book, arguments: {guests: 3}}, slots: {guests: 3}}
          - {user: make that 5 people, model: {arguments: {guests: 5}}, slots: {guests: 5}}
    """,
    "a model that breaks off": """
        steps:
          - {user: /talk, model: {text: Half, fails: true}, bot: SORRY, events: [MessageAbortedEvent, FailureEvent]}
    """,
}


@pytest.mark.parametrize("source", PASSING.values(), ids=PASSING)
async def test_passes(result_of, source):
    result = await result_of(source)
    assert result.passed, as_text(result)


@pytest.mark.parametrize(
    ("step", "subject", "shown"),
    [
        ("bot: Hello.", "bot", '+ "Well?"'),
        ("bot: ['Well?', Hello.]", "bot", '- "'),
        ("set_slots: {guests: many}, bot: []", "set_slots", "guests has the type integer"),
        ("bot: []", "bot", '+ "Hello."'),
        ("contains: hello", "contains", 'No message contains "hello".'),
        ("not_contains: Well", "not_contains", 'A message contains "Well".'),
        ("buttons: []", "buttons", '+ "Book"'),
        ("buttons: {title: Book, payload: /cook}", "buttons", '+ "Book" -> "/book"'),
        ("user: /act, slots: {total: 8}", "slots.total", "- 8\n          + 7"),
        ("user: /act, slots: {total: null}", "slots.total", "- null"),
        ("slots: {total: 7}", "slots.total", "+ null"),
        ("events: IntentEvent", "events", "There was no IntentEvent, only NodeEnteredEvent, BotMessageEvent."),
        ("user: /hi, events: [BotMessageEvent, IntentEvent]", "events", "but not after"),
        ("user: /hi, events: {type: IntentEvent, payload: {by: model}}", "events", '+ {"by": "command"}'),
        ("user: /crash, bot: SORRY", "failure", "crash/step0, scripts/crash.py, line 5: ZeroDivisionError"),
        ("user: /talk, bot: SORRY", "failure", "Record its reply under `model`"),
        ("user: /hi, model: Hi, contains: Hello", "model", "used 0 of the 1 recorded"),
        ("user: /talk, model: {call: x}, bot: SORRY", "model", "offers no function"),
        ("user: what, model: {call: start}, bot: SORRY", "model", "Set `call` to one of them, not 'start'"),
        ("user: /shop, bot: SORRY", "stand_ins", "Give it an answer under `stand_ins`"),
        ("stand_ins: {work: {}}, contains: Hello", "stand_ins", "act/work did not run"),
        (
            "user: /shop, stand_ins: {order: {request: {method: GET}}}",
            "stand_ins.shop/order.request.method",
            '+ "POST"',
        ),
        (
            "user: /shop, stand_ins: {order: {request: {body: {guest: {count: 1}}}}}",
            "stand_ins.shop/order.request.body.guest",
            '+ {"count": null}',
        ),
        (
            "user: /talk, model: {text: Oops, fails: x}, not_contains: Oops, events: FailureEvent",
            "not_contains",
            '+ "Oops"',
        ),
    ],
)
async def test_fails(result_of, step, subject, shown):
    result = await result_of(f"steps: [{{{step}}}]")
    assert not result.passed
    assert [difference.subject for difference in result.tests[0].steps[0].differences] == [subject]
    assert shown in as_text(result)


async def test_a_tests_failure_stays_out_of_the_log(result_of, caplog):
    assert (await result_of(PASSING["a failing action"])).passed
    assert caplog.records == []


async def test_an_unrecorded_call_fails_even_if_the_script_copes(result_of):
    result = await result_of("with_model: true\nsteps: [{user: /careful, bot: []}]")
    assert "Model call 1: There is no recorded reply. Add to this step's `model` the text" in as_text(result)


async def test_a_request_that_the_file_expects_must_be_sent(result_of):
    result = await result_of("stand_ins: {order: {request: {method: POST}}}\nsteps: [{user: /hi}]")
    assert "shop/order did not run" in as_text(result)


async def test_chunks_reach_a_real_post_processor_as_recorded(result_of):
    bot = llm_bot("stream", processor("stream", "return f'<{given}>'"))
    assert (await result_of("steps: [{user: hi, model: [[a, b]], bot: <a><b>}]", bot)).passed


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("", "the test expects nothing"),
        ("steps: [{user: hi}]", "the test expects nothing"),
        ("steps: [{user: hi, contain: x}]", "steps[0].contain: unknown key; did you mean `contains`?"),
        ("steps: [{user: hi}, {bot: x}]", "steps[1]: add `user` or `open: true`"),
        ("steps: [{after: soon, bot: x}]", "steps[0].after: 'soon' is no length of time"),
        ("steps: [{start_at: gone, bot: x}]", "steps[0].start_at: there is no node 'gone'"),
        ("steps: [{start_at: work, user: hi, bot: x}]", "steps[0]: a step has only one of"),
        ("now: 2031\nsteps: [{bot: x}]", "now: '2031' is no date and time"),
        ("slots: {day: 01.06.2031}\nsteps: [{bot: x}]", "slots.day: this slot has the type date; write it like 2031"),
        ("steps: [{events: FailEvent}]", "there is no event 'FailEvent'; use FailureEvent"),
        ("steps: [{events: {type: IntentEvent, payload: {name: x}}}]", "has only intent, by"),
        ("steps: [{bot: x, stand_ins: {wrok: }}]", "no node 'wrok'; the action and HTTP nodes are act/work, "),
        ("steps: [{bot: x, stand_ins: {step0: }}]", "several flows have this node; write one of careful/step0, "),
        ("steps: [{bot: x, stand_ins: {details: }}]", "a form node takes no stand-in"),
        ("steps: [{bot: x, stand_ins: {work: {json: 1}}}]", "work.json: the stand-in of an action node has only"),
        ("steps: [{bot: x", "not valid YAML"),
    ],
)
async def test_faults(result_of, source, problem):
    result = await result_of(source)
    (found,) = result.tests[0].problems
    assert not result.passed
    assert found.file == "tests/one.yaml"
    assert problem in str(found)


async def test_a_test_that_expects_nothing_still_shows_what_it_could_expect(result_of):
    result = await result_of("steps: [{}, {user: Book}, {user: '4'}, {user: today}, {user: '12345'}]")
    opening, _, *answers = result.tests[0].steps
    assert not result.passed
    assert (opening.bot, opening.buttons[0].payload) == (["Hello.", "Well?"], "/book")
    assert [step.slots for step in answers] == [{"guests": "4"}, {"day": "2030-01-07"}, {"zip": '"12345"'}]


async def test_a_run_ends_at_its_time_limit(toolbox):
    bot = make_bot(
        {"hi": flow(text("Hello.")), "nap": flow(run("nap.py"))}, {"nap.py": action("await asyncio.sleep(60)")}
    )
    sources = {f"tests/{name}.yaml": f"steps: {{user: /{name}, contains: Hello}}" for name in bot.flows}
    first, second = (await run_tests(bot, read_tests(sources), toolbox.services("test", None), seconds=3)).tests
    assert first.passed
    assert second.problems[0].message == "the run reached its limit of 3 seconds before this test ended"


async def test_coverage_and_results_survive_json(result_of):
    result = await result_of("steps: [{user: /book, bot: 'guests?'}]")
    assert [(place.flow, place.node) for place in result.coverage.visited] == [("book", "details")]
    assert "Nodes visited: 1 of 12 (8%)\n  not visited in act: work, step1\n" in as_text(result)
    assert RunResult.model_validate_json(result.model_dump_json()) == result


async def test_sensitive_slots_are_compared_but_never_shown(result_of):
    fields = {"pin": {"type": "text", "sensitive": True}}
    bot = make_bot({"pay": flow(form(fields), text("Got {{ pin }}."), ORDER | {"url": "http://127.0.0.1:9/{{ pin }}"})})
    source = """
        steps:
          - {user: /pay}
          - {user: 'se"cret1', stand_ins: {order: }, slots: {pin: 'se"cret1'}, bot: Got ••••.}
    """
    assert (await result_of(source, bot)).passed
    result = await result_of(
        """
        steps:
          - {user: /pay, bot: 'Say se"cret1', contains: Got secret2}
          - {user: 'se"cret1', stand_ins: {order: }, slots: {pin: secret2}, bot: 'Got se"cret1.'}
        """,
        bot,
    )
    assert "slots.pin: The values differ" in as_text(result)
    assert "bot: The difference is masked." in as_text(result)
    assert "cret" not in as_text(result) + as_junit(result).decode() + json.dumps(result.model_dump())


@pytest.mark.parametrize(
    ("actual", "right", "wrong"),
    [
        (4, "4.0", "4.1"),
        (1, "1", "true"),
        (0.1 + 0.2, "0.3", "0.31"),
        (Decimal("1.50"), "1.5", "sNaN"),
        (False, "False", "0"),
        ("007", "007", "7"),
        ("", "", None),
        (None, None, "None"),
        (date(2031, 6, 1), "2031-06-01", "2031-06-01 00:00"),
        (time(9, 30), "9:30", "21:30"),
        (datetime(2031, 6, 1, 9, tzinfo=ZoneInfo("Europe/Berlin")), "2031-06-01 09:00", "2031-06-01T09:00Z"),
        ("2031-06-01T09:00:00+02:00", "2031-06-01T07:00Z", "2031-06-01"),
        ([1, "a"], ["1", "a"], ["1"]),
        ({2, 1}, ["2", "1"], ["1", "1"]),
        ({"a": {"b": 1, "c": 2}}, {"a": {"b": "1", "c": "2"}}, {"a": {"b": "1"}}),
    ],
)
def test_expected_text_is_read_as_the_actual_type(actual, right, wrong):
    assert matches(right, actual)
    assert not matches(wrong, actual)
