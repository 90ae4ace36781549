import re

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.support.bots import bot_files, flow, form, text
from tests.support.clients import ApiConversation
from tests.support.product import eventually


def test_a_conversation_is_found_traced_made_a_test_exported_and_erased(signed_in, author):
    files = bot_files({"order": flow(form({"item": "text"}), text("**Ordered** {{ item }}"))})
    author.import_bot("shop", files, deploy=True)
    key = author.new_key()
    for item in ("Crème brûlée", "=tea"):
        chat = ApiConversation(author.server, key, "shop")
        chat.send("/order")
        chat.send(item)
    studio, page = signed_in, signed_in.page
    page.goto("/bots/shop/conversations?flag=completed_form")
    listed = page.get_by_role("region", name="Transcripts")
    expect(listed.get_by_role("status")).to_have_text("2 conversations")
    page.get_by_role("searchbox").fill("CREME")
    expect(listed.locator("mark")).to_have_text(["Crème"])
    listed.get_by_role("link").click()
    studio.chat.locator("strong", has_text="Ordered").click()
    expect(page.get_by_role("link", name="order › step1")).to_be_visible()
    assert serious_findings(page) == []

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
    assert serious_findings(page) == []
    with page.expect_download() as download:
        studio.button("CSV").click()
    assert download.value.suggested_filename == "shop-order-details.csv"
    assert '"\'=tea"' in download.value.path().read_text(encoding="utf-8-sig")
