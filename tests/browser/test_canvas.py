from playwright.sync_api import expect


def transform(card):
    return card.evaluate("card => card.style.transform")


def test_added_connected_moved_and_deleted_nodes_survive_a_reload(studio):
    studio.add_node("Condition")
    studio.add_node("Form")
    studio.add_node("LLM response")
    studio.button("Fit the flow to the view").click()
    expect(studio.card("Start")).to_be_in_viewport(ratio=0.9)
    expect(studio.edge("condition", "form")).to_be_attached()

    studio.connect("Text response greet", "Condition condition")
    studio.connect("Condition condition", "LLM response llm", handle="0")
    moved = studio.card("LLM response llm")
    before = transform(moved)
    studio.drag(moved, moved, right=80)
    after = transform(moved)
    assert after != before
    studio.card("Form form").click()
    studio.page.keyboard.press("Delete")
    studio.save()

    studio.page.reload()
    expect(studio.edge("greet", "condition")).to_be_attached()
    expect(studio.edge("condition", "llm")).to_be_attached()
    expect(studio.card("Form form")).to_have_count(0)
    assert transform(moved) == after
    studio.card("Condition condition").click()
    expect(studio.page.get_by_role("combobox", name="Otherwise")).to_have_value("End of flow")


def test_the_start_edge_sets_the_entry_and_deleting_can_be_undone(studio):
    studio.card("Text response greet").click()
    studio.add_node("Text response")
    studio.textbox("Message").fill("Second thoughts.")

    studio.edge("greet", "text").focus()
    studio.page.keyboard.press("Enter")
    studio.page.keyboard.press("Backspace")
    expect(studio.edge("greet", "text")).to_have_count(0)
    studio.button("Undo").click()
    expect(studio.edge("greet", "text")).to_be_attached()

    studio.drag(studio.edge("Start", "greet").locator(".react-flow__edgeupdater"), studio.card("Text response text"))
    expect(studio.edge("Start", "text")).to_be_attached()
    studio.restart_chat()
    expect(studio.chat).to_have_text("Second thoughts.")


def test_references_follow_a_new_id_and_a_taken_id_is_not_applied(studio):
    studio.add_node("Form")
    studio.select("Next", "greet")
    studio.card("Text response greet").click()

    studio.textbox("Node id").fill("form")
    expect(studio.inspector).to_contain_text("This name is taken.")
    studio.textbox("Node id").blur()
    expect(studio.textbox("Node id")).to_have_value("greet")

    studio.textbox("Node id").fill("hello / 100%?")
    studio.page.keyboard.press("Enter")
    expect(studio.edge("form", "hello / 100%?")).to_be_attached()
    expect(studio.textbox("Node id")).to_have_value("hello / 100%?")

    studio.card("Start").click()
    studio.textbox("Flow id").fill("begrüßung")
    studio.page.keyboard.press("Enter")
    studio.save()
    studio.page.reload()
    expect(studio.link("begrüßung start")).to_have_attribute("aria-current", "page")
