"""An author who finds everything by its wording in one language, and has each screen checked."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.support.wording import wording


class Newcomer:
    def __init__(self, studio, language):
        self.studio, self.page, self.language, self.findings = studio, studio.page, language, []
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
            self.findings += [f"{screen}, {scheme}: {finding}" for finding in serious_findings(self.page)]
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), screen

    def look_and_close(self, screen):
        expect(self.page.locator("[role=dialog], [role=menu]").last).to_be_visible()
        self.look(screen)
        self.page.keyboard.press("Escape")
