import os
import shutil
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.studio import GREETING, Studio
from tests.browser.windows import PATIENCE_MS, new_context, watch
from tests.support.clients import Author
from tests.support.product import Server
from tests.support.receiver import Receiver

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
THRIFTY = [
    "--disable-gpu",
    "--process-per-site",  # a new tab finds the editor's scripts compiled
    "--js-flags=--no-maglev --no-turbofan --min-semi-space-size=32",  # no page lives long enough to gain by them
]


@pytest.fixture(scope="package")  # Playwright holds this thread's event loop, which the async tests need back
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not chromium:
        pytest.fail("The browser tests need Chromium: put `chromium` on PATH, or set CHROMIUM.", pytrace=False)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET + THRIFTY)


@pytest.fixture
def faults():
    """A page error, a policy violation or a request to another host fails the test."""
    yield (found := [])
    assert not found


@pytest.fixture
def open_studio(browser, faults):
    """Opens a server in a browser that has never seen it."""
    with ExitStack() as stack:

        def open_window(server, cookies=(), **options):
            context = stack.enter_context(closing(new_context(browser, base_url=server.url, **options)))
            context.add_cookies(cookies)
            context.on("page", lambda page: watch(page, faults, server.url))
            return Studio(context.new_page())

        yield open_window


@pytest.fixture(scope="package")
def receiver():
    with closing(Receiver()) as receiver:
        yield receiver


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory, shared_model_server, receiver):
    """It may reach the receiver of webhooks, and the scripted server, which stands in for a web service."""
    mocks = f"{urlsplit(shared_model_server.url).netloc},{receiver.address}"
    with Server(tmp_path_factory.mktemp("studio"), TALKLOOM_ALLOWED_NETWORKS=mocks) as server:
        yield server


@pytest.fixture(scope="package")
def author(shared_server):
    return Author(shared_server)


@pytest.fixture(scope="package")
def idle_tab(browser, shared_server):
    """Keeps one browser's caches and its process alive from test to test."""
    with closing(new_context(browser, base_url=shared_server.url)) as context:
        (page := context.new_page()).goto("/healthz")
        yield page


@pytest.fixture
def signed_in(idle_tab, author, faults):
    """An empty tab of the shared server's administrator. Of earlier tests, the browser has only its caches."""
    context = idle_tab.context
    idle_tab.evaluate("localStorage.clear()")
    context.clear_permissions()
    context.clear_cookies()
    context.add_cookies(author.browser_cookies())

    def watch_tab(page):
        watch(page, faults, author.server.url)

    context.on("page", watch_tab)
    yield Studio(context.new_page())
    context.remove_listener("page", watch_tab)
    for page in context.pages:
        if page is not idle_tab:
            page.close()


@pytest.fixture
def open_bot(signed_in, author):
    """Imports a bot's files, and goes to that page of it."""

    def open_at(bot, files, page="", *, deploy=False):
        author.import_bot(bot, files, deploy=deploy)
        signed_in.page.goto(f"/bots/{bot}/{page}".rstrip("/"))
        return signed_in

    return open_at


@pytest.fixture
def new_bot(author, request):
    return author.call("POST", "/bots", name=request.node.name.replace("_", " "))["id"]


@pytest.fixture
def studio(signed_in, new_bot):
    """With a new bot open."""
    signed_in.page.goto(f"/bots/{new_bot}")
    expect(signed_in.chat).to_contain_text(GREETING)
    return signed_in


@pytest.fixture
def in_german(signed_in, shared_server):
    signed_in.page.context.add_cookies([{"name": "talkloom_language", "value": "de", "url": shared_server.url}])


@pytest.fixture
def own_connections(author):
    """The shared server has no model, before this test and after it."""
    yield
    for connection in author.call("GET", "/model")["connections"]:
        author.call("DELETE", f"/model/connections/{connection['name']}")


@pytest.fixture
def with_model(author, model_server, own_connections):
    author.call("POST", "/model/connections", name="scripted", base_url=model_server.url, model="scripted")
