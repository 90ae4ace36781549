"""Builds flows from the nodes that wait, set, request and steer, and talks to them."""

from playwright.sync_api import expect


def say_next(studio, text):
    studio.add_node("Text response")
    studio.textbox("Message").fill(text)


def test_a_wait_node_branches_and_shows_where_the_chat_is(studio):
    studio.card("Text response greet").click()
    studio.add_node("Wait for a reply")
    studio.textbox("Message").fill("Tea?")
    studio.textbox("Button").fill("Yes please")
    studio.add_node("Set slots")
    studio.textbox("Name").fill("cups")
    studio.textbox("Value").fill("{{ 1 + 1 }}")
    say_next(studio, "{{ cups }} cups coming up.")
    studio.add_node("Built-in step")
    expect(studio.outlet("Built-in step builtin")).to_have_count(0)
    studio.button("Fit the flow to the view").click()
    studio.connect("Wait for a reply wait", "Built-in step builtin")
    expect(studio.edge("wait", "builtin")).to_be_attached()
    studio.select("Step", "Extract slots")
    studio.select("Next", "greet")
    expect(studio.edge("builtin", "greet")).to_be_attached()
    studio.select("Step", "Listen")
    studio.card("Set slots set").click()
    studio.rename("Node id", "pour")
    expect(studio.edge("wait", "pour")).to_be_attached()

    studio.restart_chat()
    expect(studio.card("Wait for a reply wait")).to_contain_text("Chat is here")
    studio.chat.get_by_role("button", name="Yes please").click()
    expect(studio.chat).to_contain_text("2 cups coming up.")


def test_a_request_saves_its_answer_or_takes_the_error_edge(studio, model_server):
    studio.card("Text response greet").click()
    studio.add_node("HTTP request")
    studio.textbox("URL").fill(f"{model_server.url}/models")
    studio.button("Add slot").click()
    studio.textbox("Slot").fill("found")
    studio.textbox("Path").fill("data.0.id")
    say_next(studio, "Found {{ found }}.")
    studio.restart_chat()
    expect(studio.chat).to_contain_text("Found scripted.")
    studio.page.get_by_role("tab", name="Events").click()
    expect(studio.page.get_by_role("tabpanel", name="Events")).to_contain_text("HttpCall 200 · GET")

    say_next(studio, "That is all.")
    studio.card("HTTP request http").click()
    studio.textbox("URL").fill(f"{model_server.url}/nothing")
    studio.select("On error", "text_2")
    expect(studio.edge("http", "text_2")).to_be_attached()
    studio.restart_chat()
    expect(studio.chat).to_contain_text("That is all.")
    expect(studio.chat).not_to_contain_text("Found scripted.")
    expect(studio.chat.get_by_role("link", name="Open the request http")).to_be_visible()


def test_a_call_follows_its_flow_through_a_rename_and_a_deletion(studio):
    studio.add_flow("aside")
    studio.open_flow("welcome")
    studio.card("Text response greet").click()
    studio.add_node("Call a flow")
    studio.select("Flow", "aside")
    studio.card("Call a flow call").get_by_role("link", name="aside").click()
    studio.rename("Flow id", "detour")
    studio.restart_chat()
    expect(studio.chat).to_contain_text("This is the flow aside.")

    studio.button("Delete flow").click()
    expect(studio.card("Call a flow call")).to_contain_text("Choose a flow")
