import re
from pathlib import Path

import pytest

from runtime.bot.documents import parse_bot
from runtime.bot.folder import read_folder
from scripts_store.assist.context import script_context, with_text
from scripts_store.assist.lint.review import MAX_HINTS, Review
from scripts_store.assist.messages import Question
from scripts_store.assist.source import Source
from tests.support.bots import bot_files, flow, form, form_validator

ROOT = Path(__file__).parents[2]
FIELDS = {
    "start": {"type": "date", "validator": {"script": "start.py"}},
    "seat": {"type": "choice", "choices": ["inside", "terrace"]},
    "note": {"type": "text", "required": False},
    "phone": {"type": "phone", "required": False},
    "heater": {"type": "boolean", "when": "seat == 'terrace'"},
}
BOT = parse_bot("bot", bot_files({"go": flow(form(FIELDS, validator={"script": "form.py"}))}, {"form.py": ""}))


def review(text, script="form.py", bot=BOT):
    return Review(Question(topic="hints", context=with_text(script_context(bot, script), text), text=text))


def hints(text, script="form.py", bot=BOT):
    return [hint for hint in review(text, script, bot).hints().hints if hint.severity != "unused"]


def accepting(body):
    return form_validator(f"{body}\nreturn slots")


def rules(body):
    return [hint.rule for hint in hints(accepting(body))]


def fixed(text, hint):
    source = Source(text)
    for edit in reversed(hint.fix.edits):
        start = source.offset_of_cursor(edit.span.line, edit.span.column)
        text = text[:start] + edit.text + text[source.offset_of_cursor(edit.span.end_line, edit.span.end_column) :]
    return text


@pytest.mark.parametrize(
    "body",
    [
        'print(slots["note"])',
        'print(slots["heater"])',
        'slots["note"] += "!"',
        'slots["note"] = slots["note"].strip()',
        'if slots["note"]: pass',
        'if slots["note"] is not None: print(slots["note"])',
        'if "phone" in slots: print(slots["note"])',
        'if "note" not in slots: print(slots["note"])',
        'if slots.get("note") is None: print(slots["note"])',
        'if "note" in slots or slots["start"]: print(slots["note"])',
        'if "note" in slots: print(1)\nprint(slots["note"])',
        'if "note" in slots: return slots\nprint(slots["note"])',
        'if slots["seat"] == "terrace": print(1)\nprint(slots["heater"])',
        'if slots["start"]: print(slots["heater"])',
        'if slots["start"]: slots["note"] = ""\nprint(slots["note"])',
        'print(slots.get("note"), slots["note"])',
        'try: print(slots["note"])\nexcept ValueError: pass',
        "print(f\"{slots['note']}\")",
        'for _ in range(3):\n  if slots["start"]: continue\n  print(slots["note"])',
        'for _ in range(3): break\nprint(slots["note"])',
    ],
)
def test_a_field_that_may_be_absent_needs_a_guard(body):
    assert rules(body) == ["unguarded-field"]


@pytest.mark.parametrize(
    "body",
    [
        'print(slots["start"], slots.get("note"))',
        'if "note" in slots: print(slots["note"])',
        'if "note" in slots.keys() and slots["note"]: pass',
        'if "note" not in slots or not slots["note"]: pass',
        'if slots.get("note"): print(slots["note"])',
        'if slots.get("note") is not None: print(slots["note"])',
        'if len(slots.get("note", "")) > 3: print(slots["note"])',
        'if slots.get("note") is None: pass\nelse: print(slots["note"])',
        'if not slots.get("note"): raise ValueError("no")\nprint(slots["note"])',
        'if "note" not in slots or "phone" not in slots: return slots\nprint(slots["note"], slots["phone"])',
        'if "note" not in slots: slots["note"] = ""\nprint(slots["note"])',
        'if not slots.get("note", "").strip(): slots["note"] = "-"\nprint(slots["note"])',
        'print(slots["note"] if "note" in slots else "")',
        'print([slots["note"] for _ in range(2) if "note" in slots])',
        'slots.setdefault("note", "")\nprint(slots["note"])',
        'slots["note"] = ""\nprint(slots["note"])',
        'slots = {"note": "", "extra": 1, **slots}\nprint(slots["note"], slots["extra"])',
        'slots.update(note="", extra=1)\nprint(slots["note"], slots["extra"])',
        'for name in ("note", "phone"): slots.setdefault(name, "")\nprint(slots["note"])',
        'if all(name in slots for name in ("note", "phone")): print(slots["note"])',
        'has_note = "note" in slots\nif has_note: print(slots["note"])',
        'if note := slots.get("note"): print(note, slots["note"])',
        'assert "note" in slots\nprint(slots["note"])',
        'try: print(slots["note"])\nexcept (KeyError, ValueError): pass',
        'import contextlib\nwith contextlib.suppress(KeyError): print(slots["note"])',
        'if slots["seat"] == "terrace": print(slots["heater"])',
        'if slots["seat"] == "terrace" and slots["heater"]: pass',
        'seat = slots["seat"]\nif seat != "terrace": return slots\nprint(slots["heater"])',
        'match slots["seat"]:\n  case "terrace": print(slots["heater"])',
        'slots["total"] = 1\nprint(slots["total"])',
        'print(slots.get("your_own_name"))',
        'api.set_slot("starts", 1)\nprint(api.get_slot("starts"), api.get_slot("made_elsewhere"))',
        'await asyncio.gather(api.utter("a"), api.utter("b"))',
        "pending = api.a_call_llm([])\nprint(await pending)",
        "calls = [api.a_call_llm([]) for _ in range(2)]\nawait asyncio.gather(*calls)",
    ],
)
def test_no_false_alarm(body):
    assert rules(body) == []


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ('print("😀ä", slots["strat"])', 'print("😀ä", slots["start"])'),
        ("print(slots.get('Note'))", "print(slots.get('note'))"),
        ('if slots: raise FieldError("seats", "seats")', 'if slots: raise FieldError("seat", "seats")'),
        ('print(api.get_slot("heeter"))', 'print(api.get_slot("heater"))'),
        ('print(api.slots["heeter"])', 'print(api.slots["heater"])'),
        ('if slots["note"]: pass', 'if slots.get("note"): pass'),
        ('print(api.getslot("seat"))', 'print(api.get_slot("seat"))'),
        ('api.utter("Hi")', 'await api.utter("Hi")'),
        ("x = api.a_call_llm([])\nprint(x.strip())", "x = await api.a_call_llm([])\nprint(x.strip())"),
        ("print(api.a_call_llm([]).strip())", "print((await api.a_call_llm([])).strip())"),
        ('print(await api.get_slot("seat"))', 'print(api.get_slot("seat"))'),
        ("from shared import Feilderror", "from shared import FieldError"),
        ('print("😀", slots["seat"] is "inside")', 'print("😀", slots["seat"] == "inside")'),
    ],
)
def test_a_quick_fix_mends_the_mistake(wrong, right):
    [hint] = hints(accepting(wrong))
    assert fixed(accepting(wrong), hint) == accepting(right)
    assert hints(accepting(right)) == []


def test_ruff_finds_mistakes_and_leaves_style_alone():
    assert rules('ValueError("no")\ntime.sleep(1)\nprint(dtae)') == ["PLW0133", "ASYNC251", "F821"]
    assert rules("l=1;O=2\nif l==True : print( O,f'x' )") == []


def test_a_renamed_field_is_found_even_if_no_name_is_close():
    [hint] = hints(accepting('print(slots["seat"], slots.get("arrival"))'))
    assert (hint.message, hint.fix) == ("The form has no field `arrival`.", None)


def test_a_field_validator_has_its_names_and_may_await():
    assert hints("await tracker_api.utter(value)", "start.py") == []
    assert hints("await tracker_api.utter(value)", "unused.py") == []
    assert [hint.rule for hint in hints("tracker_api.utter(value)", "start.py")] == ["missing-await"]
    assert [hint.rule for hint in hints("def double():\n  return value", "helper.py")] == ["F821"]


def test_a_syntax_error_is_one_hint_in_the_words_of_the_drafts_check():
    [hint] = hints("x = 1\nx = = 2\nprint(y)", "unused.py")
    assert (hint.severity, hint.span.line, hint.message) == ("error", 2, "syntax error: invalid syntax")


def test_a_flood_of_hints_is_cut_short():
    found = review("print(y)\n" * (MAX_HINTS + 5), "unused.py").hints()
    assert (len(found.hints), found.left_out) == (MAX_HINTS, 5)


def test_formatting():
    assert review("if value :\n  await f( 'ä' )").formatted().text == 'if value:\n    await f("ä")\n'
    assert review("if value").formatted().text is None


@pytest.mark.parametrize("folder", sorted(ROOT.glob("examples/*/")), ids=lambda folder: folder.name)
def test_the_examples_are_clean(folder):
    bot = parse_bot(folder.name, read_folder(folder).files)
    assert [hint for name, text in bot.scripts.items() for hint in review(text, name, bot).hints().hints] == []


def test_the_starters_and_the_manual_are_clean():
    texts = [path.read_text() for path in ROOT.glob("scripts_store/starters/**/*.py")]
    texts += re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/scripts.md").read_text(), re.MULTILINE | re.DOTALL)
    assert len(texts) > 10
    assert [hint for text in texts for hint in review(text, "unused.py").hints().hints] == []


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("print(1)", ["missing-return"]),
        ('if slots["start"]:\n  return slots', ["missing-return"]),
        ("for name in slots:\n  return slots", ["missing-return"]),
        ('if slots["start"]:\n  return False\nreturn', ["missing-return"] * 2),
        ('if slots["start"]:\n  raise ValueError("No")\n  print(1)\nreturn slots', ["unreachable"]),
        ('if slots["start"]:\n  return slots\nelse:\n  raise ValueError("No")', []),
        ("try:\n  return slots\nfinally:\n  print(1)", []),
        ("def check():\n  return True\ncheck()\nreturn dict(slots)", []),
    ],
)
def test_the_course_of_a_form_validator(body, expected):
    assert [hint.rule for hint in hints(form_validator(body))] == expected


def test_run_must_take_what_it_is_given():
    [hint] = hints(re.sub(r"self, \w+,", "self,", form_validator("return slots")))
    assert hint.message == "`run` needs these parameters: `self, tracker_api, validated_slots`."


def test_a_field_is_no_attribute():
    [hint] = hints(text := form_validator("print(slots.start.day, slots.keys())\nreturn slots"))
    assert 'slots["start"].day' in fixed(text, hint)
