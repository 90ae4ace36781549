import pytest

from tests.support.bots import flow, form, processor


@pytest.mark.parametrize(
    ("verdict", "files"), [("None", ["layoffs.md"]), ("given + ' Checked.'", ["layoffs.md"]), ("'No comment.'", [])]
)
async def test_a_reply_that_the_agent_replaces_names_no_sources(bot_knowing, chat_with, verdict, files):
    agent = processor("default", f"return {verdict}").replace("processor(Processor)", "agent(PostProcessingAgent)")
    bot = bot_knowing(
        {"layoffs.md": "# Closing date\nThe plant closes in May."},
        scripts={"agent.py": agent},
        post_processing_agent={"script": "agent.py"},
    )
    reply = await chat_with(bot, model=False).send("What is the closing date?")
    assert [source.file for source in reply.only("BotMessageEvent").sources] == files


async def test_a_sensitive_slot_that_chooses_the_folder_is_masked_in_the_trace(bot_knowing, chat_with):
    node = {"type": "knowledge", "folder": "customers/{{ number }}", "question": "warranty"}
    flows = {"ask": flow(form({"number": {"type": "text", "sensitive": True}}), node)}
    bot = bot_knowing({"customers/K4711/a.txt": "The warranty lasts a year."}, flows)
    reply = await chat_with(bot, model=False).send("/ask", "K4711")
    assert reply.texts == ["The warranty lasts a year."]
    assert "K4711" not in reply.only("SearchEvent").model_dump_json() + reply.only("BotMessageEvent").model_dump_json()
