"""Completion, hover and signatures, from a real helper process. § marks the cursor."""

import json
from pathlib import Path

import pytest

from runtime.bot.documents import parse_bot
from runtime.sdk import shared
from scripts_store.assist import sdk
from scripts_store.assist.context import script_context, with_text
from scripts_store.assist.helper import Helper
from scripts_store.assist.messages import Question
from tests.support.bots import bot_files, flow, form

ROOT = Path(__file__).parents[2]
FIELDS = {
    "start": {"type": "date", "validator": {"script": "start.py"}},
    "tags": "list",
    "seat": {"type": "choice", "choices": ["inside", "terrace"]},
    "note": {"type": "text", "required": False},
}
SCRIPTS = {
    "form.py": "",
    "start.py": "",
    "helpers.py": 'def double(n: int) -> int:\n    """Twice as much."""\n    tracker_api.set_slot("total", n)\n',
}
FLOWS = {
    "go": flow(form(FIELDS, validator={"script": "form.py"}, next="nowhere")),
    "other": flow(form({"age": "integer"})),
}
BOT = parse_bot("bot", bot_files(FLOWS, SCRIPTS))
RUN = """from shared import *
class form_validator(FormValidator):
  async def run(self, tracker_api, validated_slots):
    """
STREAM = "import shared\nclass processor(shared.AdvancedStreamProcessor):\n  async def run(self, api, events{}):\n    "
HELPER = Helper("cursor", cpu_seconds=30)


async def ask(topic, marked, script="form.py", bot=BOT, **options):
    before, text = marked.partition("§")[0].split("\n"), marked.replace("§", "")
    place = {"line": len(before), "column": len(before[-1].encode("utf-16-le")) // 2 + 1}
    question = Question(
        topic=topic, context=with_text(script_context(bot, script), text), text=text, **place, **options
    )
    return json.loads(await HELPER.ask(question, "test"))


async def offered(marked, script="form.py", **options):
    return [each["label"] for each in (await ask("completions", marked, script, **options))["suggestions"]]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ('validated_slots["start"].§', "isoweekday"),
        ("if validated_slots.get('start', None).ye§", "year"),
        ('day = validated_slots["start"]\n    day.§', "year"),
        ('for tag in validated_slots["tags"]:\n      tag.§', "upper"),
        ('tracker_api.get_slot("age").§', "bit_length"),
        ('slots = tracker_api.slots\n    slots["start"].§', "year"),
        ("print(f\"{validated_slots['start'].§}\")", "year"),
        ('x = "😀😀" + validated_slots["seat"].§ + "y"', "upper"),
        ("tracker_api.get_history()[0].§", "role"),
        ("reply = await tracker_api.a_call_llm([])\n    reply.§", "upper"),
        ("tracker_api.utter(§", "buttons="),
        ("vali§", "validated_slots"),
        ("pass\ndef check(tracker_api):\n  tracker_api.§", "utter"),
        ("from loguru import logger\n    logger.§", "warning"),
        ("import aiohttp\n    async with aiohttp.ClientSession() as web:\n      web.§", "post"),
        ("from pydantic import §", "BaseModel"),
        ("import §", "loguru"),
        ("from scripts import §", "helpers"),
        ("from scripts import helpers\n    helpers.§", "double"),
    ],
)
async def test_a_form_validator_completes_without_annotations(marked, expected):
    assert expected in await offered(RUN + marked)


@pytest.mark.parametrize("annotation", ["", ": AsyncGenerator"])
async def test_an_unused_script_is_known_by_its_class(annotation):
    loop = STREAM.format(annotation) + "async for event in events:\n      "
    assert await offered(loop + "event.payload.§", "new.py") == ["text"]
    assert "utter" in await offered(loop + "api.§", "new.py")


async def test_a_field_validator_has_its_value_and_tracker():
    assert "isoweekday" in await offered("if value.§", "start.py")
    assert "utter" in await offered("x = await tracker_api.§", "start.py")
    assert (await ask("hover", "print(val§ue)", "start.py"))["code"] == "value: date"


async def test_only_the_public_sdk_is_offered():
    assert sorted(await offered("from shared import §")) == sorted(shared.__all__)
    assert sorted(await offered(RUN + "tracker_api.§")) == sorted(sdk.members(sdk.TRACKER))
    assert {"_call", "_next", "_sdk"}.isdisjoint(await offered(RUN + "tracker_api._§") + await offered(RUN + "_§"))


@pytest.mark.parametrize(
    "marked",
    ['validated_slots["§', "validated_slots.get('§')", 'raise FieldError("st§art", "")', 'if "§" in validated_slots:'],
)
async def test_the_fields_of_the_form_are_offered_with_their_types(marked):
    suggestions = (await ask("completions", RUN + marked))["suggestions"]
    details = {"start": "date", "tags": "list[str]", "seat": "str", "note": "str, optional"}
    assert {each["label"]: each["detail"] for each in suggestions} == details


@pytest.mark.parametrize("marked", ['tracker_api.get_slot("§', 'tracker_api.set_slot("§', 'tracker_api.slots["§"]'])
async def test_the_slots_of_the_bot_are_offered(marked):
    assert {"start", "age", "total"} <= set(await offered(RUN + marked))


async def test_spans_count_in_utf16():
    span = (await ask("completions", RUN + 'x = "😀", validated_slots["st§a"]'))["span"]
    assert span == {"line": 4, "column": 32, "end_line": 4, "end_column": 35}


async def test_hover_details_and_signatures_explain_in_the_authors_language():
    note = await ask("hover", RUN + 'validated_slots["no§te"]')
    assert (note["code"], note["text"][:18]) == ("note: str", "An optional field.")
    assert "`inside`, `terrace`" in (await ask("completion_details", RUN + 'validated_slots["§', label="seat"))["text"]
    utter = await ask("hover", RUN + "tracker_api.ut§ter('a')", language="de")
    assert (utter["code"][:15], utter["text"][:21]) == ("async def utter", "Sendet eine Nachricht")
    double = await ask("completion_details", "from scripts import helpers\nhelpers.§", label="double")
    assert double == {"code": "def double(n: int) -> int", "text": "Twice as much."}

    signature = await ask("signature", RUN + 'tracker_api.set_slot("total", §')
    assert signature["code"][slice(*signature["parameters"][signature["active"]])] == "value: Any"
    assert await ask("signature", RUN + 'validated_slots["st§art"]') is None
    assert await ask("hover", RUN + "# tracker_§api") is None


async def test_the_helpers_are_offered_and_explained():
    assert {"redact", "sentences"} <= set(await offered("from shared import §"))
    assert "presets=" in await offered("from shared import redact\nredact('a', §")
    assert "email, phone, iban and card" in (await ask("hover", "from shared import redact\nred§act"))["text"]


def test_all_of_the_sdk_is_described_in_both_languages():
    described = {name: text.value for owner in sdk.definitions().values() for name, text in sdk.docstrings(owner)}
    assert set(described) == {
        *sdk.definitions(),
        *(f"{c}.{member}" for c in sdk.definitions() for member in sdk.members(c)),
    }
    assert [name for name, text in described.items() if text.partition("\n")[0] in sdk.outline("de")] == []


async def test_an_imported_script_is_followed_as_it_changes():
    marked = "from scripts import helpers\nhelpers.§"
    changed = BOT.model_copy(update={"scripts": {"helpers.py": "triple = 3"}})
    assert (await offered(marked), await offered(marked, bot=changed)) == (["double"], ["triple"])
    assert await offered(marked, bot=BOT.model_copy(update={"scripts": {"form.py": ""}})) == []


@pytest.mark.parametrize(
    "marked",
    [
        "# A sentence.§",
        "x = 1.§",
        'open("./§',
        f'open("{ROOT}/§',
        "from runtime import §",
        "import talkloom.settings\ntalkloom.settings.§",
        "import scripts_store.assist.helper as own\nown.§",
        f"import sys\nsys.path.append('{ROOT}')\nfrom talkloom import §",
        "import django\ndjango.§",
        "from .... import §",
    ],
)
async def test_nothing_is_offered_in_prose_or_of_the_server(marked):
    assert await offered(marked) == []


async def test_no_script_is_run(tmp_path):
    trace = tmp_path / "ran"
    code = f"open('{trace}', 'w').close()\nimport os\nos.mkdir('{trace}')\nanswer = 42\n"
    bot = BOT.model_copy(update={"scripts": {"gi.py": code, "__init__.py": code}})
    assert "answer" in await offered(code + "from scripts import gi\ngi.§", bot=bot)
    assert not trace.exists()
