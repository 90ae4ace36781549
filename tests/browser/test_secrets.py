from playwright.sync_api import expect

from tests.browser.newcomer import Newcomer
from tests.support.bots import action, bot_files, flow, run, text

KEY = "sk-Zq7Kx9Wv-0123"
SCRIPT = action("await api.utter('Key: ' + api.secret('SHOP_KEY'))")
FILES = bot_files({"go": flow(run("a.py"), text("{{ variables.SHOP_URL }}"))}, {"a.py": SCRIPT})


def test_an_author_is_warned_of_what_is_missing_and_sets_it(open_bot, in_german):
    window = open_bot("secretive", FILES, deploy=True)
    me, page = Newcomer(window, "de"), window.page
    me.press("deploy.deploy")
    me.sees("secrets.lacking_other", names="SHOP_KEY, SHOP_URL")
    me.look("secrets-deploy")
    me.find("link", "secrets.open").click()

    def save(value):
        me.fill("secrets.value", value)
        me.find("textbox", "secrets.value").press("Enter")

    me.press("secrets.setNamed", name="SHOP_KEY")
    save("short")
    expect(window.dialog).to_contain_text("mindestens 8 Zeichen")
    me.look("secrets-dialog")
    save(KEY)
    expect(window.dialog).to_be_hidden()
    expect(page.get_by_role("listitem", name="SHOP_KEY")).to_contain_text("scripts/a.py:5")
    me.look("secrets-list")
    me.press("secrets.variable.add")
    me.fill("secrets.name", "SHOP_URL")
    save("https://shop.example")
    expect(window.dialog).to_be_hidden()

    page.get_by_role("listitem", name="SHOP_URL").get_by_role("link").click()
    me.say("/go", "https://shop.example")
    expect(me.chat).to_contain_text("Key: ••••")
    assert KEY not in page.content()

    me.go_to("settings")
    me.find("tab", "secrets.title").click()
    me.press("common.deleteNamed", name="SHOP_KEY")
    me.sees("secrets.breaksLive")
    me.press("secrets.delete")
    me.sees("secrets.missing")
    assert not me.findings, "\n".join(me.findings)
