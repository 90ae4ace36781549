import os
import shutil
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.studio import GREETING, Studio
from tests.support.product import Server

PATIENCE_MS = 20_000
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) => {
  reportError(new Error(`Content security policy: ${event.violatedDirective} blocked ${event.blockedURI}`));
});
"""


@pytest.fixture(scope="module")  # Playwright holds this thread's event loop, which the async tests need back
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not chromium:
        pytest.fail("The browser tests need Chromium: put `chromium` on PATH, or set CHROMIUM.", pytrace=False)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def open_studio(browser):
    """Opens a window on a server. A page error, a policy violation or a request to another host fails the test."""
    faults = []
    with ExitStack() as stack:

        def open_window(server, cookies=(), **options):
            def check_host(request):
                if urlsplit(request.url).netloc not in ("", urlsplit(server.url).netloc):
                    faults.append(f"Request to {request.url}")

            context = browser.new_context(base_url=server.url, viewport={"width": 1280, "height": 720}, **options)
            stack.callback(context.close)
            context.set_default_timeout(PATIENCE_MS)
            context.add_cookies(cookies)
            context.add_init_script(REPORT_VIOLATIONS)
            context.on("request", check_host)
            page = context.new_page()
            page.on("websocket", check_host)
            page.on("pageerror", lambda error: faults.append(error.stack or error.message))
            return Studio(page)

        yield open_window
    assert not faults


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, shared_model_server):
    """Its HTTP nodes may reach the scripted server, which stands in for a web service."""
    mock = urlsplit(shared_model_server.url).netloc
    server = Server(tmp_path_factory.mktemp("studio"), TALKLOOM_ALLOWED_NETWORKS=mock)
    yield server
    server.kill()


@pytest.fixture(scope="session")
def login_cookies():
    return []


@pytest.fixture
def signed_in(open_studio, shared_server, login_cookies):
    """The administrator of a server that has no model."""
    studio = open_studio(shared_server, login_cookies)
    if not login_cookies:
        studio.create_account(shared_server.setup_link)
        login_cookies += studio.page.context.cookies()
    return studio


@pytest.fixture
def studio(signed_in, request):
    """With a new bot open."""
    bot = signed_in.call("POST", "/bots", name=request.node.name.replace("_", " "))
    signed_in.page.goto(f"/bots/{bot['id']}")
    expect(signed_in.chat).to_contain_text(GREETING)
    return signed_in
