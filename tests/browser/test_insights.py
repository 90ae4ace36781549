from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.support.bots import action, bot_files, flow, form, run
from tests.support.clients import ApiConversation

FLOWS = {
    "book": flow(form({"guests": "integer", "day": "date"}), examples=["book a table"]),
    "bill": flow(run("bill.py"), examples=["the bill"]),
}
WISH = "Is a table on your terrace still free?"


def test_an_author_reads_the_charts_and_teaches_an_unclaimed_message(signed_in, author):
    studio, page = signed_in, signed_in.page
    files = bot_files(FLOWS, {"bill.py": action("1 / 0")}, understanding="rules")
    author.import_bot("charted", files, deploy=True)
    key = author.new_key()
    for texts in (["/book", "many", "2", "/cancel"], [WISH, "/bill", "zzz"]):
        chat = ApiConversation(author.server, key, "charted")
        for text in texts:
            chat.send(text)
    page.goto("/bots/charted/insights?days=7")

    page.get_by_role("button", name="Messages 7").click()
    chart = page.get_by_role("group", name="Messages: read with the arrow keys")
    chart.press("Home")
    expect(chart).to_contain_text("Messages 0")
    expect(page.get_by_role("table", name="Messages").get_by_role("row")).to_have_count(8)
    expect(page.get_by_role("row", name="day 1 1 1 100.0%")).to_be_visible()
    expect(page.get_by_role("region", name="Rejections")).to_contain_text("book › details › guests Not understood")
    expect(studio.link("bill.py:5")).to_have_attribute("href", "/bots/charted/scripts/bill.py?line=5")

    unclaimed = page.get_by_role("region", name="Unclaimed messages")
    unclaimed.get_by_role("listitem").filter(has_text="zzz").get_by_role("button", name="Dismiss").click()
    expect(unclaimed.get_by_role("listitem")).to_have_count(1)
    studio.button("Add as an example of book").click()
    expect(unclaimed).to_contain_text("Example of book")
    expect(studio.save_state).to_have_text("Saved")
    assert studio.stored()["flows"]["book"]["content"]["trigger"]["examples"] == ["book a table", WISH]
    assert serious_findings(page) == []
    studio.button("Undo").click()
    page.wait_for_url("**/flows/book")
    page.go_back()
    expect(studio.button("Add as an example of book")).to_be_visible()
