"""A new bot from nothing, through the browser alone, in German. Every screen on the way is checked by axe.

With SCREENSHOTS set to a folder, each screen is checked in both languages and themes, and saved there.
"""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.studio import PASSWORD, USERNAME
from tests.support.wording import FRONTEND, wording

# The other browser tests are all in English.
LOOKS = [("de", "dark"), *([("en", "light")] if os.environ.get("SCREENSHOTS") else [])]
AXE = FRONTEND / "node_modules/axe-core/axe.min.js"
SERIOUS_FINDINGS = """async () => {
  await Promise.allSettled(
    document.getAnimations().filter((a) => a.effect.getTiming().iterations === 1).map((a) => a.finished),
  );
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 160)} ${node.any[0]?.message ?? ""}`));
}"""
RULE = """\
from shared import FormValidator

class form_validator(FormValidator):
    async def run(self, tracker_api, validated_slots):
        if validated_slots["guests"] > 8:
            raise ValueError("8 max.")
        return validated_slots"""


class Newcomer:
    """Finds everything by its wording in one language."""

    def __init__(self, studio, language):
        self.studio, self.page, self.language, self.findings = studio, studio.page, language, []
        self.page.add_init_script(path=AXE)
        self.chat = self.page.get_by_role("log")

    def word(self, key, **values):
        return re.sub(r"%\{(\w+)}", lambda name: str(values[name[1]]), wording(self.language)[key])

    def find(self, role, key, **values):
        return self.page.get_by_role(role, name=self.word(key, **values), exact=True).last

    def press(self, key, **values):
        self.find("button", key, **values).click()

    def fill(self, key, text):
        self.find("textbox", key).fill(text)

    def sees(self, key, **values):
        expect(self.page.get_by_text(self.word(key, **values)).first).to_be_visible()

    def go_to(self, section):
        self.find("navigation", "workspace.sections").get_by_text(self.word(f"workspace.{section}")).click()

    def add_node(self, kind):
        self.press("canvas.add")
        self.page.get_by_role("menuitem", name=self.word(f"kinds.{kind}")).click()
        expect(self.find("heading", f"kinds.{kind}")).to_be_visible()

    def say(self, text, answer):
        self.fill("chat.message", text)
        self.press("chat.send")
        expect(self.chat).to_contain_text(answer)

    def look(self, screen):
        folder = os.environ.get("SCREENSHOTS")
        for scheme in ("light", "dark") if folder else [None]:
            if scheme:
                self.page.emulate_media(color_scheme=scheme)
                expect(self.page.locator("html")).to_have_attribute("data-mantine-color-scheme", scheme)
                self.page.screenshot(path=Path(folder, f"{screen}-{self.language}-{scheme}.png"), animations="disabled")
            self.findings += [f"{screen}, {scheme}: {finding}" for finding in self.page.evaluate(SERIOUS_FINDINGS)]
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), screen

    def look_and_close(self, screen):
        expect(self.page.locator("[role=dialog], [role=menu]").last).to_be_visible()
        self.look(screen)
        self.page.keyboard.press("Escape")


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
    me.find("textbox", "trials.cell", name="guests", row=1).fill("9")
    me.page.keyboard.press("ControlOrMeta+Enter")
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
    me.page.keyboard.press("Enter")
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
