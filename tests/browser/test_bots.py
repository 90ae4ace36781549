from playwright.sync_api import expect


def test_flows_and_settings_are_edited_and_the_bot_is_deleted(studio):
    studio.button("Add flow").click()
    studio.dialog.get_by_label("Flow id").fill("no/slashes")
    expect(studio.button("Create")).to_be_disabled()
    studio.dialog.get_by_label("Flow id").fill("shrug")
    studio.button("Create").click()

    studio.link("Settings").click()
    studio.textbox("Name").fill("Short-lived")
    studio.select("Fallback flow", "shrug")
    studio.link("Content").click()
    studio.say("anything")
    expect(studio.chat).to_contain_text("This is the flow shrug.")

    studio.button("Delete flow").click()
    studio.save()
    expect(studio.page.get_by_role("navigation", name="Flows").get_by_role("link")).to_have_count(1)
    expect(studio.button("1 problem")).to_have_count(0)

    studio.link("All bots").click()
    studio.button("Delete Short-lived").click()
    studio.button("Delete bot").click()
    expect(studio.link("Short-lived")).to_have_count(0)
