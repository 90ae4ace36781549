"""Nothing that an author has typed gets lost."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.studio import GREETING, Studio
from tests.support.clients import Author

# Playwright's routes miss the last request of a page that is closing.
NO_SAVES = """
const send = fetch;
window.fetch = (request) => (request.method === "PATCH" ? Promise.reject(new TypeError()) : send(request));
"""


def write_greeting(studio, text):
    studio.card("Text response greet").click()
    studio.textbox("Message").fill(text)


def is_save(request):
    return request.method == "PATCH"


def on_next_save(studio, handle):
    handlers = [handle]
    studio.page.route(
        "**/draft", lambda route: handlers.pop()(route) if handlers and is_save(route.request) else route.fallback()
    )


def stored_greeting(studio):
    return studio.stored()["flows"]["welcome"]["content"]["nodes"][0]["text"]


@pytest.fixture
def tabs(studio):
    """The first hears nothing of what the second saves, until `page.unroute_all`."""
    other = studio.new_tab()
    expect(other.chat).to_contain_text(GREETING)
    studio.page.route("**/draft", lambda route: route.abort() if route.request.method == "GET" else route.fallback())
    return studio, other


def test_edits_save_by_themselves_and_the_state_shows(studio):
    held = []
    on_next_save(studio, held.append)
    with studio.page.expect_request(is_save):
        write_greeting(studio, "First")
    studio.textbox("Message").fill("Typed during the save")
    expect(studio.save_state).to_have_text("Saving")
    held[0].continue_()
    studio.wait_until_saved()
    assert stored_greeting(studio) == "Typed during the save"


@pytest.mark.parametrize(
    ("choice", "kept", "aside"), [("Keep mine", "Mine", "Theirs"), ("Take theirs", "Theirs", "Mine")]
)
def test_a_stale_tab_gets_a_conflict_and_keeps_both_versions(tabs, choice, kept, aside):
    stale, other = tabs
    write_greeting(other, "Theirs")
    other.wait_until_saved()
    write_greeting(stale, "Mine")
    expect(stale.dialog).to_contain_text("welcome was changed by ada")
    expect(stale.dialog.locator("[data-autofocus]")).to_be_focused()
    stale.page.keyboard.type(" \n")  # as if still typing
    expect(stale.dialog.get_by_role("row").filter(has_text="text: Theirs")).to_contain_text("text: Mine")
    expect(stale.button("Combine both")).to_have_count(0)

    stale.page.keyboard.press("Escape")
    expect(stale.save_state).to_have_text("Conflict")
    stale.button("Deploy").click()
    expect(stale.dialog).to_contain_text("welcome was changed by ada")
    stale.page.unroute_all()
    stale.page.reload()
    stale.button(choice).click()
    stale.wait_until_saved()
    expect(stale.textbox("Message")).to_have_value(kept)
    assert stored_greeting(stale) == kept

    stale.link("Versions").click()
    stale.link("welcome").click()
    stale.page.get_by_role("list", name="Versions").get_by_role("link").nth(2 if aside == "Theirs" else 0).click()
    expect(stale.page.get_by_role("group", name="Differences")).to_contain_text(aside)
    stale.button("Restore").click()
    expect(stale.page.get_by_text("This is the draft now")).to_be_visible()
    assert stored_greeting(stale) == aside


def test_edits_to_different_nodes_of_a_flow_can_be_combined(tabs):
    stale, other = tabs
    other.add_node("Text response")
    other.textbox("Message").fill("Theirs")
    other.wait_until_saved()
    write_greeting(stale, "Mine")
    stale.button("Combine both").click()
    stale.wait_until_saved()
    assert [node["text"] for node in stale.stored()["flows"]["welcome"]["content"]["nodes"]] == ["Mine", "Theirs"]
    expect(stale.button("Undo")).to_be_disabled()


def test_edits_to_different_flows_or_scripts_never_conflict(tabs):
    stale, other = tabs
    other.add_flow("order")
    other.add_node("Action")
    other.wait_until_saved()
    write_greeting(stale, "Mine")
    stale.wait_until_saved()

    stale.page.unroute_all()
    write_greeting(stale, "Mine, and more")
    expect(stale.page.get_by_role("navigation", name="Flows")).to_contain_text("order")
    while stale.button("Undo").is_enabled():
        stale.button("Undo").click()
    stale.wait_until_saved()
    assert (stored_greeting(stale), list(stale.stored()["scripts"])) == (GREETING, ["order/action.py"])


def test_a_slow_save_cannot_overwrite_a_newer_one(studio):
    given_up = []

    def time_out(route):
        given_up.append(route.request)
        route.abort("timedout")

    on_next_save(studio, time_out)
    with studio.page.expect_event("requestfailed", is_save):
        write_greeting(studio, "Old")
    studio.textbox("Message").fill("New")
    studio.wait_until_saved()
    assert studio.page.request.fetch(given_up[0]).ok
    assert stored_greeting(studio) == "New"


def test_a_save_whose_answer_was_lost_is_no_conflict_and_can_be_undone(studio):
    def lose_answer(route):
        route.fetch()
        route.abort()

    studio.page.route("**/draft", lose_answer)
    write_greeting(studio, "Arrived")
    expect(studio.save_state).to_have_text("Not saved")
    studio.button("Undo").click()
    studio.page.unroute_all(behavior="wait")
    studio.wait_until_saved()
    assert stored_greeting(studio) == GREETING


def test_edits_survive_a_reload_and_a_closed_tab(signed_in, new_bot):
    studio = signed_in
    studio.page.add_init_script(NO_SAVES)
    studio.page.goto(f"/bots/{new_bot}")
    write_greeting(studio, "Before the reload")
    studio.page.on("dialog", lambda warning: warning.accept())
    studio.page.reload()
    expect(studio.textbox("Message")).to_have_value("Before the reload")

    studio.textbox("Message").fill("Before closing")
    expect(studio.save_state).to_have_text("Not saved")
    assert stored_greeting(studio) == GREETING
    url, later = studio.page.url, Studio(studio.page.context.new_page())
    studio.page.close()
    later.page.goto(url)
    expect(later.textbox("Message")).to_have_value("Before closing")
    later.wait_until_saved()
    assert stored_greeting(later) == "Before closing"


def test_edits_survive_an_expired_login(studio):
    studio.card("Text response greet").click()
    studio.page.context.clear_cookies()
    studio.textbox("Message").fill("Still here")
    expect(studio.dialog).to_contain_text("You are signed out")
    studio.page.reload()
    studio.enter_credentials("Sign in")
    expect(studio.textbox("Message")).to_have_value("Still here")
    expect(studio.chat).to_contain_text(GREETING)
    studio.wait_until_saved()

    studio.page.context.clear_cookies()
    studio.textbox("Message").fill("And again")
    studio.enter_credentials("Sign in")
    studio.wait_until_saved()
    assert stored_greeting(studio) == "And again"


def test_edits_survive_a_server_restart(open_studio, start_server):
    author = Author(server := start_server())
    studio = open_studio(server, author.browser_cookies())
    studio.page.goto(f"/bots/{author.call('POST', '/bots', name='Restarted')['id']}")
    expect(studio.chat).to_contain_text(GREETING)
    studio.card("Text response greet").click()
    expect(studio.textbox("Message")).to_be_visible()
    server.kill()
    write_greeting(studio, "While it was down")
    expect(studio.save_state).to_have_text("Not saved")
    expect(studio.page.get_by_text("Your edits are kept in this browser")).to_be_visible()
    with studio.page.expect_event("requestfailed", lambda request: request.url.endswith(".js")):
        studio.link("Settings").click()  # its code has yet to be loaded
    expect(studio.save_state).to_have_text("Not saved")

    studio.page.on("dialog", lambda warning: warning.accept())
    server.start(urlsplit(server.url).port)
    expect(studio.textbox("Name")).to_have_value("Restarted")
    studio.wait_until_saved()
    assert stored_greeting(studio) == "While it was down"


def test_a_broken_draft_still_saves_and_its_faults_show_as_they_are_typed(studio):
    write_greeting(studio, "Hello {{ name")
    expect(studio.button("1 problem")).to_be_visible()
    studio.add_node("Action")
    studio.write_code("def broken(:")
    expect(studio.button("2 problems")).to_be_visible()
    studio.wait_until_saved()
    assert (stored_greeting(studio), studio.stored()["scripts"]["welcome/action.py"]["content"]) == (
        "Hello {{ name",
        "def broken(:",
    )


def test_switching_nodes_mid_keystroke_puts_code_in_the_right_script(studio):
    for _ in range(2):
        studio.add_node("Action")
    for name in ("action", "action_2", "action", "action_2"):
        studio.card(f"Action {name}").click()
        studio.code.locator(".view-line").first.click(position={"x": 1, "y": 1})
        studio.page.keyboard.press("ControlOrMeta+End")
        studio.page.keyboard.type(f"#{name};")
        studio.page.keyboard.down("x")
    studio.page.keyboard.up("x")
    studio.wait_until_saved()
    for name in ("action", "action_2"):
        code = studio.stored()["scripts"][f"welcome/{name}.py"]["content"]
        assert code.splitlines()[-1].strip() == f"#{name};x" * 2


def test_escape_the_first_undo_and_backspace_in_code_destroy_nothing(studio):
    studio.add_node("Action")
    studio.write_code("# mine!")
    studio.page.keyboard.press("Backspace")
    for key in ("Delete", "Escape", "Escape"):
        studio.page.keyboard.press(key)
    studio.wait_until_saved()
    before = studio.stored()
    assert (before["scripts"]["welcome/action.py"]["content"], len(before["flows"]["welcome"]["content"]["nodes"])) == (
        "# mine",
        2,
    )

    studio.page.reload()
    for target in (studio.card("Action action"), studio.code.locator(".view-line").first):
        target.click()
        studio.page.keyboard.press("ControlOrMeta+z")
    studio.button("Deploy").click()
    expect(studio.dialog).to_be_visible()
    studio.page.keyboard.press("Escape")
    studio.save()
    assert studio.stored() == before


def test_undo_in_code_leaves_another_authors_lines(studio):
    studio.add_node("Action")
    studio.write_code("# mine")
    studio.wait_until_saved()
    other = studio.new_tab()
    other.write_code("# mine\n# theirs")
    other.wait_until_saved()
    studio.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(studio.code).to_contain_text("# theirs")
    studio.page.keyboard.press("ControlOrMeta+z")
    studio.save()
    assert studio.stored()["scripts"]["welcome/action.py"]["content"] == "# mine\n# theirs"


@pytest.mark.parametrize("reloads", [False, True])
def test_a_renaming_is_finished_once_the_server_is_back(studio, reloads):
    write_greeting(studio, "Hello {{ field }}")
    studio.add_node("Form")
    studio.wait_until_saved()
    studio.page.route("**/draft**", lambda route: route.abort())
    studio.rename("Name", "town")
    expect(studio.page.get_by_text("may still use the old name")).to_be_visible()
    studio.page.unroute_all()
    if reloads:
        studio.page.on("dialog", lambda warning: warning.accept())
        studio.page.reload()
    expect(studio.card("Text response greet")).to_contain_text("Hello {{ town }}")


def test_an_undo_goes_to_what_it_undoes(studio):
    studio.add_flow("order")
    studio.open_flow("welcome")
    write_greeting(studio, "Changed")
    studio.open_flow("order")
    studio.page.keyboard.press("ControlOrMeta+z")
    expect(studio.card("Text response greet")).to_contain_text(GREETING)


def test_the_save_key_takes_an_id_that_is_being_typed(studio):
    studio.card("Text response greet").click()
    studio.textbox("Node id").fill("hello")
    with studio.page.expect_response(lambda response: is_save(response.request)):
        studio.page.keyboard.press("ControlOrMeta+s")
    studio.page.reload()
    expect(studio.card("Text response hello")).to_be_visible()
