from contextlib import closing

from playwright.sync_api import expect

from tests.browser.studio import PASSWORD, USERNAME
from tests.browser.test_new_bot import Newcomer
from tests.support.receiver import Receiver

LANGUAGE = "de"


def test_a_publisher_adds_a_webhook_tests_it_and_sends_again(start_server, open_studio):
    with closing(Receiver()) as receiver:
        server = start_server(TALKLOOM_ALLOWED_NETWORKS=receiver.address)
        window = open_studio(server, locale=LANGUAGE)
        me, page = Newcomer(window, LANGUAGE), window.page
        page.goto(server.setup_link)
        me.fill("session.username", USERNAME)
        me.fill("session.password", PASSWORD)
        me.press("session.createAccount")
        me.sees("bots.lead")
        page.goto("/bots/guesthouse/settings?tab=integrations")
        expect(me.find("group", "integrations.openai.baseUrl")).to_have_text(f"{server.url}/api/v1")
        me.sees("integrations.empty")
        me.look("integrations-empty")

        me.press("integrations.add")
        me.fill("integrations.url", f"{receiver.url}/crm")
        me.look("integrations-dialog")
        me.press("common.save")
        expect(window.dialog).to_contain_text("whsec_")
        me.look("integrations-secret")
        me.press("common.done")
        expect(window.dialog).to_be_hidden()
        assert "whsec_" not in page.content()

        receiver.answers["/crm"].append(500)
        me.press("integrations.test")
        deliveries = me.find("list", "integrations.deliveries")
        expect(deliveries).to_contain_text("mit Status 500 geantwortet")
        me.look("integrations-failed")
        me.press("integrations.again")
        expect(deliveries).to_contain_text(me.word("integrations.state.delivered"))
        me.press("integrations.body")
        expect(window.dialog).to_contain_text('"bot": "guesthouse"')
        me.look("integrations-body")
        assert [one.json["type"] for one in receiver.got["/crm"]] == ["webhook.test"] * 2
        assert not me.findings, "\n".join(me.findings)
