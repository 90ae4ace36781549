"""The dev chat as a debugger, on a server that has a model."""

import itertools
import threading

import pytest
from playwright.sync_api import expect

from tests.support.bots import action, bot_files, flow, form, llm, processor, run, text
from tests.support.model_server import text_reply

FIELDS = {
    "guests": {"type": "integer", "validator": {"script": "guests.py"}},
    "seat": {"type": "choice", "choices": ["inside", "terrace"]},
    "pin": {"type": "text", "sensitive": True},
}
SIZE = {"id": "size", "type": "condition", "branches": [{"when": "guests > 6", "next": "large"}]}
DONE = text("Booked for {{ guests }}.", id="done", next=None)
FLOWS = {
    "welcome": flow(text("Hello!", buttons=[{"title": "Book a table", "payload": "/book"}]), examples=None),
    "book": flow(form(FIELDS, understanding="rules"), SIZE, DONE, run("kitchen.py") | {"id": "large"}),
    "chat": flow(llm("stream", id="answer"), examples=None),
}
SCRIPTS = {
    "guests.py": "if value > 20:\n    raise ValueError('We seat 20 at most.')\n",
    "post.py": processor("stream", "return given.replace('cheap', 'fair')"),
    "kitchen.py": action("from scripts import helpers\nhelpers.share(0)"),
    "helpers.py": "def share(cooks):\n    return 1 / cooks\n",
}
FILES = bot_files(FLOWS, SCRIPTS, start_flow="welcome", fallback_flow="chat")
numbers = itertools.count()


@pytest.fixture
def studio(open_bot, with_model):
    studio = open_bot(f"debugged-{next(numbers)}", FILES, "flows/book")
    expect(studio.chat).to_contain_text("Hello!")
    return studio


def bubbles(studio):
    return studio.chat.locator("[data-from]")


def talk(studio, *messages):
    for message in messages:
        studio.say(message)
    expect(studio.chat).to_have_attribute("aria-busy", "false")


def set_slot(studio, name, value):
    studio.page.get_by_title(f"Change {name}").click()
    studio.rename("Slot value", value)


def test_a_bubble_opens_its_cause_and_a_traceback_its_scripts(studio):
    cause = studio.page.get_by_role("region", name="Cause")
    talk(studio, "say: Our prices are |cheap|.")
    bubbles(studio).last.click()
    expect(cause.get_by_role("link", name="chat › answer")).to_be_visible()
    expect(cause.locator("del, ins")).to_have_text(["cheap", "fair"])
    cause.get_by_text("Prompt, 2 messages").click()
    expect(cause).to_contain_text("Answer.")
    studio.page.keyboard.press("Escape")
    expect(cause).to_be_hidden()

    talk(studio, "/book", "30")
    studio.chat.get_by_text("We seat 20 at most.").click()
    expect(cause).to_contain_text("Field validator guests.py · guests")
    expect(cause).to_contain_text("Rejected: We seat 20 at most.")

    talk(studio, "8", "inside", "4711")
    studio.chat.get_by_role("button", name="Show the cause").last.press("Enter")
    expect(cause).to_contain_text("Branch → largetrueguests > 6")
    expect(cause.get_by_role("link", name='File "scripts/helpers.py", line 2')).to_be_visible()
    expect(studio.page.locator("body")).not_to_contain_text("4711")
    cause.get_by_role("link", name='File "scripts/kitchen.py", line 6').click()
    expect(studio.page.locator(".active-line-number")).to_have_text("6")
    expect(cause).to_be_hidden()


def test_edit_a_slot_rewind_rerun_and_start_at_a_node(studio):
    standing = studio.page.get_by_role("group", name="Where the conversation stands")
    rerun = studio.page.get_by_role("status", name="Rerun")
    studio.button("Book a table").click()
    expect(standing).to_have_text("Waiting at book › details · guests")
    expect(studio.card("Form details").locator("[data-live]")).to_be_visible()
    set_slot(studio, "guests", "many")
    expect(studio.page.get_by_text("guests has the type integer")).to_be_visible()
    studio.rename("Slot value", "four")
    expect(standing).to_have_text("Waiting at book › details · seat")
    talk(studio, "inside", "4711")
    expect(standing).to_have_text("No flow is open")
    studio.page.get_by_title("Change pin").click()
    expect(studio.textbox("Slot value")).to_be_empty()

    studio.chat.get_by_role("button", name="Rewind to here").nth(2).click()
    expect(studio.textbox("Message to the bot")).to_have_value("inside")
    expect(bubbles(studio)).to_have_text(["Hello!", "Book a table", "guests?", "seat?"])
    studio.button("Back to the previous conversation").click()
    expect(bubbles(studio).last).to_have_text("Booked for 4.")

    studio.card("Text response done").click()
    studio.inspector.get_by_role("textbox", name="Message", exact=True).fill("Reserved for {{ guests }}.")
    studio.button("Rerun the conversation on the draft").click()
    expect(rerun).to_have_text("Rerun: 1 reply differs")
    expect(studio.chat.locator("del, ins")).to_have_text(["Booked", "Reserved"])

    studio.page.reload()  # which forgets the masked answer
    studio.button("Rerun the conversation on the draft").click()
    expect(rerun).to_contain_text("Type it again")
    talk(studio, "4711")
    expect(rerun).to_have_text("Rerun: every reply is the same")

    studio.button("Hide the dev chat").click()
    studio.card("Condition size").click()
    studio.inspector.get_by_role("button", name="Start the chat here").click()
    expect(studio.chat).to_contain_text("You started at book › sizeReserved for 4.")


def test_a_reply_arrives_whole_and_once_whatever_breaks_and_can_be_stopped(studio, model_server):
    sockets, requests = [], itertools.count()

    def relay(socket):
        server = socket.connect_to_server()
        # The first request gets lost on its way.
        socket.on_message(lambda frame: server.send(frame) if next(requests) else socket.close())
        sockets.append(socket)

    gates = [threading.Event() for _ in range(4)]
    model_server.queue(text_reply("One", gates[0], " two", gates[1], " three", gates[2], " four"))
    studio.page.route_web_socket("**/dev-chats/*", relay)
    studio.page.reload()
    studio.say("count")
    expect(bubbles(studio)).to_have_text(["Hello!", "count", "One"])
    sockets[-1].close()
    gates[0].set()
    expect(bubbles(studio)).to_have_text(["Hello!", "count", "One two"])
    studio.page.reload()
    gates[1].set()
    expect(bubbles(studio)).to_have_text(["Hello!", "count", "One two three"])
    studio.link("All bots").click()
    gates[2].set()
    studio.page.go_back()
    expect(studio.chat).to_have_attribute("aria-busy", "false")
    expect(bubbles(studio)).to_have_text(["Hello!", "count", "One two three four"])
    assert len(model_server.requests) == 1

    model_server.queue(text_reply("Well", gates[3], " then"))
    studio.say("again")
    expect(bubbles(studio).last).to_have_text("Well")
    studio.button("Stop the reply").click()
    expect(studio.chat).to_contain_text("You stopped the reply")
    gates[3].set()
    model_server.queue(text_reply("Yes"))
    talk(studio, "there?")
    expect(bubbles(studio)).to_have_text(["Hello!", "count", "One two three four", "again", "Well", "there?", "Yes"])


def test_a_double_click_presses_a_button_once_and_the_canvas_follows_the_chat(studio):
    studio.page.get_by_role("application", name="Graph of book").hover()
    studio.page.mouse.wheel(0, 3000)
    expect(studio.card("Form details")).not_to_be_in_viewport()
    studio.chat.get_by_role("button", name="Book a table").dblclick()
    expect(studio.card("Form details")).to_be_in_viewport(ratio=0.9)
    studio.say("4")
    expect(studio.chat).to_contain_text("terrace")
    expect(studio.chat.locator("[data-from=user]")).to_have_text(["Book a table", "4"])
