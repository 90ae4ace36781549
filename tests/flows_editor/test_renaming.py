import json

import pytest

from flows_editor.drafts import replace_draft
from flows_editor.reading import draft_files
from flows_editor.renaming import messages, scripts, templates
from tests.support.bots import action, bot_files, flow, form, form_validator, run, text


@pytest.fixture
def follow(admin_client, db):
    """The consequences in a draft that has the new name already, by their place."""

    def ask(files, **renaming):
        replace_draft("bot", files, "ada")
        url = "/api/editor/bots/bot/draft/renamings"
        answer = admin_client.post(url, renaming, content_type="application/json").json()
        assert draft_files("bot") == files

        def place(item):
            keys = [item["file"], item["node"], *item["location"], item["line"]]
            return " ".join(str(key) for key in keys if key is not None)

        changes = {place(change): change["after"] for change in answer["changes"]}
        return changes, {place(item): item["reason"] for item in answer["left"]}

    return ask


@pytest.mark.parametrize(
    ("template", "renamed"),
    [
        ("day {{ day }} {{day.year}} {{- day -}}", "day {{ eve }} {{eve.year}} {{- eve -}}"),
        ("{{ today }} {{ x.day }} {{ x . day }} {{ 'day' }} {{ x['day'] }}", None),
        ("{{ x | day }} {{ x is day }} {{ x is not day }} {{ f(day=1) }}", None),
        ("{# {{ day }} #}{% raw %}{{ day }}{% endraw %}", None),
        ("{{ '}} day' ~ day }} it's day", "{{ '}} day' ~ eve }} it's day"),
        ("{% if not day == x[day] %}day{% endif %}", "{% if not eve == x[eve] %}day{% endif %}"),
        (
            "{% for d in day %}{{ d | default(day) }}{% endfor %}",
            "{% for d in eve %}{{ d | default(eve) }}{% endfor %}",
        ),
        ("half done {{ day", "half done {{ eve"),
    ],
)
def test_only_variables_of_a_template_are_renamed(template, renamed):
    assert templates.rename_variable(template, "day", "eve", is_condition=False) == (renamed or template, None)


@pytest.mark.parametrize("template", ["{% for day in days %}{{ day }}{% endfor %}", "{% set eve = 1 %}{{ day }}"])
def test_a_template_with_its_own_variable_of_either_name_is_left(template):
    left, doubt = templates.rename_variable(template, "day", "eve", is_condition=False)
    assert left == template
    assert "a variable of its own" in doubt


def test_only_what_the_intent_is_compared_with_is_renamed():
    condition = "latest_intent not in ['ask', 'X'] and word == 'book' or \"X\" != latest_intent"
    renamed = templates.rename_compared(condition.replace("X", "book"), "latest_intent", "book", "stay", True)
    assert renamed.text == condition.replace("X", "stay")


def test_only_the_outer_keys_of_a_command_are_renamed():
    message = '/book {"a": {"day": "day"}, "b": "\\"day\\": }",  "X" : 1}'
    assert messages.rename_value(message.replace("X", "day"), "day", "eve") == message.replace("X", "eve")
    assert messages.rename_value('say {"day": 1}', "day", "eve") == 'say {"day": 1}'


SCRIPT = """\
class form_validator(FormValidator):
    async def run(self, api, given):
        day = "ä" + given["X"] + api.slots['X'] + api.get_slot(name="X")  # "day"
        if "X" not in given or given.get("X", "Which day?"):
            raise FieldError("X", f"{given['X']} is no day")
        api.set_slot("X", other["day"])
        print("{day}".format(**given), dict(given, day=1))
        return {**given, "X": day}
"""


def test_a_script_is_rewritten_where_that_is_sure_and_other_lines_are_listed():
    assert scripts.rename_slot(SCRIPT.replace("X", "day"), "day", "eve") == (SCRIPT.replace("X", "eve"), [6, 7], True)
    assert scripts.rename_slot("x = (\nget_slot('day')", "day", "eve") == ("x = (\nget_slot('day')", [2], False)


def test_a_slot_is_followed_through_flows_settings_scripts_and_tests(follow):
    fields = {"party": "integer", "kids": {"type": "integer", "max": "{{ guests }}", "when": "guests > 1"}}
    book = flow(
        form(fields),
        {"type": "set", "slots": [{"name": "guests", "value": "{{ guests + 1 }}"}]},
        {"type": "http", "url": "https://a.example/{{ guests }}", "save": [{"slot": "guests"}]},
        text("Our guests", buttons=[{"title": "Again", "payload": '/book{"guests": 2}'}]),
    )
    files = bot_files({"book": book}, {"a.py": "get_slot('guests')\nx = 'guests'"}, instructions="For {{ guests }}")
    event = {"type": "FormValidationSuccessEvent", "payload": {"validated_slots": {"guests": 2, "kids": 1}}}
    step = {"user": '/book{"guests": 2}', "model": {"arguments": {"guests": 2}}, "events": [event]}
    files["tests/t.yaml"] = json.dumps({"slots": {"guests": 1}, "steps": [step, {"set_slots": {"guests": 3}}]})
    changes, left = follow(files, kind="slot", old="guests", new="party", flow="book", form="details")
    assert changes == {
        "bot.yaml instructions": "For {{ party }}",
        "flows/book.yaml details fields 1 max": "{{ party }}",
        "flows/book.yaml details fields 1 when": "party > 1",
        "flows/book.yaml step1 slots 0 name": "party",
        "flows/book.yaml step1 slots 0 value": "{{ party + 1 }}",
        "flows/book.yaml step2 url": "https://a.example/{{ party }}",
        "flows/book.yaml step2 save 0 slot": "party",
        "flows/book.yaml step3 buttons 0 payload": '/book{"party": 2}',
        "tests/t.yaml slots": "party",
        "tests/t.yaml steps 1 set_slots": "party",
        "tests/t.yaml steps 0 user": '/book{"party": 2}',
        "tests/t.yaml steps 0 model 0 arguments": "party",
        "tests/t.yaml steps 0 events 0 payload validated_slots": "{party: 2, kids: 1}",
        "scripts/a.py": "get_slot('party')\nx = 'guests'",
    }
    assert left == {"scripts/a.py 2": "This mentions guests."}

    changes, left = follow(files, kind="slot", old="guests", new="not", flow="book", form="details")
    assert not changes
    assert "Nothing can refer to not" in left["bot.yaml instructions"]


def test_two_forms_with_one_field_name_each_keep_what_is_theirs(follow):
    reads = form_validator("return {'a': slots['day']}")
    mine = form({"eve": "date"}, id="mine", validator={"script": "mine.py"})
    theirs = form({"day": "date"}, id="theirs", validator={"script": "theirs.py"})
    buttons = [{"title": flow_id, "payload": f'/{flow_id}{{"day": 1}}'} for flow_id in ("both", "other")]
    flows = {
        "both": flow(mine, text("{{ day }}"), run("shared.py"), theirs, text("{{ day }}"), run("shared.py")),
        "other": flow(form({"day": "date"}), text("{{ day }}")),
        "third": flow(text("{{ day }}", buttons=buttons)),
    }
    files = bot_files(flows, {"mine.py": reads, "theirs.py": reads, "shared.py": action("api.get_slot('day')")})
    changes, left = follow(files, kind="slot", old="day", new="eve", flow="both", form="mine")
    assert changes.keys() == {"flows/both.yaml step1 text", "scripts/mine.py"}
    unclear = ["flows/third.yaml step0 text", "flows/third.yaml step0 buttons 0 payload", "scripts/shared.py 5"]
    assert left == dict.fromkeys(unclear, "This may mean the day of both/theirs, other/details.")


def test_a_flow_and_a_node_are_followed_into_messages_conditions_scripts_and_tests(follow):
    buttons = [{"title": "a", "payload": '/book{"a": 1}'}, {"title": "b", "payload": "/booking"}]
    fork = {"type": "condition", "branches": [{"when": "latest_intent == 'book' or active_form == 'old'"}]}
    source = "utter('a', [{'payload': '/X'}])\napi.get_latest_intent() == 'X'\nx = 'book'"
    stay = flow(text("book", buttons=buttons), fork, run("a.py"), form({"a": "text"}))
    files = bot_files({"stay": stay}, {"a.py": source.replace("X", "book")})
    step = {"user": "/book", "model": {"call": "book"}, "stand_ins": {"old": {}}}
    other = {"start_at": "book/step0", "model": {"call": "x", "also": [{"call": "book"}]}}
    files["tests/t.yaml"] = json.dumps({"stand_ins": {"book/step2": {}}, "steps": [step, other]})

    changes, left = follow(files, kind="flow", old="book", new="stay")
    assert changes == {
        "flows/stay.yaml step0 buttons 0 payload": '/stay{"a": 1}',
        "flows/stay.yaml step1 branches 0 when": "latest_intent == 'stay' or active_form == 'old'",
        "tests/t.yaml stand_ins": "stay/step2",
        "tests/t.yaml steps 0 user": "/stay",
        "tests/t.yaml steps 0 model 0 call": "stay",
        "tests/t.yaml steps 1 start_at": "stay/step0",
        "tests/t.yaml steps 1 model 0 also 0 call": "stay",
        "scripts/a.py": source.replace("X", "stay"),
    }
    assert left.keys() == {"scripts/a.py 3"}

    changes, _ = follow(files, kind="node", old="old", new="details", flow="stay")
    assert changes == {
        "flows/stay.yaml step1 branches 0 when": "latest_intent == 'book' or active_form == 'details'",
        "tests/t.yaml steps 0 stand_ins": "details",
    }


def with_settings(**settings):
    return bot_files({"hello": flow(text("Hello."))}, **settings)


def response(name, **variation):
    return {"name": name, "variations": [variation]}


def test_a_slot_is_renamed_in_responses_and_in_both_parts_of_a_payload(follow):
    asked = {"source": "text", "when": "requested_slot == 'day' and not day"}
    files = with_settings(
        slots=[{"name": "eve", "mappings": [asked]}],
        responses=[
            response(
                "done", data='{"day": "{{ day }}"}', buttons=[{"title": "Go", "payload": '/a.b{"day": "{{ day }}"}'}]
            )
        ],
    )
    assert follow(files, kind="slot", old="day", new="eve") == (
        {
            "bot.yaml slots 0 mappings 0 when": "requested_slot == 'eve' and not eve",
            "bot.yaml responses 0 variations 0 data": '{"day": "{{ eve }}"}',
            "bot.yaml responses 0 variations 0 buttons 0 payload": '/a.b{"eve": "{{ eve }}"}',
        },
        {},
    )


def test_an_intent_with_a_topic_takes_its_buttons_and_its_response_along(follow):
    buttons = [{"title": "When?", "payload": "/faq/hours"}, {"title": "Other", "payload": "/faq/hours.old"}]
    files = with_settings(intents=[{"name": "faq/open-at"}], responses=[response("answer/hours", buttons=buttons)])
    assert follow(files, kind="intent", old="faq/hours", new="faq/open-at") == (
        {
            "bot.yaml responses 0 name": "answer/open-at",
            "bot.yaml responses 0 variations 0 buttons 0 payload": "/faq/open-at",
        },
        {},
    )


def test_an_entity_is_renamed_in_conditions_and_payloads(follow):
    when = "'X' not in latest_entities or latest_entities['X'] or latest_entities.get('X') or city == 'city'"
    buttons = [{"title": "{{ latest_entities.city }}", "payload": '/inform{"city": "{{ city }}"}'}]
    files = with_settings(responses=[response("where", when=when.replace("X", "city"), buttons=buttons)])
    assert follow(files, kind="entity", old="city", new="to-wn")[0] == {
        "bot.yaml responses 0 variations 0 when": when.replace("X", "to-wn"),
        "bot.yaml responses 0 variations 0 buttons 0 title": "{{ latest_entities['to-wn'] }}",
        "bot.yaml responses 0 variations 0 buttons 0 payload": '/inform{"to-wn": "{{ city }}"}',
    }
