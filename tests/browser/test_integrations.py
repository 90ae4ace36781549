from playwright.sync_api import expect

from tests.browser.newcomer import Newcomer


def test_a_publisher_adds_a_webhook_tests_it_and_sends_again(signed_in, in_german, new_bot, shared_server, receiver):
    me, page = Newcomer(signed_in, "de"), signed_in.page
    page.goto(f"/bots/{new_bot}/settings?tab=integrations")
    expect(me.find("group", "integrations.openai.baseUrl")).to_have_text(f"{shared_server.url}/api/v1")
    me.sees("integrations.empty")
    me.look("integrations-empty")

    me.press("integrations.add")
    me.fill("integrations.url", f"{receiver.url}/crm")
    me.look("integrations-dialog")
    me.press("common.save")
    expect(signed_in.dialog).to_contain_text("whsec_")
    me.look("integrations-secret")
    me.press("common.done")
    expect(signed_in.dialog).to_be_hidden()
    assert "whsec_" not in page.content()

    receiver.answers["/crm"].append(500)
    me.press("integrations.test")
    deliveries = me.find("list", "integrations.deliveries")
    expect(deliveries).to_contain_text("mit Status 500 geantwortet")
    me.look("integrations-failed")
    me.press("integrations.again")
    expect(deliveries).to_contain_text(me.word("integrations.state.delivered"))
    me.press("integrations.body")
    expect(signed_in.dialog).to_contain_text(f'"bot": "{new_bot}"')
    me.look("integrations-body")
    assert [one.json["type"] for one in receiver.got["/crm"]] == ["webhook.test"] * 2
    assert not me.findings, "\n".join(me.findings)
