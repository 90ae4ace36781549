import re

from playwright.sync_api import expect

from tests.support.bots import action, bot_files, flow, form, form_validator, llm, processor, run


def make_llm_response(studio):
    studio.card("Text response greet").click()
    studio.choose("Kind of response", "LLM")


def test_switching_a_script_off_keeps_its_code(studio):
    studio.add_node("Form")
    with studio.page.expect_response("**/CodeEditor-*.js") as editor:
        studio.switch("Form validation active").check()
    assert editor.value.headers["content-encoding"] == "gzip"
    studio.write_code("# my rule")
    studio.switch("Form validation active").uncheck()
    expect(studio.code).to_have_count(0)
    studio.save()

    studio.page.reload()
    studio.switch("Form validation active").check()
    expect(studio.code).to_have_text("# my rule")


def test_a_script_widens_the_inspector_and_with_streaming_brings_the_modes_that_the_node_supports(studio):
    divider = studio.page.get_by_role("separator", name="Resize the inspector")
    modes = studio.page.get_by_role("radiogroup", name="Mode").locator("label")
    make_llm_response(studio)
    expect(studio.switch("Streaming")).to_be_checked()
    expect(modes).to_have_count(0)

    narrow = divider.get_attribute("aria-valuenow")
    studio.switch("Post-processing script").check()
    expect(studio.code.get_by_text("# `value` is the whole reply. Return the text to send,")).to_be_visible()
    expect(divider).not_to_have_attribute("aria-valuenow", narrow)
    expect(studio.card("LLM response greet")).to_be_in_viewport(ratio=0.99)
    studio.switch("Post-processing script").uncheck()
    expect(divider).to_have_attribute("aria-valuenow", narrow)

    studio.switch("Post-processing script").check()
    expect(modes).to_have_text(["Default", "Streaming", "Advanced streaming"])

    studio.choose("Mode", "Streaming")
    studio.switch("Streaming").uncheck()
    expect(modes).to_have_count(0)
    expect(studio.inspector).to_contain_text("still runs in Streaming mode")

    studio.add_node("Form")
    studio.switch("Post-processing script").check()
    expect(modes).to_have_text(["Default", "Streaming"])


def test_changing_mode_or_kind_discards_no_code(studio):
    make_llm_response(studio)
    studio.switch("Post-processing script").check()
    studio.write_code("# whole reply")
    studio.choose("Mode", "Advanced streaming")
    expect(studio.code).to_contain_text("AdvancedStreamProcessor")
    studio.write_code("# whole stream")
    studio.choose("Kind of response", "Text")
    studio.choose("Kind of response", "LLM")
    expect(studio.switch("Post-processing script")).to_be_checked()
    studio.choose("Kind of response", "Text")
    studio.save()
    expect(studio.button("1 problem")).to_have_count(0)

    studio.page.reload()
    studio.choose("Kind of response", "LLM")
    expect(studio.textbox("Prompt")).to_have_value("Hello! How can I help?")
    studio.switch("Post-processing script").check()
    expect(studio.code).to_have_text("# whole stream")
    studio.choose("Mode", "Default")
    expect(studio.code).to_have_text("# whole reply")


def test_keys_pressed_in_monaco_stay_in_that_script(studio):
    studio.add_node("Action")
    studio.write_code("# first")
    studio.add_node("Action")
    studio.code.click()
    studio.page.keyboard.press("ControlOrMeta+z")
    studio.write_code("# second!")
    studio.page.keyboard.press("Backspace")

    studio.card("Action action").click()
    expect(studio.code).to_have_text("# first")
    studio.card("Action action_2").click()
    expect(studio.code).to_have_text("# second")


def test_a_syntax_error_is_marked_at_its_line_and_stops_chat_and_deploy(studio):
    studio.add_node("Action")
    studio.write_code("x = 1\nx = = 2")
    studio.say("hello")
    expect(studio.chat.get_by_role("list", name="Problems")).to_contain_text("scripts/welcome/action.py:2")
    expect(studio.textbox("Message to the bot")).to_have_value("hello")
    expect(studio.page.locator(".squiggly-error")).to_have_count(1)

    studio.button("Deploy").click()
    expect(studio.dialog.get_by_role("button", name="Deploy")).to_be_disabled()
    studio.dialog.get_by_role("link", name="syntax error").click()
    expect(studio.page.get_by_role("heading", name="welcome/action.py")).to_be_visible()


def test_the_click_that_ends_a_rename_still_counts(studio):
    make_llm_response(studio)
    studio.switch("Post-processing script").check()
    studio.textbox("Node id").fill("answer")
    studio.choose("Mode", "Streaming")
    expect(studio.card("LLM response answer")).to_be_visible()
    expect(studio.code).to_contain_text("StreamProcessor")

    studio.open_flow("welcome")
    studio.textbox("Flow id").fill("hello")
    studio.switch("Users can start this flow").check()
    expect(studio.inspector).to_contain_text("and so does /hello")


def item(studio, name):
    return studio.page.get_by_role("tree", name="Scripts").get_by_role("treeitem", name=name, exact=True)


def test_the_tree_shows_who_uses_a_script_and_moves_and_deletes_it(open_bot):
    off = {"script": "lib/check.py", "active": False}
    nodes = form({"a": {"validator": off}}), llm(post_processing={"script": "p.py", "other_modes": {"stream": "s.py"}})
    imports = "from scripts.lib import check\nimport scripts.lib.check\nfrom scripts.lib.check import x"
    scripts = {
        "lib/check.py": "assert value",
        "lib/deep/er/user.py": imports,
        "p.py": processor("default", "pass"),
        "s.py": processor("stream", "return given"),
    }
    slots = [{"name": "b", "validator": {"script": "lib/check.py"}}]
    studio = open_bot("tree", bot_files({"go": flow(*nodes)}, scripts, slots=slots), "scripts/s.py")
    page, users = studio.page, studio.page.get_by_role("region", name="Script").get_by_role("list", name="Used by")
    expect(users).to_have_text("go › step1Post-processing (Streaming)other mode")

    item(studio, "s.py").focus()
    studio.press("l", "ArrowRight", "ArrowLeft")
    expect(item(studio, "deep/er")).to_have_attribute("aria-expanded", "false")
    expect(item(studio, "user.py")).to_have_count(0)
    studio.press("ArrowDown", "Enter")
    places = [re.compile("^go › details › a.*switched off"), re.compile("^Settings › b")]
    expect(users.get_by_role("listitem")).to_have_text([*places, *(f"lib/deep/er/user.py:{n}Import" for n in "123")])

    studio.press("F2")
    expect(studio.textbox("Path")).to_be_focused()
    studio.press("Escape")
    expect(item(studio, "check.py")).to_be_focused()
    studio.press("F2")
    studio.textbox("Path").fill("P")
    expect(studio.dialog).to_contain_text("This name is taken.")
    studio.textbox("Path").fill("rules/plain")
    expect(studio.dialog.get_by_role("alert")).to_contain_text("user.py:2 import scripts.lib.check")
    studio.button("Rename anyway").click()
    expect(page.get_by_role("heading", name="rules/plain.py")).to_be_visible()
    expect(users.get_by_role("listitem")).to_have_text([*places, *(f"lib/deep/er/user.py:{n}Import" for n in "13")])
    studio.link("lib/deep/er/user.py:1").click()
    expect(studio.code).to_contain_text("from scripts.rules import plain as check")
    expect(studio.code).to_contain_text("from scripts.rules.plain import x")

    item(studio, "plain.py").press("Delete")
    expect(studio.dialog).to_contain_text("Settings › b")
    studio.dialog.get_by_role("button", name="Delete script").click()
    expect(item(studio, "plain.py")).to_have_count(0)
    studio.save()
    expect(studio.button("1 problem")).to_be_visible()  # of the slot; the field's use was switched off
    studio.button("Undo").click()
    item(studio, "plain.py").click()
    expect(users).to_contain_text("switched off")


def test_the_agent_and_the_gallery(studio):
    page, agent = studio.page, studio.switch("Post-processing agent enabled")
    expect(page.get_by_role("tree")).to_contain_text("An agent here checks every LLM reply")
    make_llm_response(studio)
    agent.check()
    expect(studio.switch("Streaming")).to_be_disabled()
    expect(studio.inspector).to_contain_text("streaming is off everywhere")
    studio.link("Open agents/post_processing/agent.py").click()
    studio.button("Run").click()
    expect(page.get_by_role("group", name="What is sent").locator("ins")).to_contain_text("I cannot promise that.")

    studio.write_code("# mine")
    studio.button("Starting points").click()
    page.get_by_role("radio", name="Let a model judge").click()
    expect(studio.dialog).to_contain_text("a_call_llm")
    studio.button("Replace my code").click()
    expect(item(studio, "agent_old.py")).to_be_visible()
    studio.button("Run").click()
    expect(page.get_by_role("alert").filter(has_text="A trial calls no model")).to_be_visible()
    studio.textbox("Sample reply of the model").fill("OK")
    studio.textbox("Sample reply of the model").press("ControlOrMeta+Enter")
    expect(page.get_by_role("group", name="What is sent: the same")).to_be_visible()
    studio.button("Undo").click()
    expect(studio.code).to_have_text("# mine")
    agent.uncheck()
    expect(page.get_by_role("list", name="Used by")).to_contain_text("switched off")

    studio.button("Add script").click()
    page.get_by_role("radio", name="Postcode").click()
    studio.button("Create").click()
    expect(page.get_by_role("heading", name="postcode.py")).to_be_visible()
    studio.button("Run").click()
    expect(page.get_by_role("table")).to_contain_text('Accepted"10115"')


def test_a_validator_is_tried_on_pasted_rows_and_an_action_once(open_bot):
    body = """
    print('night', slots['nights'])
    if slots['nights'] > 9: raise FieldError('nights', 'Too long.')
    return {**slots, 'name': slots['name'].title(), 'nights': 6 // slots['nights'] and slots['nights']}
    """
    nodes = form({"name": "text", "nights": "integer"}, validator={"script": "v.py"}), run("a.py"), run("gone.py")
    scripts = {"v.py": form_validator(body), "a.py": action("api.set_slot('twice', 2 * api.get_slot('nights'))")}
    studio = open_bot("rows", bot_files({"go": flow(*nodes)}, scripts), "flows/go/nodes/details")
    page, rows = studio.page, studio.page.get_by_role("table", name="Sample answers").locator("tbody tr")
    studio.button("Try it").click()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    studio.textbox("name, row 1").click()
    sheet = 'Nights\tname\r\ntwo\tAda\r\n3\t"ada ""x"""\r\n10\tAda\r\n0\tAda\r\nmany\tAda\r\n'
    page.evaluate("text => navigator.clipboard.writeText(text)", sheet)
    studio.press("ControlOrMeta+v")
    expect(rows).to_have_count(5)
    studio.dialog.locator(".view-line").first.click()
    studio.press("ControlOrMeta+Enter")
    outcomes = ["Acceptedprintnight 2", r'Changed toname = "Ada \"X\""', "RejectednightsToo long.", "ZeroDivisionError"]
    expect(rows).to_contain_text([*outcomes, "Rejected before this script"])
    expect(page.get_by_role("status").filter(has_text="Up to date")).to_be_visible()  # so Monaco has added no line
    studio.button("line 7").click()
    expect(studio.dialog.locator(".active-line-number")).to_have_text("7")

    studio.dialog.get_by_role("button", name="Starting points").click()
    expect(page.get_by_role("radio", name="Compare two fields")).to_be_visible()
    studio.press("Escape")
    expect(studio.dialog).to_have_count(1)
    expect(rows).to_have_count(5)

    page.goto("/bots/rows/scripts/v.py")
    expect(studio.textbox("nights, row 5")).to_have_value("many")
    item(studio, "a.py").click()
    studio.textbox("Slot nights").fill("four")
    studio.button("Run").click()
    expect(page.get_by_role("group", name="Result")).to_contain_text("twice = 8")


def test_the_chunk_tester_shows_cuts_lost_and_held_text_on_the_sample(open_bot):
    by_word = """
    held = ''
    async for event in given:
        *words, held = (held + (event.payload.text or '').replace('key', '***')).split(' ')
        yield ''.join(word + ' ' for word in words)
    """
    scripts = {"post.py": processor("advanced_stream", by_word)}
    studio = open_bot("chunks", bot_files({"go": flow(llm("advanced_stream"))}, scripts), "scripts/post.py")
    studio.textbox("What the model writes").fill("😀 key opens it")
    studio.button("Run").click()
    tester = studio.page.get_by_role("region", name="Chunk tester")
    text, steps = tester.get_by_role("slider"), tester.locator("tbody tr")
    findings = ["last 2 characters are never sent", "2 of 13 cuts change", "character: differs", "word: the same"]
    expect(tester.get_by_role("listitem")).to_contain_text([*findings, "Holds back up to 5 characters"])
    expect(text.locator("[data-lost]")).to_have_text(["i", "t"])
    expect(text.locator('[data-cut="differs"]')).to_have_text(["e", "y"])

    text.locator("span").nth(8).click(position={"x": 1, "y": 5})
    expect(text.locator("[data-waiting]")).to_have_text(["o", "p"])
    expect(tester).to_contain_text("2 characters wait here until “😀 key opens ” has arrived.")
    studio.press("ArrowUp")
    expect(steps).to_have_text(["😀 ke😀 ", "y opens itkey opens ", "end of the streamnothing"])
    expect(tester.locator("ins")).to_have_text("key")
