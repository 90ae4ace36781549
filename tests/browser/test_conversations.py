import re

from playwright.sync_api import expect

from tests.browser.test_new_bot import AXE, SERIOUS_FINDINGS
from tests.support.bots import bot_files, flow, form, text
from tests.support.clients import ApiConversation, import_bot
from tests.support.product import eventually


def test_a_conversation_is_found_traced_made_a_test_exported_and_erased(studio, shared_server):
    files = bot_files({"order": flow(form({"item": "text"}), text("**Ordered** {{ item }}"))})
    import_bot(shared_server, "shop", files, "--deploy")
    key = shared_server.run("key").stdout.strip()
    for item in ("Crème brûlée", "=tea"):
        chat = ApiConversation(shared_server, key, "shop")
        chat.send("/order")
        chat.send(item)
    page = studio.page
    page.add_init_script(path=AXE)
    page.goto("/bots/shop/conversations?flag=completed_form")
    listed = page.get_by_role("region", name="Transcripts")
    expect(listed.get_by_role("status")).to_have_text("2 conversations")
    page.get_by_role("searchbox").fill("CREME")
    expect(listed.locator("mark")).to_have_text(["Crème"])
    listed.get_by_role("link").click()
    studio.chat.locator("strong", has_text="Ordered").click()
    expect(page.get_by_role("link", name="order › step1")).to_be_visible()
    assert page.evaluate(SERIOUS_FINDINGS) == []

    studio.button("Save as test").click()
    studio.dialog.get_by_role("textbox").fill("Dessert")
    studio.dialog.get_by_role("button", name="Save").click()
    studio.button("Done").click()
    eventually(lambda: "Crème brûlée" in str(studio.stored()))

    studio.button("Erase this conversation").click()
    studio.button("Erase").click()
    expect(listed).to_contain_text("Nothing matches")

    studio.link("Submissions").click()
    expect(page.get_by_role("row")).to_have_text([re.compile("item"), re.compile("=tea")])
    assert page.evaluate(SERIOUS_FINDINGS) == []
    with page.expect_download() as download:
        studio.button("CSV").click()
    assert download.value.suggested_filename == "shop-order-details.csv"
    assert '"\'=tea"' in download.value.path().read_text(encoding="utf-8-sig")
