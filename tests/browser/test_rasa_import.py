from io import BytesIO
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.axe import serious_findings

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"/>'
DOMAIN = """\
intents: [order]
entities: [size]
actions: [action_bake]
slots:
  size: {type: text, mappings: [{type: from_entity, entity: size}]}
forms:
  order_form: {required_slots: [size]}
responses:
  utter_ask_size:
    - text: Which size?
      buttons: [{title: Large, payload: '/order{{"size": "large"}}'}]
  utter_done:
    - text: One {size} loaf.
      image: PICTURE
"""
RULES = """\
rules:
  - rule: Order
    steps: [{intent: order}, {action: order_form}, {active_loop: order_form}]
  - rule: Submit
    condition: [{active_loop: order_form}]
    steps: [{action: order_form}, {active_loop: null}, {action: utter_done}]
"""


def project(picture_url):
    with ZipFile(zipped := BytesIO(), "w") as archive:
        archive.writestr("domain.yml", DOMAIN.replace("PICTURE", picture_url))
        archive.writestr("data/rules.yml", RULES)
        archive.writestr("data/nlu.yml", "nlu:\n  - intent: order\n    examples: '- a loaf please'")
        archive.writestr("endpoints.yml", "action_endpoint: {url: 'https://actions.invalid/webhook'}")
        archive.writestr("credentials.yml", "rest:\nslack: {slack_channel: bakery}")
    return {"name": "bakery.zip", "mimeType": "application/zip", "buffer": zipped.getvalue()}


def test_a_rasa_project_is_imported_renamed_and_talked_to(signed_in, shared_server):
    studio, page, referrers = signed_in, signed_in.page, []
    picture_url = f"{shared_server.url.replace('http:', 'https:')}/loaf.svg"

    def send_picture(route):
        referrers.append(route.request.headers.get("referer"))
        route.fulfill(body=PICTURE, content_type="image/svg+xml")

    page.route(picture_url, send_picture)
    page.goto("/")
    studio.button("Import from Rasa").click()
    studio.dialog.locator("input[type=file]").set_input_files(project(picture_url))
    studio.dialog.get_by_role("button", name="Import", exact=True).click()
    expect(studio.dialog.get_by_role("list", name="Left out")).to_contain_text("credentials.yml:2")
    assert serious_findings(page) == []
    studio.button("Open the bot").click()

    studio.link("Settings").click()
    slot = page.get_by_role("group", name="Slot size", exact=True)
    slot.get_by_role("button", expanded=False).first.click()
    slot.get_by_role("textbox", name="Name", exact=True).fill("weight")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status", name="Report")).to_contain_text("Renamed size to weight")
    expect(page.get_by_text("The action server knows it as size.")).to_be_visible()

    page.get_by_role("tab", name="Responses").click()
    studio.fold("utter_done").click()
    studio.rename("Name", "thanks")
    page.get_by_role("group", name="Response thanks").get_by_role("link").click()
    expect(studio.textbox("Message")).to_have_value("One {{ weight }} loaf.")
    studio.textbox("Message").fill("A {{ weight }} loaf is in the oven.")
    expect(studio.canvas).to_contain_text("loaf is in the oven.")
    studio.save()
    assert serious_findings(page) == []

    studio.say("a loaf please")
    studio.chat.get_by_role("button", name="Large").click()
    expect(studio.chat).to_contain_text("A large loaf is in the oven.")
    expect(studio.chat.get_by_role("img", name="Image")).to_have_js_property("naturalWidth", 40)
    assert set(referrers) == {None}
