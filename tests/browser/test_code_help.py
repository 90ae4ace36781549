import re

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.support.bots import bot_files, flow, form

FIELDS = {"start": "date", "note": {"type": "text", "required": False}}
VALIDATOR = """import re
from shared import FormValidator


class form_validator(FormValidator):
    async def run(self, tracker_api, validated_slots):
        print( validated_slots["strat"] )
        if validated_slots["note"]:
            tracker_api.utter("Noted.")
        """
SCRIPTS = {"check.py": VALIDATOR, "long.py": "".join(f"line_{number} = 0\n" for number in range(1, 301))}
BOT = bot_files({"go": flow(form(FIELDS, validator={"script": "check.py"}))}, SCRIPTS)


def saved(studio):
    studio.press("ControlOrMeta+s")
    studio.wait_until_saved()
    return {name: script["content"] for name, script in studio.stored()["scripts"].items()}


def follow_link(page, address):
    page.evaluate("address => history.pushState(null, '', address)", address)


def is_uncovered(locator):
    return locator.evaluate("""element => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const corners = [[left + 8, top + 8], [right - 8, bottom - 8]];
        return corners.every(corner => element.contains(document.elementFromPoint(...corner)));
    }""")


def test_writing_a_validator_with_help(open_bot):
    studio = open_bot("helped", BOT, "flows/go/nodes/details")
    page, keys = studio.page, studio.page.keyboard
    hints = page.get_by_role("list", name="Hints").get_by_role("listitem")
    suggestions = page.locator(".suggest-widget.visible")
    mistakes = ["return validated_slots", "Did you mean start?", "note is optional", "utter does nothing without await"]
    expect(hints).to_contain_text(mistakes)
    expect(page.locator(".squiggly-warning")).not_to_have_count(0)
    assert serious_findings(page, ".nokey:has(> ul)") == []

    studio.button("Add await").click()
    expect(hints).to_have_count(3)
    hints.get_by_text("Line 7").click()
    keys.press("ControlOrMeta+.")
    expect(page.locator(".action-widget").first).to_contain_text("Change to start")
    keys.press("Enter")
    expect(hints).to_have_count(2)
    studio.button("Read it with .get()").click()
    expect(hints).to_have_count(1)

    keys.press("ControlOrMeta+End")
    keys.type('day = validated_slots["')
    expect(suggestions.locator(".monaco-list-row")).to_have_text([re.compile("start.*date"), re.compile("optional")])
    assert is_uncovered(suggestions)
    keys.press("Enter")
    keys.type('"].isow')
    expect(suggestions).to_contain_text("isoweekday")
    keys.press("Tab")
    keys.type("()\ntracker_api.set_slot(")
    expect(page.locator(".parameter-hints-widget .parameter.active")).to_have_text("name: str")
    keys.type('"day", day)')
    for line in ("if day > 5:", 'raise ValueError("Closed")', "return validated_slots"):
        keys.type(f"\n{line}")
        # Monaco indents by a line only once it has coloured it.
        expect(studio.code.locator(".view-line", has_text=line).locator("span > span:not(.mtk1)").first).to_be_visible()
    expect(studio.inspector).to_contain_text("No mistakes found")
    studio.button("Format").click()
    expect(studio.code).to_contain_text('print(validated_slots["start"])')
    text = saved(studio)["check.py"]
    assert 'if validated_slots.get("note"):\n            await tracker_api.utter(' in text
    assert 'day = validated_slots["start"].isoweekday()\n        tracker_api.set_slot("day", day)\n' in text
    assert text.endswith('            raise ValueError("Closed")\n        return validated_slots\n')

    studio.button("Expand the editor").click()
    studio.dialog.locator(".view-line").get_by_text('"note"').hover()
    hover = page.locator(".monaco-hover", has_text="An optional field")
    expect(hover).to_be_visible()
    assert is_uncovered(hover)
    keys.press("ControlOrMeta+End")
    keys.type("= 1")
    saved(studio)
    expect(studio.dialog.get_by_text("syntax error")).to_have_count(1)


def test_moving_about_keeps_each_scripts_text_and_place(open_bot):
    studio = open_bot("moving", BOT, "scripts/long.py?line=200")
    page, keys = studio.page, studio.page.keyboard
    long, check = (f"/bots/moving/scripts/{name}.py" for name in ("long", "check"))
    editor = page.get_by_role("textbox", name="Code of long.py")
    expect(editor).to_be_focused()
    for key in ("ControlOrMeta+z", "Escape", "ControlOrMeta+Home"):
        keys.press(key)
    expect(studio.code).not_to_contain_text("line_200")
    follow_link(page, f"{long}?line=200")
    expect(studio.page.locator(".active-line-number")).to_have_text("200")
    keys.type("a_")

    follow_link(page, check)
    expect(studio.code).to_contain_text("form_validator")
    follow_link(page, long)
    expect(studio.code).to_contain_text("a_line_200")
    editor.focus()
    keys.type("b_")
    keys.press("Escape")
    keys.press("Escape")
    keys.press("Tab")
    expect(studio.button("Format")).to_be_focused()
    assert saved(studio) == SCRIPTS | {"long.py": SCRIPTS["long.py"].replace("line_200", "a_b_line_200")}

    studio.button("Delete script").click()
    studio.dialog.get_by_role("button", name="Delete").click()
    expect(editor).to_have_count(0)
    studio.button("Undo").click()
    follow_link(page, f"{long}?line=1")
    expect(editor).to_be_focused()
    keys.press("ControlOrMeta+z")  # the deleted script took its undo history with it
    keys.type("c_")
    assert saved(studio)["long.py"] == "c_" + SCRIPTS["long.py"].replace("line_200", "a_b_line_200")

    page.context.add_cookies([{"name": "talkloom_language", "value": "de", "url": page.url.partition("/bots")[0]}])
    page.goto(f"{check}?line=1")
    expect(page.get_by_role("list", name="Hinweise")).to_contain_text("Meinten Sie start?")
    keys.press("ControlOrMeta+f")
    expect(page.locator(".find-widget").get_by_placeholder("Suchen")).to_be_focused()
