import pytest
from playwright.sync_api import expect


def write_greeting(studio, text):
    studio.card("Text response greet").click()
    studio.textbox("Message").fill(text)


@pytest.mark.parametrize(("choice", "kept"), [("Keep mine", "Mine"), ("Take theirs", "Theirs")])
def test_a_conflict_lets_the_author_choose(studio, open_studio, shared_server, login_cookies, choice, kept):
    write_greeting(studio, "Mine")
    other = open_studio(shared_server, login_cookies)
    other.page.goto(studio.page.url)
    write_greeting(other, "Theirs")
    other.save()

    studio.button("Save").click()
    expect(studio.dialog).to_contain_text("flows/welcome.yaml was changed by ada")
    studio.button(choice).click()
    expect(studio.save_state).to_have_text("Saved")
    expect(studio.textbox("Message")).to_have_value(kept)
    other.page.reload()
    expect(other.textbox("Message")).to_have_value(kept)


def test_an_edit_made_during_a_save_stays_unsaved(studio):
    held = []
    studio.page.route("**/draft", lambda route: held.append(route), times=1)
    write_greeting(studio, "First")
    studio.page.keyboard.press("ControlOrMeta+s")
    expect(studio.save_state).to_have_text("Saving")
    studio.textbox("Message").fill("Second")
    held[0].continue_()
    expect(studio.save_state).to_have_text("Unsaved")

    studio.save()
    studio.page.reload()
    expect(studio.textbox("Message")).to_have_value("Second")


def test_unsaved_edits_outlast_navigation_and_an_expired_login(studio, request):
    write_greeting(studio, "Still here")
    studio.link("All bots").click()
    studio.link(request.node.name.replace("_", " ")).click()
    expect(studio.card("Text response greet")).to_contain_text("Still here")

    with studio.page.expect_event("dialog") as warning:
        studio.page.evaluate("setTimeout(() => location.reload())")
    warning.value.dismiss()

    studio.page.context.clear_cookies()
    studio.button("Save").click()
    expect(studio.page.get_by_text("because your login had expired")).to_be_visible()
    studio.enter_credentials("Sign in")
    expect(studio.save_state).to_have_text("Saved")
    studio.page.reload()
    expect(studio.card("Text response greet")).to_contain_text("Still here")


def test_the_save_key_takes_an_id_that_is_being_typed(studio):
    studio.card("Text response greet").click()
    studio.textbox("Node id").fill("hello")
    with studio.page.expect_response("**/draft"):
        studio.page.keyboard.press("ControlOrMeta+s")
    studio.page.reload()
    expect(studio.card("Text response hello")).to_be_visible()
