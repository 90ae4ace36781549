import json

import pytest
from playwright.sync_api import expect

from tests.support.bots import action, bot_files, flow, form, form_validator, run, text


def open_flows(open_bot, bot, flows, scripts=None, tests=None):
    files = bot_files(flows, scripts) | {f"tests/{name}.yaml": json.dumps(test) for name, test in (tests or {}).items()}
    studio = open_bot(bot, files, f"flows/{next(iter(flows))}")
    expect(studio.card("Start")).to_be_visible()
    return studio


def saved(studio):
    studio.save()
    return studio.stored()


def links(studio, flow_id):
    return {node["id"]: node.get("next") for node in saved(studio)["flows"][flow_id]["content"]["nodes"]}


def pick(studio, key, typed):
    studio.press(key)
    studio.dialog.get_by_role("combobox").fill(typed)
    studio.dialog.get_by_role("combobox").press("Enter")


def middle(element):
    box = element.evaluate("element => element.getBoundingClientRect().toJSON()")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag_between(studio, start, end):
    studio.page.mouse.move(*start)
    studio.page.mouse.down()
    studio.page.mouse.move(*end, steps=6)
    studio.page.mouse.up()


def transform(card):
    return card.evaluate("card => getComputedStyle(card).transform")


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
    expect(moved).not_to_have_css("transform", before)
    studio.card("Form form").click()
    studio.page.keyboard.press("Delete")
    studio.save()
    after = transform(moved)

    studio.page.reload()
    expect(studio.edge("greet", "condition")).to_be_attached()
    expect(studio.edge("condition", "llm")).to_be_attached()
    expect(studio.card("Form form")).to_have_count(0)
    expect(moved).to_have_css("transform", after)
    studio.card("Condition condition").click()
    expect(studio.page.get_by_role("combobox", name="Otherwise")).to_have_value("End of flow")


def test_the_start_edge_sets_the_entry_and_deleting_can_be_undone(studio):
    studio.card("Text response greet").click()
    studio.add_node("Text response")
    studio.textbox("Message").fill("Second thoughts.")

    studio.page.mouse.click(*middle(studio.edge("greet", "text").locator("path").first))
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

    studio.button("Undo").click()
    expect(studio.textbox("Node id")).to_have_value("greet")

    studio.card("Start").click()
    studio.textbox("Flow id").fill("begrüßung")
    studio.page.keyboard.press("Enter")
    studio.save()
    studio.page.reload()
    expect(studio.link("begrüßung start")).to_have_attribute("aria-current", "page")


def test_nodes_are_dragged_in_selected_together_and_pasted_into_another_bot(open_bot, new_bot):
    flows = {"main": flow(text("Hi", id="greet"), run("work.py") | {"id": "work"})}
    helpers = {"lib/sums.py": "import scripts.rates as rates\n", "rates.py": "VAT = 19\n"}
    scripts = {"work.py": action("from scripts.lib import (\n    sums,\n)"), **helpers}
    studio = open_flows(open_bot, "dragging", flows, scripts | {"other.py": ""})
    page = studio.page
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    area = page.get_by_role("application", name="Graph of main").bounding_box()

    drag_between(studio, middle(studio.button("Add: Form")), middle(studio.edge("greet", "work").locator("path").first))
    expect(studio.edge("form", "work")).to_be_attached()
    drag_between(studio, middle(studio.button("Add: Set slots")), (area["x"] + 40, area["y"] + 20))
    expect(studio.card("Set slots set")).to_be_attached()
    studio.press("ControlOrMeta+z", "f")
    x, y = middle(studio.outlet("Action work"))
    drag_between(studio, (x, y), (x, y + 50))
    page.get_by_role("menuitem", name="Text response").click()
    assert links(studio, "main") == {"greet": "form", "form": "work", "work": "text", "text": None}

    studio.button("Fit the flow to the view").click()
    page.keyboard.down("Shift")
    drag_between(studio, (area["x"] + 20, middle(studio.card("Form form"))[1]), middle(studio.card("Action work")))
    page.keyboard.up("Shift")
    expect(studio.inspector).to_contain_text("2 nodes selected")
    studio.card("Text response greet").click(modifiers=["ControlOrMeta"])
    expect(studio.inspector).to_contain_text("3 nodes selected")
    before = transform(studio.card("Action work"))
    studio.drag(studio.card("Form form"), studio.card("Form form"), right=60)
    expect(studio.card("Action work")).not_to_have_css("transform", before)
    studio.press("ControlOrMeta+z")
    expect(studio.card("Action work")).to_have_css("transform", before)

    studio.press("ControlOrMeta+d")
    expect(studio.card("Action work_2")).to_contain_text("work_2.py")
    studio.press("ControlOrMeta+z", "ControlOrMeta+a", "ControlOrMeta+x")
    expect(studio.canvas).to_contain_text("This flow has no nodes")
    studio.save()

    page.goto(f"/bots/{new_bot}")
    studio.card("Start").click()
    studio.press("ControlOrMeta+v")
    expect(studio.inspector).to_contain_text("4 nodes selected")
    pasted = {"greet": None, "greet_2": "form", "form": "work", "work": "text", "text": None}
    report = page.get_by_role("status", name="Report")
    for foreign, cause in [("Dear Ada", "holds no nodes"), ('{"talkloom": "nodes", "nodes": [{}]}', "damaged")]:
        page.evaluate("text => navigator.clipboard.writeText(text)", foreign)
        studio.press("ControlOrMeta+v")
        expect(report).to_contain_text(cause)
    assert links(studio, "welcome") == pasted
    assert {path: file["content"] for path, file in saved(studio)["scripts"].items()} == scripts

    for code in ("VAT = 19\n", "VAT = 7\n"):
        clip = {"talkloom": "nodes", "nodes": [text("Hi", id="hi")], "scripts": {"rates.py": code}}
        page.evaluate("text => navigator.clipboard.writeText(text)", json.dumps(clip))
        studio.press("ControlOrMeta+v")
    expect(report).to_contain_text("differs from the one that was copied")
    assert {path: file["content"] for path, file in saved(studio)["scripts"].items()} == scripts


def test_a_flow_is_built_by_keys_alone_and_typing_touches_no_node(studio):
    page = studio.page
    studio.button("Add node").focus()
    studio.press("Tab", "ArrowDown")
    expect(studio.textbox("Node id")).to_have_value("greet")
    pick(studio, "a", "condi")
    expect(studio.edge("greet", "condition")).to_be_attached()
    studio.press("Enter")
    expect(studio.textbox("If")).to_be_focused()
    page.keyboard.type("a > 12")
    studio.press("Backspace", "Delete", "ControlOrMeta+a", "ControlOrMeta+x", "ControlOrMeta+v", "F6")
    pick(studio, "c", "a > 1")
    studio.dialog.get_by_role("combobox", name="Connect to which node?").press("Enter")
    expect(studio.edge("condition", "greet")).to_have_text("a > 1")

    studio.press("ArrowUp")
    pick(studio, "i", "text")
    before = transform(studio.card("Text response text"))
    studio.press("ControlOrMeta+ArrowRight")
    expect(studio.card("Text response text")).not_to_have_css("transform", before)
    expect(studio.edge("text", "condition")).to_be_attached()
    studio.press("d", "ControlOrMeta+c", "ControlOrMeta+v", "e", "PageDown", "Shift+ArrowDown")
    expect(studio.inspector).to_contain_text("2 nodes selected")
    studio.press("Delete", "?")
    expect(studio.dialog).to_contain_text("Make this the first node")
    studio.press("Escape")
    assert links(studio, "welcome") == {"text_2": None, "condition": None}
    assert studio.canvas.locator(".react-flow [tabindex='0']").count() == 0


def test_search_and_problems_lead_to_the_input_in_a_large_flow(open_bot):
    asking = form({"name": "text", "guests": {"type": "integer", "max": "four"}})
    steps = [text(f"Line {number}") for number in range(80)]
    studio = open_flows(open_bot, "large", {"long": flow(*steps, asking, text("Grüße aus Köln"))})
    page = studio.page
    expect(studio.card("Form details")).to_have_count(0)
    page.locator("[data-minimap]").click()
    expect(studio.card("Start")).to_have_count(0)

    pick(studio, "ControlOrMeta+k", "koln")
    expect(studio.textbox("Message")).to_be_focused()
    expect(studio.card("Text response step81")).to_be_in_viewport()
    studio.card("Form details").get_by_role("link").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("'four' is no limit")
    for _ in range(2):
        studio.button("1 problem").click()
        studio.dialog.get_by_role("link").click()
        expect(studio.textbox("Maximum")).to_be_focused()
        studio.fold("Limits").click()
    pick(studio, "ControlOrMeta+k", "name")
    expect(studio.textbox("Name")).to_have_value("name")
    studio.fold("Giving up").click()
    studio.textbox("Failed answers in a row").press_sequentially("1.5")
    assert isinstance(saved(studio)["flows"]["long"]["content"]["nodes"][80]["max_attempts"], int)
    pick(studio, "ControlOrMeta+k", "go to sett")
    expect(page.get_by_role("heading", name="Special flows")).to_be_visible()


def test_a_renamed_field_is_followed_in_one_step_even_if_the_server_is_away(open_bot):
    asking = form({"guests": "integer"}, validator={"script": "check.py", "active": False})
    check = form_validator("print('guests')\nreturn {'more': slots['guests']}")
    flows = {"book": flow(asking, text("{{ guests }} guests", id="done"))}
    test = {"steps": [{"user": "/book", "slots": {"guests": None}}]}
    studio = open_flows(open_bot, "renaming", flows, {"check.py": check}, {"first": test})
    page = studio.page
    report, done = page.get_by_role("status", name="Report"), studio.card("Text response done")
    studio.card("Form details").click()

    studio.rename("Name", "big party")
    expect(report).to_contain_text("Nothing can refer to big party")
    studio.rename("Name", "party")
    expect(done).to_contain_text("{{ party }} guests")
    draft = saved(studio)
    assert "slots['party']" in draft["scripts"]["check.py"]["content"]
    assert list(draft["tests"]["first"]["content"]["steps"][0]["slots"]) == ["party"]
    expect(report.get_by_role("list", name="1 place to check")).to_contain_text("scripts/check.py:5")
    studio.button("Undo").click()
    expect(done).to_contain_text("{{ guests }} guests")
    expect(studio.textbox("Name")).to_have_value("big party")
    studio.button("Redo").click()

    page.route("**/renamings", lambda route: route.abort())
    studio.rename("Name", "people")
    expect(report).to_contain_text("may still use the old name")
    expect(studio.card("Form details")).to_contain_text("people")

    def edit_while_the_server_answers(route):
        answer = route.fetch()
        done.click(position={"x": 200, "y": 10})
        studio.textbox("Message").fill("Welcome, {{ party }}!")
        route.fulfill(response=answer)

    page.unroute("**/renamings")
    page.route("**/renamings", edit_while_the_server_answers, times=1)
    report.get_by_role("button", name="Try again").click()
    expect(done).to_contain_text("Welcome, {{ people }}!")
    report.get_by_role("link", name="scripts/check.py").click()
    expect(studio.code).to_contain_text("slots['people']")


def test_double_clicks_new_items_and_undo_in_a_name_do_what_they_seem_to(studio):
    page = studio.page
    studio.button("Add: Form").dblclick()
    expect(studio.card("Form form")).to_contain_text("Nothing leads here")
    studio.connect("Text response greet", "Form form")
    expect(studio.card("Form form")).not_to_contain_text("Nothing leads here")
    studio.button("Add field").click()
    expect(studio.textbox("Name").last).to_be_focused()
    page.keyboard.type("size\n")
    expect(studio.card("Form form")).to_contain_text("size")
    studio.press("ControlOrMeta+z")
    expect(studio.card("Form form")).not_to_contain_text("size")

    studio.add_node("Condition")
    studio.textbox("If").fill("field")
    studio.add_node("Text response")
    expect(studio.edge("condition", "text")).to_have_text("field")
    assert list(links(studio, "welcome")) == ["greet", "form", "condition", "text"]

    narrow = studio.canvas.bounding_box()["width"]
    studio.button("Widen the canvas").click()
    expect(studio.inspector).to_have_count(0)
    assert studio.canvas.bounding_box()["width"] > 2 * narrow
    studio.card("Text response text").dblclick()
    expect(studio.textbox("Message")).to_be_focused()
    assert studio.canvas.bounding_box()["width"] == pytest.approx(narrow, abs=2)

    studio.add_node("Action")
    studio.inspector.locator("button:has(.tabler-icon-arrows-diagonal)").click()
    studio.dialog.locator(".view-line").first.click()
    studio.press("ControlOrMeta+k")
    page.get_by_role("combobox", name="Search flows").fill("how can I help")
    studio.press("Enter")
    expect(studio.textbox("Message")).to_have_value("Hello! How can I help?")


def test_of_two_nodes_with_one_id_neither_is_lost(signed_in, author, new_bot):
    nodes = [text("Hi", id="greet", next="twin"), text("First", id="twin"), text("Second", id="twin")]
    author.call("PATCH", f"/bots/{new_bot}/draft", flows={"welcome": {"base": 1, "content": {"nodes": nodes}}})
    studio = signed_in
    studio.page.goto(f"/bots/{new_bot}")
    twin = studio.card("Text response twin")
    twin.get_by_text("First").click()
    studio.press("Delete")
    expect(twin).to_contain_text("Second")
    expect(studio.edge("greet", "twin")).to_be_attached()

    studio.press("ControlOrMeta+z")
    twin.get_by_text("First").click()
    studio.rename("Node id", "elder")
    expect(twin).to_contain_text("Second")
    assert transform(twin) != transform(studio.card("Text response elder"))
