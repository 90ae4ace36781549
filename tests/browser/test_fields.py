"""Builds forms and the bot's vocabulary by clicking, and talks to them."""

from playwright.sync_api import expect


def add_form(studio, field, kind, question):
    studio.card("Text response greet").click()
    studio.add_node("Form")
    studio.textbox("Name").fill(field)
    studio.select("Type", kind)
    studio.textbox("Question").fill(question)


def test_limits_hold_and_references_follow_a_form_and_its_field(studio):
    add_form(studio, "guests", "Text", "How many?")
    studio.fold("Limits").click()
    studio.textbox("Pattern").fill("[a-z]+")
    studio.select("Type", "Integer")
    studio.textbox("Maximum").fill("four")
    studio.fold("Limits").click()
    studio.save()
    expect(studio.textbox("Maximum")).to_have_attribute("aria-invalid", "true")
    studio.textbox("Maximum").fill("4")
    studio.add_node("Text response")
    studio.textbox("Message").fill("{{ guests }} noted.")
    studio.add_node("Ask again")

    studio.button("Fit the flow to the view").click()
    studio.card("Form form").click()
    expect(studio.outlet("Form form", "on_give_up")).to_be_visible()
    studio.textbox("Name").fill("party")
    studio.rename("Node id", "table")
    expect(studio.card("Text response text")).to_contain_text("{{ party }} noted.")
    # It may have gone by itself.
    studio.button("Dismiss the report").evaluate_all("buttons => buttons.forEach((button) => button.click())")
    expect(studio.button("Dismiss the report")).to_be_hidden()
    expect(studio.card("Ask again reask")).to_contain_text("Back to table › party")
    expect(studio.canvas.get_by_label("Way back from reask to table")).to_be_attached()
    studio.card("Start").click()
    expect(studio.outlet("Form table", "on_give_up")).to_have_count(0)

    studio.restart_chat()
    expect(studio.chat).to_contain_text("How many?")
    studio.say("9")
    expect(studio.chat.get_by_text("9", exact=True)).to_be_visible()
    studio.say("3")
    expect(studio.chat).to_contain_text("3 noted.")
    expect(studio.chat).not_to_contain_text("9 noted.")


def test_choices_have_values_or_come_from_a_script(studio):
    add_form(studio, "size", "Choice", "Which size?")
    studio.textbox("Choices").fill("Small\nLarge")
    studio.page.get_by_role("checkbox", name="Store values").check()
    studio.page.get_by_role("group", name="Choice 2").get_by_label("Value").fill("XL")
    studio.button("Add field").click()
    studio.select("Type", "Choice")
    studio.textbox("Question").fill("When do you want the {{ size }}?")
    studio.choose("Choices come from", "A script")
    studio.select("Depends on", "size")

    studio.restart_chat()
    studio.chat.get_by_role("button", name="Large").click()
    expect(studio.chat).to_contain_text("When do you want the XL?")
    expect(studio.chat.get_by_role("button", name="11:00")).to_be_visible()
    studio.page.get_by_role("treeitem", name="form_field_choices.py").click()
    users = studio.page.get_by_role("region", name="Script").get_by_role("list", name="Used by")
    expect(users.get_by_role("link", name="welcome › form")).to_be_visible()


def test_a_named_intent_starts_a_flow_and_an_entity_fills_a_slot(studio):
    studio.link("Settings").click()
    studio.button("Add intent").click()
    studio.textbox("Examples").fill("off to NYC")
    studio.button("Add entity").click()
    studio.button("Add value").click()
    studio.textbox("Value").fill("New York")
    studio.page.get_by_placeholder("Synonyms").fill("NYC")
    studio.page.keyboard.press("Enter")
    studio.button("Add slot").click()
    studio.fold("Mappings").click()
    studio.button("Add mapping").click()
    studio.select("Entity", "entity")
    studio.page.get_by_role("group", name="Entity entity").get_by_label("Name").fill("city")

    studio.link("Content").click()
    studio.add_flow("trip")
    studio.fold("Intents and conditions").click()
    studio.select("Also started by the intents", "intent")
    studio.card("Text response reply").click()
    studio.textbox("Message").fill("Enjoy {{ slot }}.")
    studio.say("off to NYC")
    expect(studio.chat).to_contain_text("Enjoy New York.")
    studio.page.get_by_role("tab", name="Events").click()
    expect(studio.page.get_by_role("tabpanel", name="Events")).to_contain_text("Intent intent, by an example")
