"""The examples in the docs are run as they are printed."""

import re
from pathlib import Path

import pytest

from runtime.bot.checks import runnable_bot
from tests.support.bots import bot_files, flow, llm_bot, make_bot, run, text

ROOT = Path(__file__).parent.parent


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.MULTILINE | re.DOTALL)


FIELD_VALIDATOR, FORM_VALIDATOR, ACTION, PROCESSOR = examples("scripts.md", "python")


def bot_of(page, scripts=None):
    return runnable_bot(
        "docs", bot_files({}, scripts, start_flow="book") | {"flows/book.yaml": examples(page, "yaml")[0]}
    )


async def test_the_flow(chat_with):
    assert (await chat_with(bot_of("bots.md"), model=False).send("book a table", "4")).texts == ["A table for 4."]


async def test_the_intents_and_entities(chat_with):
    files = bot_files({"no": flow(text("noted")) | {"trigger": {"intents": ["deny"]}}})
    chat = chat_with(
        runnable_bot("docs", files | {"bot.yaml": "format: 1\nname: Docs\n" + examples("routing.md", "yaml")[0]})
    )
    assert (await chat.send("No thanks!")).texts == ["noted"]


async def test_the_form_and_its_validators(chat_with):
    chat = chat_with(bot_of("forms.md", {"guests.py": FIELD_VALIDATOR, "booking.py": FORM_VALIDATOR}), model=False)
    assert (await chat.send(None, "Ada", "13")).texts[0] == "We seat at most 12."
    assert (await chat.send("7", "terrace", "no")).texts[0] == "The terrace has no table for more than six."
    assert (await chat.send("6")).slots["deposit"] == 30


async def test_the_action_and_the_post_processor(chat_with):
    reply = await chat_with(make_bot({"go": flow(run("a.py"))}, {"a.py": ACTION})).send("/go")
    assert (reply.texts, reply.slots) == (["One moment, please."], {"visits": 1})
    reply = await chat_with(llm_bot("advanced_stream", PROCESSOR)).send("say: ch|eap, ve|ry che|ap")
    assert reply.texts == ["affordable, very affordable"]


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
