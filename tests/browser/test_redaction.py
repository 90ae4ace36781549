import re

from playwright.sync_api import expect

from tests.browser.newcomer import Newcomer

PHRASES = ["nur intern", "internal only", *(f"project {number}x" for number in range(998))]


def test_an_author_writes_rules_sees_their_effect_and_mends_one(signed_in, in_german, new_bot):
    me, page = Newcomer(signed_in, "de"), signed_in.page
    page.goto(f"/bots/{new_bot}/settings")
    me.find("tab", "redaction.title").click()
    me.sees("redaction.empty")
    me.look("redaction-empty")

    me.press("redaction.addPresets")
    result = me.find("region", "redaction.result")
    expect(result.locator("mark")).to_have_count(3)
    expect(result).to_contain_text("2031")

    me.press("redaction.add")
    me.find("menuitem", "redaction.phrases").click()
    expect(me.find("textbox", "redaction.phrases")).to_be_focused()
    me.fill("redaction.phrases", "\r\n".join(PHRASES))
    me.fill("redaction.with", "<b>?</b>")
    expect(result).to_contain_text("<b>?</b>:")
    expect(me.find("group", "redaction.rule", number=5)).to_contain_text(me.word("redaction.matches_one"))
    expect(me.find("region", "redaction.streaming")).to_contain_text("DE89 3704 0044")
    me.look("redaction-rules")

    me.press("redaction.add")
    me.find("menuitem", "redaction.pattern").click()
    me.fill("redaction.pattern", "BEGIN.*END")
    expect(me.find("group", "redaction.rule", number=6)).to_contain_text(".{0,200}")
    me.sees("redaction.skipped_one", numbers=6)
    me.look("redaction-problem")

    me.find("tab", "settings.general").click()
    page.get_by_role("button", name=me.word("problems.count_one", count=1)).click()
    me.find("list", "problems.title").get_by_role("link").click()
    expect(me.find("textbox", "redaction.pattern")).to_be_focused()
    expect(page).to_have_url(re.compile(r"\?tab=redaction$"))

    me.fill("redaction.pattern", "BEGIN.{0,200}END")
    expect(me.find("group", "redaction.rule", number=6)).not_to_contain_text("* ")
    me.press("common.remove", name=me.word("redaction.rule", number=5))
    expect(result).not_to_contain_text("<b>")
    page.keyboard.press("ControlOrMeta+z")
    expect(result).to_contain_text("<b>")
    expect(page.get_by_role("button", name=me.word("problems.count_one", count=1))).to_be_hidden()
    me.press("common.save")
    expect(me.find("status", "save.state")).to_have_text(me.word("save.saved"))
    page.reload()
    expect(result).to_contain_text("<b>")
    assert signed_in.stored()["settings"]["content"]["redact"][4:] == [
        {"phrases": PHRASES, "with": "<b>?</b>"},
        {"pattern": "BEGIN.{0,200}END"},
    ]
    assert not me.findings, "\n".join(me.findings)
