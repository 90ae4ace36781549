"""A new bot from nothing, through the browser alone, in German. Every screen on the way is checked by axe.

With SCREENSHOTS set to a folder, each screen is checked in both languages and themes, and saved there.
"""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.browser.newcomer import Newcomer
from tests.support.clients import PASSWORD, USERNAME

# The other browser tests are all in English.
LOOKS = [("de", "dark"), *([("en", "light")] if os.environ.get("SCREENSHOTS") else [])]
RULE = """\
from shared import FormValidator

class form_validator(FormValidator):
    async def run(self, tracker_api, validated_slots):
        if validated_slots["guests"] > 8:
            raise ValueError("8 max.")
        return validated_slots"""


@pytest.mark.parametrize(("language", "scheme"), LOOKS)
def test_a_newcomer_builds_tests_and_deploys_a_bot(start_server, model_server, open_studio, language, scheme):
    server = start_server(**model_server.environment)
    me = Newcomer(open_studio(server, locale=language, color_scheme=scheme), language)
    sign_up(me, server)
    for step in (draw_a_form, check_it_by_script, process_a_stream, talk, keep_as_a_test, deploy):
        step(me)
    assert not me.findings, "\n".join(me.findings)


def sign_up(me, server):
    me.page.goto(server.setup_link)
    me.fill("session.username", USERNAME)
    me.fill("session.password", PASSWORD)
    me.look("setup")
    me.press("session.createAccount")
    me.sees("bots.lead")
    me.press("session.account")
    me.look_and_close("bots")
    me.press("bots.new")
    me.fill("settings.name", "Bistro")
    me.look("new-bot")
    me.press("common.create")
    expect(me.chat).to_contain_text({"en": "Hello!", "de": "Hallo!"}[me.language])
    me.look("first-flow")


def draw_a_form(me):
    me.press("flows.add")
    me.fill("flows.id", "table")
    me.press("common.create")
    me.fill("trigger.examples", "table please")
    me.press("canvas.add")
    me.look_and_close("node-menu")
    me.studio.page.get_by_role("group", name=f"{me.word('kinds.text')} reply", exact=True).click()
    me.fill("response.text", "Bistro {{")
    me.press("problems.count_one", count=1)
    me.look_and_close("problems")
    me.fill("response.text", "Bistro!")
    me.add_node("form")
    me.fill("field.name", "guests")
    me.fill("field.ask", "Guests?")
    me.studio.select(me.word("field.type"), me.word("fieldTypes.integer"))
    me.look("form")


def check_it_by_script(me):
    me.find("switch", "form.validationActive").check()
    me.studio.write_code(RULE)
    me.look("form-validator")
    me.press("scripts.gallery.title")
    me.sees("scripts.gallery.replace")
    me.look_and_close("gallery")
    me.press("trials.title")
    (cell := me.find("textbox", "trials.cell", name="guests", row=1)).fill("9")
    cell.press("ControlOrMeta+Enter")
    expect(me.page.get_by_role("table")).to_contain_text("8 max.")
    me.look("validator-trial")
    me.press("common.close")


def process_a_stream(me):
    me.add_node("llm")
    me.fill("response.prompt", "Thank the guest.")
    me.find("switch", "llm.postProcessing").check()
    me.studio.choose(me.word("llm.mode"), me.word("llm.modes.stream"))
    expect(me.studio.code).to_contain_text("StreamProcessor")
    me.look("llm")
    flow = me.page.url
    me.page.get_by_role("treeitem", name="llm_stream.py").click()
    me.page.get_by_role("button", name=re.compile(f"^{me.word('trials.run')}")).click()
    me.sees("trials.chunks.holdsNothing")
    me.look("chunk-tester")
    me.page.goto(flow.partition("/nodes")[0])


def talk(me):
    me.say("table please", "Guests?")
    me.say("9", "8 max.")
    me.say('/table{"guests": 4}', "HELLO FROM THE SCRIPTED MODEL.")
    me.look("chat")
    me.chat.get_by_text("HELLO FROM THE SCRIPTED MODEL.").click()
    me.sees("chat.cause.changed")
    me.look("cause")
    me.page.keyboard.press("Escape")
    me.page.get_by_role("button", name=me.word("commands.search")).click()
    expect(me.studio.dialog.locator("input")).to_be_focused()
    me.page.keyboard.type("gue")
    me.look_and_close("palette")
    me.page.get_by_role("button", name=me.word("commands.help")).click()
    me.look_and_close("shortcuts")


def keep_as_a_test(me):
    me.go_to("tests")
    me.sees("tests.empty.title")
    me.look("no-tests")
    me.go_to("content")
    me.press("tests.record.title")
    me.fill("tests.name", "Four guests")
    me.look("save-as-test")
    me.find("textbox", "tests.name").press("Enter")
    me.page.get_by_text(me.word("tests.record.open"), exact=True).click()
    expect(me.find("img", "tests.states.passed")).to_be_visible()
    me.look("test")


def deploy(me):
    me.go_to("versions")
    me.sees("deploy.never")
    me.look("no-deployments")
    me.press("deploy.deploy")
    me.sees("tests.allPass_one")
    me.fill("deploy.note", "Tables")
    me.look("deploy")
    me.press("deploy.deploy")
    me.sees("deploy.done", number=1)
    me.look_and_close("deployed")
    me.page.get_by_role("button", name="form_validator.py").click()
    me.look("deployments")
    me.page.get_by_role("link", name="table", exact=True).click()
    me.sees("versions.before")
    me.look("history")
    me.go_to("settings")
    me.sees("settings.lead")
    me.look("settings")
    me.page.goto("/model")
    me.sees("model.lead")
    me.look("model")
