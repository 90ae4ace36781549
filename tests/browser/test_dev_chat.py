import json

from playwright.sync_api import expect

from tests.browser.studio import GREETING

CRASH = """\
from shared import Action
class action(Action):
    async def run(self, tracker_api):
        print("about to divide")
        1 / 0
"""


def test_without_a_model_an_llm_response_says_so(studio):
    studio.card("Text response greet").click()
    studio.choose("Kind of response", "LLM")
    expect(studio.inspector.get_by_role("link", name="Connect a model")).to_be_visible()

    studio.restart_chat()
    studio.chat.get_by_role("link", name="Connect a model").click()
    expect(studio.page.get_by_role("heading", name="Models", exact=True)).to_be_visible()


def test_logs_and_tracebacks_lead_to_the_script(studio):
    studio.card("Text response greet").click()
    studio.add_node("Action")
    studio.write_code(CRASH)
    studio.restart_chat()

    studio.page.get_by_role("tab", name="Logs").click()
    logs = studio.page.get_by_role("tabpanel", name="Logs")
    expect(logs).to_contain_text("PRINT welcome/action.py:4about to divide")
    expect(logs).to_contain_text("ZeroDivisionError")
    logs.get_by_role("link", name="welcome/action.py:5").click()
    expect(studio.page.locator(".active-line-number")).to_have_text("5")


def test_the_box_keeps_its_text_until_it_is_sent(studio):
    box = studio.textbox("Message to the bot")
    box.fill("<b>bold</b>")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(box).to_have_value("<b>bold</b>")

    studio.page.reload()
    box.press("Enter")
    expect(studio.chat.get_by_text("<b>bold</b>", exact=True)).to_be_visible()
    expect(box).to_be_empty()

    studio.say("x" * 20_001)
    expect(studio.chat).to_contain_text("at most 20000 characters")
    expect(box).to_have_value("x" * 20_001)


def test_each_partial_object_replaces_the_last_until_it_is_complete_or_taken_back(studio):
    sockets = []

    def relay(socket):
        socket.connect_to_server()
        sockets.append(socket)

    def send(**frame):
        sockets[-1].send(json.dumps(frame))

    studio.page.route_web_socket("**/dev-chats/*", relay)
    studio.page.reload()
    expect(studio.chat).to_have_text(GREETING)
    shown = studio.chat.locator("code")

    send(type="data", data={"dish": "So"})
    send(type="data", data={"dish": "Soup"})
    expect(shown).to_have_text(['{ "dish": "Soup" }'])
    send(type="event", event={"type": "BotMessageEvent", "payload": {"text": "", "buttons": [], "data": {"price": 4}}})
    send(type="data", data={"dish": "Pie"})
    expect(shown).to_have_text(['{ "price": 4 }', '{ "dish": "Pie" }'])
    send(type="event", event={"type": "MessageAbortedEvent", "payload": {"text": ""}})
    expect(shown).to_have_text(['{ "price": 4 }'])
