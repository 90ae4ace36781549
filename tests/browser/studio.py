"""Drives the editor as an author does, by the names on the screen."""

import re

from playwright.sync_api import expect

from tests.support.clients import PASSWORD, USERNAME

GREETING = "Hello! How can I help?"


class Studio:
    def __init__(self, page):
        self.page = page
        self.canvas = page.get_by_role("region", name="Canvas")
        self.inspector = page.get_by_role("region", name="Inspector")
        self.chat = page.get_by_role("log", name="Conversation")
        self.dialog = page.get_by_role("dialog")
        self.save_state = page.get_by_role("status", name="Save state")
        self.code = page.locator(".monaco-editor .view-lines")

    def new_tab(self):
        page = self.page.context.new_page()
        page.goto(self.page.url)
        return Studio(page)

    def stored(self):
        """The draft as the server has it."""
        bot = re.search(r"/bots/([^/]+)", self.page.url)[1]
        return self.page.request.get(f"/api/editor/bots/{bot}/draft").json()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def textbox(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    def switch(self, name):
        return self.page.get_by_role("switch", name=name, exact=True)

    def card(self, name):
        return self.canvas.get_by_role("group", name=name, exact=True)

    def edge(self, source, target):
        return self.canvas.get_by_label(f"Edge from {source} to {target}", exact=True)

    def outlet(self, card, handle="next"):
        return self.card(card).locator(f'[data-handleid="{handle}"]')

    def fold(self, title):
        """Its name goes on with a count once something in it is set."""
        return self.page.get_by_role("button", name=re.compile(f"^{title}"))

    def connect(self, source, target, handle="next"):
        self.drag(self.outlet(source, handle), self.card(target))

    def rename(self, box, name):
        self.textbox(box).fill(name)
        self.textbox(box).press("Enter")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def choose(self, group, option):
        self.page.get_by_role("radiogroup", name=group).get_by_text(option, exact=True).click()

    def select(self, name, option):
        self.page.get_by_role("combobox", name=name, exact=True).click()
        self.page.get_by_role("option", name=option, exact=True).click()

    def enter_credentials(self, action):
        self.textbox("Username").fill(USERNAME)
        self.textbox("Password").fill(PASSWORD)
        self.button(action).click()

    def create_account(self, setup_link):
        self.page.goto(setup_link)
        self.enter_credentials("Create account")
        expect(self.page.get_by_role("heading", name="Bots")).to_be_visible()

    def open_flow(self, name):
        self.page.get_by_role("navigation", name="Flows").get_by_role("link", name=name).click()
        expect(self.page.get_by_role("application", name=f"Graph of {name}")).to_be_visible()

    def add_flow(self, name):
        self.button("Add flow").click()
        self.dialog.get_by_label("Flow id").fill(name)
        self.button("Create").click()
        expect(self.page.get_by_role("application", name=f"Graph of {name}")).to_be_visible()

    def add_node(self, kind):
        self.button("Add node").click()
        self.page.get_by_role("menuitem", name=kind).click()
        expect(self.inspector.get_by_role("heading", name=kind, exact=True)).to_be_visible()

    def write_code(self, code):
        """Pastes over the script that is shown; typed code would be indented a second time."""
        self.code.locator(".view-line").first.click(position={"x": 1, "y": 1})
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("code => navigator.clipboard.writeText(code)", code)
        self.page.keyboard.press("ControlOrMeta+v")
        expect(self.code).to_contain_text(code.splitlines()[-1].strip())

    def drag(self, source, target, right=0):
        """Drags one element to the middle of another, or that many pixels right of it."""
        source.hover()
        box = target.bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + box["width"] / 2 + right, box["y"] + box["height"] / 2, steps=8)
        self.page.mouse.up()

    def save(self):
        self.button("Save").click()
        self.wait_until_saved()

    def wait_until_saved(self):
        expect(self.save_state).to_have_text("Saved")

    def say(self, text):
        self.textbox("Message to the bot").fill(text)
        self.button("Send").click()

    def restart_chat(self):
        with self.page.expect_websocket():
            self.button("Restart the conversation").click()
