"""A site of another origin that embeds the widget, and a visitor of it."""

import os
import threading
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.windows import new_context, watch


class Site(ThreadingHTTPServer):
    """On a loopback port of its own, with as strict a policy as the widget allows. `user` is the JWT in its tag."""

    def __init__(self, server, bot):
        super().__init__(("127.0.0.1", 0), _Page)
        self.talkloom, self.bot, self.user = server.url, bot, ""
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class _Page(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        tag = f'<script src="{site.talkloom}/widget.js" data-bot="{site.bot}" data-user="{escape(site.user)}" async>'
        policy = f"default-src 'none'; script-src {site.talkloom}; frame-src {site.talkloom}; img-src 'self'"
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Security-Policy", f"{policy}; require-trusted-types-for 'script'")
        self.end_headers()
        head = '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Shop</title>'
        self.wfile.write(f"{head}<main><h1>Shop</h1></main>{tag}</script>".encode())

    def log_message(self, *_):
        pass


class Visitor:
    """Has a browser of their own. `close` fails on a page error, a policy violation or a request to a third host."""

    def __init__(self, browser, site, **options):
        self.site, self.faults = site, []
        self.context = new_context(browser, **options)
        self.page = self.context.new_page()
        watch(self.page, self.faults, site.url, site.talkloom)
        self.launcher = self.page.get_by_role("button", name="Chat:")
        self.chat = self.page.frame_locator("iframe")
        self.log = self.chat.get_by_role("log")

    def close(self):
        self.context.close()
        assert not self.faults

    def open(self):
        """Loads the site, or loads it again, and opens the chat."""
        if self.page.url.startswith(self.site.url):
            self.page.reload()
        else:
            self.page.goto(self.site.url)
        self.launcher.click()
        expect(self.chat.get_by_role("heading", level=1)).to_be_visible()

    def wait_until_idle(self):
        expect(self.chat.get_by_role("main")).to_have_attribute("data-busy", "false")

    def say(self, text, into="Message"):
        self.wait_until_idle()
        box = self.chat.get_by_label(into, exact=True)
        box.fill(text)
        box.press("Enter")

    def press(self, name):
        self.chat.get_by_role("button", name=name, exact=True).click()

    def sees(self, text):
        expect(self.log).to_contain_text(text)

    def check_screen(self, name):
        """With axe. With SCREENSHOTS set to a folder, in both themes, and it is saved there."""
        folder = os.environ.get("SCREENSHOTS")
        for scheme in ("dark", "light") if folder else ("light",):
            self.page.emulate_media(color_scheme=scheme)
            assert [finding for frame in self.page.frames for finding in serious_findings(frame)] == []
            if folder:
                self.page.screenshot(path=Path(folder) / f"widget-{name}-{scheme}.png")
