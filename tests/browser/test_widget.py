"""The widget from its settings to a visitor on a site of another origin."""

import re
import threading
import time
from contextlib import ExitStack, closing

import jwt
import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.visitor import Site, Visitor
from tests.support.bots import action, bot_files, flow, form, llm, run, text
from tests.support.model_server import text_reply

FIELDS = {"day": {"type": "date", "min": "2031-01-01"}, "hour": "time", "pin": {"type": "text", "sensitive": True}}
BUTTONS = [{"title": title, "payload": "/book"} for title in ("Book a table", "Book a room")]
FLOWS = {
    "hello": flow(text("Hello {{ user.name or 'there' }}!", buttons=BUTTONS)),
    "book": flow(form(FIELDS), text("Booked for {{ day }} at {{ hour }}.")),
    "chat": flow(llm()),
    "card": flow(run("card.py")),
    "help": flow({"type": "handover"}),
}
CARD = """
from pydantic import BaseModel
class Card(BaseModel):
    dish_of_the_day: str
await api.stream_response_model(await api.a_stream_call_response_model(Card, []))
"""
BOT = bot_files(FLOWS, {"card.py": action(CARD)}, start_flow="hello", fallback_flow="chat", understanding="rules")
BLOCK_STORAGE = """
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("Blocked", "SecurityError"); } });
}
"""
API = "**/api/widget/**"


@pytest.fixture
def closed_at_end():
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


def test_from_the_settings_to_a_visitor(browser, open_bot, shared_server, with_model, model_server, closed_at_end):
    site, other_site = (closed_at_end(Site(shared_server, "inn")) for _ in range(2))
    studio = open_bot("inn", BOT, "settings?tab=widget", deploy=True)
    secret = publish(studio, site)
    studio.page.close()

    stranger = closed_at_end(Visitor(browser, other_site))
    with stranger.page.expect_console_message(lambda message: "not allowed on" in message.text):
        stranger.page.goto(other_site.url)
    expect(stranger.launcher).to_have_count(0)

    visitor = closed_at_end(Visitor(browser, site, reduced_motion="no-preference"))
    visitor.open()
    expect(visitor.chat.get_by_text("We keep what you write.").first).to_be_visible()
    visitor.check_screen("consent")
    visitor.press("Agree and start")
    fill_in_a_form(visitor)
    get_replies_whole_and_once(visitor, model_server)
    wait_for_a_person(visitor)
    visitor.page.keyboard.press("Escape")
    expect(visitor.launcher).to_have_attribute("aria-expanded", "false")
    expect(visitor.launcher).to_be_focused()

    phone = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
    sign_in_and_out(closed_at_end(Visitor(browser, site, **phone)), secret)

    stranger.page.goto(f"{shared_server.url}/chat/inn")
    stranger.page.get_by_role("button", name="Agree and start").click()
    expect(stranger.page.get_by_role("button", name="Book a table")).to_be_visible()
    stranger.page.reload()
    expect(stranger.page.get_by_role("log")).to_contain_text("Hello there!")
    stranger.check_screen("page")


def publish(studio, site):
    page = studio.page
    preview = page.frame_locator("iframe")
    studio.textbox("Title").fill("The Inn")
    expect(preview.get_by_role("heading", name="The Inn")).to_be_visible()
    preview.get_by_role("button", name="Book a table").click()
    expect(preview.get_by_label("Date")).to_be_visible()
    studio.textbox("Notice").fill("We keep what you write.")
    studio.textbox("Link to your privacy policy").fill(f"{site.url}/privacy")
    page.get_by_role("checkbox", name="Ask for consent").check()
    page.get_by_label("Allowed sites").first.fill(f"{site.url.removeprefix('http://')}/shop")
    page.keyboard.press("Enter")
    studio.button("Publish").click()
    expect(page.get_by_role("group", name="Tag for your site")).to_contain_text('data-bot="inn"')
    expect(page.get_by_text(site.url, exact=True)).to_be_visible()
    studio.button("Create secret").click()
    secret = page.get_by_role("group", name="Secret").inner_text().strip()
    assert serious_findings(page) == []
    return secret


def fill_in_a_form(visitor):
    visitor.press("Book a room")
    expect(visitor.chat.get_by_label("Date")).to_have_attribute("min", "2031-01-01")
    visitor.press("Answer in your own words")
    visitor.say("3 April 2031")
    visitor.say("10:30", into="Time")
    expect(visitor.chat.get_by_label("Confidential answer")).to_have_attribute("type", "password")
    visitor.say("s3same", into="Confidential answer")
    visitor.sees("Booked for 2031-04-03 at 10:30")
    visitor.wait_until_idle()
    before = visitor.log.text_content()
    assert re.search(r"You: Book a room.*You: 10:30\sAM.*You: ••••", before)
    assert "s3same" not in visitor.page.evaluate("JSON.stringify(localStorage)")
    visitor.open()
    expect(visitor.log).to_have_text(before)


def get_replies_whole_and_once(visitor, model_server):
    rest = threading.Event()
    model_server.queue(text_reply("We have **so", rest, "up**:\n\n- <b>leek</b>\n- ![pea](http://127.0.0.1:1/pea)"))
    visitor.say("What is there?")
    expect(visitor.chat.locator("[data-partial] strong")).to_have_text("so")
    expect(visitor.log).not_to_contain_text("We have")
    visitor.open()
    expect(visitor.chat.get_by_label("The assistant is writing")).to_be_visible()
    rest.set()
    expect(visitor.log.get_by_role("listitem")).to_have_text(["<b>leek</b>", "pea"])

    def break_off(route):
        route.fulfill(body=route.fetch().text().partition("\n\n")[0] + "\n\n")

    visitor.page.route(API, break_off, times=1)
    visitor.say("say: Only |once.")
    expect(visitor.log.get_by_text("Only once.")).to_have_count(1)
    model_server.queue(text_reply("Never mind", finish=None), text_reply('{"dish_of_the_day": "Leek soup"}'))
    visitor.say("And?")
    visitor.sees("something went wrong")
    expect(visitor.chat.get_by_text("Never mind")).to_have_count(0)
    visitor.say("/card")
    expect(visitor.log.get_by_role("definition")).to_have_text("Leek soup")
    assert len(model_server.requests) == 4


def wait_for_a_person(visitor):
    visitor.say("/help")
    expect(visitor.chat.get_by_role("status")).to_have_text("Calling a person…")
    visitor.check_screen("handover")
    visitor.press("Stop waiting")
    visitor.sees("I have cancelled that")
    visitor.press("New conversation")
    visitor.chat.get_by_role("dialog").get_by_role("button", name="New conversation").click()
    visitor.press("Agree and start")
    expect(visitor.log).to_have_text("Assistant: Hello there!")


def sign_in_and_out(visitor, secret):
    def signed(seconds):
        return jwt.encode({"sub": "7", "name": "Ada", "exp": time.time() + seconds}, secret)

    visitor.context.add_init_script(BLOCK_STORAGE)
    visitor.site.user = signed(600)
    visitor.open()
    visitor.press("Agree and start")
    visitor.press("Book a table")
    expect(visitor.chat.get_by_label("Date")).to_be_visible()
    assert visitor.page.locator("iframe").bounding_box() == {"x": 0, "y": 0, "width": 375, "height": 667}
    visitor.check_screen("phone")

    visitor.site.user = signed(-600)
    visitor.open()
    expect(visitor.chat.get_by_role("alert")).to_contain_text("sign-in could not be confirmed")
    visitor.page.evaluate("(jwts) => Talkloom.identify(async () => jwts.shift())", [signed(-300), signed(600)])
    visitor.sees("Hello Ada!")

    visitor.page.evaluate("Talkloom.identify(null)")
    visitor.press("Agree and start")
    expect(visitor.log).to_have_text("Assistant: Hello there!")
