from playwright.sync_api import expect


def make_llm_response(studio):
    studio.card("Text response greet").click()
    studio.choose("Kind of response", "LLM")


def test_switching_a_script_off_keeps_its_code(studio):
    studio.add_node("Form")
    studio.switch("Form validation active").check()
    studio.write_code("# my rule")
    studio.switch("Form validation active").uncheck()
    expect(studio.code).to_have_count(0)
    studio.save()

    studio.page.reload()
    studio.switch("Form validation active").check()
    expect(studio.code).to_have_text("# my rule")


def test_the_mode_selector_needs_streaming_and_a_script_and_offers_what_the_node_supports(studio):
    modes = studio.page.get_by_role("radiogroup", name="Mode").locator("label")
    make_llm_response(studio)
    expect(studio.switch("Streaming")).to_be_checked()
    expect(modes).to_have_count(0)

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


def test_the_inspector_is_wider_while_it_shows_a_script(studio):
    make_llm_response(studio)
    divider = studio.page.get_by_role("separator", name="Resize the inspector")
    narrow = divider.get_attribute("aria-valuenow")
    studio.switch("Post-processing script").check()
    expect(studio.code.get_by_text("# `value` is the whole reply. Return the text to send,")).to_be_visible()
    expect(divider).not_to_have_attribute("aria-valuenow", narrow)
    expect(studio.card("LLM response greet")).to_be_in_viewport(ratio=0.99)

    studio.switch("Post-processing script").uncheck()
    expect(divider).to_have_attribute("aria-valuenow", narrow)
