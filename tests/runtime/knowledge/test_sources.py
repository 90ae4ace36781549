import pytest

from tests.support.bots import processor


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
