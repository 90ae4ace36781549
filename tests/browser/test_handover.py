"""A handover between two browsers: a visitor's in the widget, and an agent's in the inbox."""

from contextlib import closing

from playwright.sync_api import expect

from tests.browser.newcomer import Newcomer
from tests.browser.visitor import Site, Visitor
from tests.support.bots import bot_files, flow, form, text

FLOWS = {
    "book": flow(form({"guests": "integer", "day": "date"}), text("Booked.")),
    "help": flow({"type": "handover", "text": "One moment."}, text("Back with you."), examples=["I need a person"]),
}


def test_an_agent_answers_a_visitor_and_hands_back(browser, signed_in, author):
    author.import_bot("desk", bot_files(FLOWS, start_flow="book"), deploy=True)
    agent = Newcomer(signed_in, "en")
    with closing(Site(author.server, "desk")) as site, closing(Visitor(browser, site)) as visitor:
        settings = author.call("GET", "/bots/desk/widget")["settings"]
        author.call("PUT", "/bots/desk/widget", **settings | {"sites": [site.url]})
        author.call("PUT", "/bots/desk/widget/publication", published=True)
        agent.page.goto("/inbox")
        agent.sees("handover.inbox.empty")
        agent.look("inbox-empty")

        visitor.open()
        visitor.say("4", into="Number")
        visitor.press("Answer in your own words")
        visitor.say("I need a person")
        visitor.sees("One moment.")
        agent.page.get_by_role("link", name="I need a person").click()
        expect(agent.page.get_by_role("complementary")).to_contain_text("guests4")
        visitor.say("Are <b>dogs</b> allowed?")
        expect(agent.chat).to_contain_text("Are <b>dogs</b> allowed?")

        agent.fill("handover.inbox.answer", "Yes, on a **lead**.")
        agent.page.reload()
        agent.press("chat.send")
        visitor.sees("Yes, on a lead.")
        expect(agent.find("textbox", "handover.inbox.answer")).to_be_empty()
        agent.sees("handover.inbox.groups.mine")
        agent.look("inbox")
        visitor.check_screen("agent")

        agent.press("handover.inbox.handBack")
        visitor.sees("Back with you.")
        agent.sees("handover.inbox.ended")
        visitor.say("2031-04-03", into="Date")
        visitor.sees("Booked.")
    assert not agent.findings

    agent.page.goto("/bots/desk/flows/help/nodes/step0")
    expect(agent.chat).to_contain_text("guests?")
    agent.say("/help", "One moment.")
    expect(agent.find("button", "handover.rehearse.steps.timed_out")).to_be_visible()
    agent.look("handover-node")
    agent.press("handover.rehearse.steps.timed_out")
    expect(agent.chat).to_contain_text("nobody is free")
