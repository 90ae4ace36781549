import re

from playwright.sync_api import expect

from tests.browser.studio import GREETING
from tests.support.clients import ApiConversation


def test_the_deploy_dialog_and_the_command_show_what_would_go_differently(studio, author, new_bot):
    studio.button("Deploy").click()
    studio.dialog.get_by_role("button", name="Deploy", exact=True).click()
    studio.button("Done").click()
    key = author.new_key()
    for text in ("/restart", "/restart", "/cancel"):
        ApiConversation(author.server, key, new_bot).send(text)

    studio.card("Text response greet").click()
    studio.textbox("Message").fill(GREETING.replace("Hello", "Welcome"))
    studio.button("Deploy").click()
    replay = studio.dialog.get_by_role("region", name="Replay", exact=True)
    expect(replay.get_by_role("status")).to_have_text("1 same2 different0 not replayable")
    expect(replay.get_by_role("button", name=re.compile("greet.*2 conversations"))).to_be_visible()
    expect(replay.locator("del")).to_have_text("Hello")
    expect(replay.locator("ins")).to_have_text("Welcome")
    expect(studio.dialog.get_by_role("button", name="Deploy", exact=True)).to_be_in_viewport()
    transcript = replay.get_by_role("link", name="Transcript, turn 1")
    first = transcript.get_attribute("href")
    studio.button("Next example").click()
    expect(transcript).not_to_have_attribute("href", first)
    studio.link("Open the node").click()
    expect(studio.dialog).to_be_hidden()
    expect(studio.page).to_have_url(re.compile("/nodes/greet$"))

    done = author.server.run("replay", new_bot, check=False)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "1 same, 2 different, 0 not replayable (3 turns).")
