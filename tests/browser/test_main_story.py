"""From the link that `serve` prints to a deployed bot that answers through the chat API."""

import json
import threading

from playwright.sync_api import expect

from tests.support.model_server import text_reply

RULE = """\
from shared import FormValidator

class form_validator(FormValidator):
    async def run(self, tracker_api, validated_slots):
        stay = validated_slots["end_date"] - validated_slots["start_date"]
        if stay.days > 14:
            raise ValueError("Two weeks at most, please.")
        return validated_slots
"""
LONG_STAY = {"name": "Ada", "start_date": "2041-05-01", "end_date": "2041-06-01", "guests": "2", "room": "Garden"}


def test_an_author_scripts_tries_and_deploys_a_bot(start_server, model_server, open_studio):
    server = start_server()
    studio = open_studio(server, reduced_motion="no-preference")

    studio.create_account(server.setup_link)
    studio.link("Heron Guesthouse").click()
    studio.chat.get_by_role("button", name="See prices").click()
    expect(studio.chat).to_contain_text("Breakfast is included.")

    write_a_rule_across_two_fields(studio)
    try_the_rule(studio)
    connect_a_model(studio, model_server)
    post_process_a_streamed_reply(studio, model_server)
    key = deploy(studio)

    def answer(text):
        url = "/api/v1/bots/guesthouse/conversations/visitor/messages"
        response = studio.page.request.post(url, data={"text": text}, headers={"Authorization": f"Bearer {key}"})
        return [message["text"] for message in response.json()["messages"]]

    assert answer("how much") == ["HELLO FROM THE SCRIPTED MODEL."]
    assert "Two weeks at most, please." in answer(f"/book{json.dumps(LONG_STAY)}")[0]


def write_a_rule_across_two_fields(studio):
    studio.link("Content").click()
    studio.open_flow("book")
    studio.card("Form stay").click()
    expect(studio.save_state).to_have_text("Saved")

    studio.switch("Form validation active").check()
    expect(studio.code).to_contain_text("class form_validator(FormValidator):")
    expect(studio.code).to_be_in_viewport()
    studio.write_code(RULE)
    expect(studio.card("Form stay")).to_contain_text("Form validation")
    studio.save()


def try_the_rule(studio):
    studio.chat.get_by_role("button", name="Book a room").click()
    for answer in LONG_STAY.values():
        studio.say(answer)
    expect(studio.chat).to_contain_text("Two weeks at most, please.")
    expect(studio.card("Form stay")).to_contain_text("Chat is here")

    studio.chat.get_by_role("button", name="Departure").click()
    studio.say("2041-05-03")
    expect(studio.chat).to_contain_text("That comes to £160.")
    expect(studio.page.get_by_role("tabpanel", name="Slots")).to_contain_text("2041-05-03")


def connect_a_model(studio, model_server):
    studio.link("Connect a model").click()
    studio.button("Other server").click()
    studio.textbox("Base URL").fill(model_server.url)
    studio.button("Test").click()
    expect(studio.page.get_by_text("The server lists one model.")).to_be_visible()
    studio.select("Model", "scripted")
    studio.button("Test").click()
    expect(studio.page.get_by_text("Hello from the scripted model.")).to_be_visible()
    studio.button("Save").click()
    expect(studio.page.get_by_role("listitem", name="my-server")).to_contain_text("Default")
    studio.link("Back to the editor").click()


def post_process_a_streamed_reply(studio, model_server):
    studio.open_flow("prices")
    studio.card("Text response list").click()
    studio.choose("Kind of response", "LLM")
    studio.textbox("Prompt").fill("Say what a night costs.")
    studio.switch("Streaming").check()
    studio.switch("Post-processing script").check()
    studio.choose("Mode", "Streaming")
    expect(studio.code).to_contain_text("class processor(StreamProcessor):")

    # The model holds back its second half until the first has been seen.
    seen = threading.Event()
    model_server.queue(text_reply("eighty pounds ", seen, "a night"))
    studio.say("how much")
    expect(studio.chat.get_by_text("EIGHTY POUNDS", exact=True)).to_be_visible()
    seen.set()
    expect(studio.chat.get_by_text("EIGHTY POUNDS A NIGHT", exact=True)).to_be_visible()


def deploy(studio):
    studio.button("Deploy").click()
    expect(studio.dialog).to_contain_text("book/stay_validator.py")
    studio.textbox("Note").fill("Limit the stay")
    studio.dialog.get_by_role("button", name="Deploy").click()
    expect(studio.dialog).to_contain_text("Deployment #2 is live")

    studio.button("Create an API key").click()
    key = studio.dialog.get_by_role("group", name="API key").inner_text().strip()
    expect(studio.dialog.get_by_role("group", name="curl command")).to_contain_text(f"Bearer {key}")
    studio.button("Done").click()

    studio.link("Versions").click()
    expect(studio.page.get_by_role("listitem").filter(has_text="#2 Limit the stay")).to_contain_text("Live")
    return key
