import re
import zipfile
from io import BytesIO
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect

from tests.browser.studio import GREETING

GUESTHOUSE = Path(__file__).parents[2] / "examples" / "guesthouse"
OUTDATED = """\
name: Outdated
steps:
  # Keep me.
  - {user: Book a room, bot: Which name}
  - user: Ada
    slots: {name: Eva}
"""
SHOP_FLOW = """
trigger: {}
nodes:
  - {id: order, type: http, url: "http://127.0.0.1:9/orders", save: [{slot: number, path: id}], next: tell}
  - {id: tell, type: response, prompt: "Confirm order {{ number }}."}
"""


@pytest.fixture
def open_guesthouse(open_bot, author):
    """Opens the tests of a copy of the example with further files, and returns a function that reads the saved ones."""

    def open_copy(bot, more):
        files = {file.relative_to(GUESTHOUSE).as_posix(): file.read_bytes() for file in GUESTHOUSE.rglob("*.*")}
        studio = open_bot(bot, files | more, "tests")

        def saved_tests():
            studio.wait_until_saved()
            exported = BytesIO(author.send("GET", f"/bots/{bot}/archive").content)
            return {file.stem: file.read_text() for file in zipfile.Path(exported, f"{bot}/tests/").iterdir()}

        return studio, saved_tests

    return open_copy


def parsed(text):
    return yaml.load(text, yaml.CSafeLoader)


def state_of(studio, name):
    entry = studio.page.get_by_role("navigation", name="Tests").get_by_role("link", name=name)
    return entry.get_by_role("img").first


def step(studio, number):
    return studio.page.get_by_role("listitem", name=f"Step {number}", exact=True)


def group(scope, name):
    return scope.get_by_role("group", name=name, exact=True)


def add(studio, scope, button, item):
    scope.get_by_role("button", name=button, exact=True).last.click()
    studio.page.get_by_role("menuitem", name=re.compile(f"^{item}")).first.click()


def act(studio, action):
    studio.button("Actions for this test").click()
    studio.page.get_by_role("menuitem", name=action).click()


def test_a_failing_test_is_understood_and_accepted(open_guesthouse):
    files = {"tests/outdated.yaml": OUTDATED, "tests/broken.yaml": "# Mine.\nsteps:\n  - contain: Welcome\n"}
    studio, saved_tests = open_guesthouse("accepting", files | {"flows/shop.yaml": SHOP_FLOW})
    page = studio.page
    studio.button("Run all").last.click()
    expect(page.get_by_role("status", name="Test results")).to_have_text("2 of 6 tests fail")
    expect(page.get_by_role("link", name="shop")).to_contain_text("Not reached: order")

    page.get_by_role("list", name="Failing tests").get_by_role("link", name="Outdated").click()
    expect(group(step(studio, 1), "Reply")).to_contain_text("ExpectedWhich nameActualWhat name shall I book it under?")
    studio.button("Accept the new reply").click()
    expect(group(step(studio, 1), "Reply")).to_be_hidden()
    studio.button("Accept the new value").click()
    expect(state_of(studio, "Outdated")).to_have_accessible_name("Passed")
    step(studio, 2).get_by_role("textbox", name="Message").fill("Eva")
    expect(state_of(studio, "Outdated")).to_have_accessible_name("Passed, out of date")
    expect(state_of(studio, "three nights")).to_have_accessible_name("Passed")

    act(studio, "Duplicate")
    act(studio, "Rename")
    studio.dialog.get_by_label("Name").fill("Second")
    studio.dialog.get_by_label("File").fill("second")
    studio.button("Rename").click()
    expect(page).to_have_url(re.compile("/tests/second$"))
    act(studio, "Delete")
    expect(state_of(studio, "Second")).to_be_hidden()
    studio.button("Bring it back").click()

    page.get_by_role("link", name="broken").click()
    expect(page.get_by_role("list", name="Problems")).to_contain_text("did you mean contains?")
    studio.textbox("Text of the file").fill("# Mine.\nsteps:\n  - contains: Welcome\n")
    studio.button("Show as a conversation").click()
    expect(step(studio, 1)).to_contain_text("ContainsWelcome")

    saved = saved_tests()
    assert saved["broken"] == "# Mine.\nsteps:\n  - contains: Welcome\n"
    assert "  # Keep me.\n" in saved["outdated"]
    assert parsed(saved["second"]) == parsed(saved["outdated"]) | {"name": "Second"}
    assert parsed(saved["second"])["steps"][1] == {"user": "Eva", "slots": {"name": "Ada"}}


def test_a_test_is_written_without_yaml(open_guesthouse):
    studio, saved_tests = open_guesthouse("writing", {"flows/shop.yaml": SHOP_FLOW})
    page, inspector, keys = studio.page, studio.inspector, studio.page.keyboard
    studio.button("New test").click()
    studio.rename("Name", "An order")
    studio.textbox("Clock").fill("some day")
    expect(inspector).to_contain_text("is no date and time")
    expect(studio.save_state).to_have_text("Saved")
    page.reload()
    expect(studio.textbox("Clock")).to_have_value("some day")
    studio.textbox("Clock").fill("2031-06-01 09:30")

    studio.rename("Next message of the user", "/shop")
    expect(group(step(studio, 2), "Stand-ins")).to_contain_text("has no stand-in")
    add(studio, inspector, "Add a given", "Stand-ins")
    page.get_by_role("option", name="shop/order").click()
    stand_in = group(inspector, "Stand-ins 1")
    add(studio, stand_in, "More settings", "Answer as JSON")
    studio.textbox("Answer as JSON").fill('{"id": "17", "count": 2}')
    add(studio, inspector, "Add a given", "Model")
    expect(studio.textbox("Writes")).to_be_focused()
    keys.type("Order")
    studio.button("Start a new chunk at the cursor").click()
    expect(studio.textbox("Writes")).to_be_focused()
    keys.type(" taken.")
    add(studio, inspector, "Add a given", "Time passes")
    studio.select("Unit", "hours")
    keys.press("ControlOrMeta+Enter")
    expect(step(studio, 2).get_by_role("img").first).to_have_accessible_name("Passed")

    add(studio, inspector, "Add an expectation", "Slots")
    expect(studio.textbox("Value of number")).to_have_value('"17"')
    studio.button("Expect all replies").click()
    expect(state_of(studio, "An order")).to_have_accessible_name("Passed")
    opening, ordering = parsed(saved_tests()["an_order"])["steps"]
    assert opening["buttons"] == ["Book a room", "See prices"]
    assert ordering == {
        "after": "10 hours",
        "user": "/shop",
        "model": [["Order", " taken."]],
        "stand_ins": {"shop/order": {"json": {"id": "17", "count": 2}}},
        "bot": "Order taken.",
        "slots": {"http_status": 200, "number": "17"},
    }


def test_a_chat_is_saved_as_a_test_that_passes(studio):
    page = studio.page
    studio.link("Tests").click()
    studio.link("Go to the dev chat").click()
    studio.say("/restart")
    expect(studio.chat.get_by_text(GREETING)).to_have_count(2)
    studio.button("Save as test").click()
    studio.rename("Name", "Greets again")
    expect(studio.dialog.get_by_role("img", name="Passed")).to_be_visible()
    studio.link("Open the test").click()
    expect(step(studio, 1).get_by_role("textbox")).to_have_value(GREETING)
    expect(step(studio, 2).get_by_role("textbox", name="Message")).to_have_value("/restart")
    expect(studio.textbox("Clock")).to_have_value(re.compile(r"^\d{4}-\d\d-\d\d \d\d:\d\d$"))
    studio.link("Overview").click()
    expect(page.get_by_role("status", name="Test results")).to_have_text("The test passes")
    page.get_by_role("region", name="Test coverage").get_by_role("link", name="1 of 1").click()
    expect(studio.canvas.get_by_text("Tested", exact=True)).to_be_visible()
    studio.button("Test coverage: 1 of 1").click()
    expect(studio.canvas.get_by_text("Tested", exact=True)).to_be_hidden()
