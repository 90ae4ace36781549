from playwright.sync_api import expect

from tests.browser.studio import GREETING


def test_an_invited_viewer_can_only_look_until_they_are_made_an_author(studio, open_studio, shared_server):
    flow = studio.page.url
    studio.link("Settings").click()
    studio.page.get_by_role("tab", name="Team").click()
    studio.button("Invite").click()
    studio.button("Create").click()
    link = studio.dialog.get_by_role("group", name="Link").inner_text().strip()

    guest, refused, sockets = open_studio(shared_server), [], []
    guest.page.on("response", lambda response: response.status >= 400 and refused.append(response.url))
    guest.page.on("websocket", lambda socket: sockets.append(socket.url))
    guest.page.goto(link)
    guest.textbox("Username").fill("vera")
    guest.textbox("Password").fill("a walk through the hills")
    guest.button("Create account").click()
    expect(guest.page.get_by_text("Read only")).to_be_visible()
    guest.canvas.get_by_text(GREETING).click()
    expect(guest.textbox("Node id")).to_have_value("greet")
    expect(guest.textbox("Node id")).not_to_be_editable()
    guest.page.keyboard.press("Delete")
    guest.link("Settings").click()
    expect(guest.page.get_by_role("tab")).to_have_text(["General", "Responses", "Redaction"])
    guest.link("Content").click()
    expect(guest.canvas).to_contain_text(GREETING)
    assert (refused, sockets) == ([], [])

    studio.page.reload()
    with studio.page.expect_response("**/team/members/*"):
        studio.select("Role of vera", "Author")
    guest.page.goto(flow)
    expect(guest.chat).to_contain_text(GREETING)
    expect(guest.button("Review")).to_be_visible()
    expect(studio.page.get_by_role("row").filter(has_text="vera: author")).to_contain_text("Role given")
