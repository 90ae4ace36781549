from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.studio import GREETING


def deploy(studio, note):
    studio.textbox("Note").fill(note)
    studio.dialog.get_by_role("button", name="Deploy", exact=True).click()
    studio.button("Done").click()


def test_deploying_shows_what_changed_and_rolling_back_is_one_click(studio):
    studio.button("Deploy").click()
    deploy(studio, "First")
    studio.card("Text response greet").click()
    studio.textbox("Message").fill("Hello! <b>How</b> can I help?")
    studio.button("Deploy").click()
    expect(studio.dialog).to_contain_text("Changed node: greet")
    expect(studio.dialog.locator("ins").first).to_have_text("<b>")
    expect(studio.dialog).to_contain_text("No problems found.")

    studio.textbox("Note").fill("Bolder")
    studio.page.keyboard.press("Escape")
    studio.button("Deploy").click()
    expect(studio.textbox("Note")).to_have_value("Bolder")
    deploy(studio, "Bolder")

    studio.link("Versions").click()
    entries = studio.page.get_by_role("list", name="Deployments").get_by_role("listitem")
    expect(entries.first).to_contain_text("#2 Bolderada")
    studio.button("Roll back to #1").click()
    expect(entries.last).to_contain_text("Live")

    entries.last.get_by_role("link").click()
    studio.button("Restore as the draft").click()
    expect(studio.page.get_by_text("This is the draft now")).to_be_visible()
    studio.link("Content").click()
    expect(studio.textbox("Message")).to_have_value(GREETING)


def test_a_bot_leaves_and_comes_back_as_a_zip(studio, tmp_path):
    def upload(path):
        studio.dialog.locator("input[type=file]").set_input_files(path)
        studio.dialog.get_by_role("button", name="Import", exact=True).click()

    studio.card("Text response greet").click()
    studio.textbox("Message").fill("Typed a moment ago")
    studio.link("Versions").click()
    with studio.page.expect_download() as download:
        studio.button("Export the draft").click()
    download.value.save_as(archive := tmp_path / "bot.zip")
    with ZipFile(archive, "a") as exported:
        exported.writestr("notes.txt", "")
    (tmp_path / "text.zip").write_text("no zip")

    studio.link("All bots").click()
    studio.button("Import").click()
    upload(tmp_path / "text.zip")
    expect(studio.dialog).to_contain_text("text.zip: this is no zip file")
    upload(archive)
    expect(studio.dialog).to_contain_text("left out: notes.txt")
    studio.button("Done").click()
    expect(studio.chat).to_have_text("Typed a moment ago")
    assert "-2/" in studio.page.url
