"""A server with a signed-in author, and browser windows on it."""

import os
import shutil
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.clients import Author, import_bot
from tests.support.product import Server

EXAMPLES = Path(__file__).parents[2] / "examples"


class Bench:
    def __init__(self, server, author, browser):
        self.server, self.author, self.browser = server, author, browser

    def import_bot(self, bot, files):
        import_bot(self.server, bot, files)

    def import_example(self, bot):
        self.server.run("import", EXAMPLES / bot)

    @contextmanager
    def window(self, width=1280, height=720, **options):
        """A page of the signed-in author, with an empty cache."""
        size = {"width": width, "height": height}
        with closing(self.browser.new_context(base_url=self.server.url, viewport=size, **options)) as context:
            cookies = self.author.session.cookies.items()
            context.add_cookies([{"name": name, "value": value, "url": self.server.url} for name, value in cookies])
            yield context.new_page()


@contextmanager
def running_editor(**variables):
    """`variables` go into the server's environment."""
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not chromium:
        raise SystemExit("This benchmark needs Chromium: put `chromium` on PATH, or set CHROMIUM.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder), **variables)
        try:
            with closing(playwright.chromium.launch(executable_path=chromium)) as browser:
                yield Bench(server, Author(server), browser)
        finally:
            server.kill()
