import pytest

from runtime.engine.events import Source
from tests.support.bots import flow, form, processor, text
from tests.support.documents import pdf
from tests.support.model_server import text_reply

FILES = {
    "rules.pdf": pdf("Welcome to the house.", "Dogs sleep in the kennel behind the barn."),
    "food.md": "# Dog food\nDogs get biscuits and fresh water every morning.\n# Tea\nTea is served at five.",
}
KENNEL = Source(file="rules.pdf", page=2, heading="")
SHOUTING = {
    "default": "return given.upper()",
    "stream": "return given.upper()",
    "advanced_stream": "async for event in given:\n    yield (event.payload.text or '').upper()",
}


def asking(*after, **node):
    nodes = [{"id": "look", "type": "knowledge", **node}, *after]
    return {"ask": {"nodes": nodes}}


def branching():
    return asking(text("FOUND", id="found"), text("LOST", id="lost"), next="found", not_found="lost")


async def test_the_model_gets_the_passages_and_the_reply_names_those_it_used(bot_knowing, chat_with, model_server):
    model_server.queue(text_reply("In the kennel", " behind the barn."))
    reply = await chat_with(bot_knowing(FILES, asking(prompt="Be brief."))).send("Where do dogs sleep?")
    system = model_server.requests[0]["messages"][0]["content"]
    assert all(part in system for part in ("Be brief.", "behind the barn", "biscuits"))
    assert "Tea" not in system
    assert (reply.texts, reply.only("BotMessageEvent").sources) == (["In the kennel behind the barn."], [KENNEL])
    assert reply.only("SearchEvent").found[0].file == "rules.pdf"


async def test_a_reply_from_two_passages_names_both(bot_knowing, chat_with, model_server):
    model_server.queue(text_reply("They sleep in the kennel behind the barn, and get biscuits and fresh water."))
    reply = await chat_with(bot_knowing(FILES)).send("Tell me about dogs")
    assert {source.file for source in reply.only("BotMessageEvent").sources} == {"rules.pdf", "food.md"}


async def test_with_no_model_the_best_passage_is_the_answer(bot_knowing, chat_with):
    reply = await chat_with(bot_knowing(FILES, branching()), model=False).send("Where do dogs sleep?")
    assert reply.texts == ["Dogs sleep in the kennel behind the barn.", "FOUND"]
    assert reply.payloads("BotMessageEvent")[0].sources == [KENNEL]


@pytest.mark.parametrize("model", [True, False])
async def test_when_nothing_fits_no_model_is_asked(bot_knowing, chat_with, model_server, model):
    assert (await chat_with(bot_knowing(FILES, branching()), model=model).send("Who is Mozart?")).texts == ["LOST"]
    assert (await chat_with(bot_knowing({}, language="de"), model=model).send("Hunde?")).texts == [
        "Dazu habe ich leider nichts gefunden."
    ]
    assert model_server.requests == []


@pytest.mark.parametrize(
    "chunks",
    [
        ["NOT_FOUND"],
        ["\n**", 0.05, "NOT", 0.05, "\\_FO", 0.05, "UND**. Sorry."],
        ["Not found."],
    ],
)
async def test_the_model_can_find_that_nothing_fits(bot_knowing, chat_with, model_server, chunks):
    model_server.queue(text_reply(*chunks))
    reply = await chat_with(bot_knowing(FILES, branching())).send("Can dogs swim?")
    assert (reply.texts, reply.deltas) == (["LOST"], ["LOST"])


async def test_the_signal_is_never_sent_after_an_apology(bot_knowing, chat_with, model_server):
    model_server.queue(text_reply("Sorry.", 0.05, "NOT_", 0.05, "FOUND"))
    reply = await chat_with(bot_knowing(FILES, branching())).send("Can dogs swim?")
    assert (reply.texts, reply.payloads("BotMessageEvent")[0].sources) == (["Sorry.", "LOST"], [])


@pytest.mark.parametrize(
    "chunks", [["NO"], ["Say ", 0.05, "NO"], ["NOT", 0.05, " at night."], ["Not found in the barn, but behind it."]]
)
async def test_a_reply_that_only_begins_like_that_is_sent_whole(bot_knowing, chat_with, model_server, chunks):
    model_server.queue(text_reply(*chunks))
    reply = await chat_with(bot_knowing(FILES)).send("Can dogs bark?")
    assert reply.texts == ["".join(chunk for chunk in chunks if isinstance(chunk, str))]


@pytest.mark.parametrize("mode", SHOUTING)
@pytest.mark.parametrize("model", [True, False])
async def test_every_answer_goes_through_the_stages(bot_knowing, chat_with, model_server, mode, model):
    agent = processor("default", "return given + ' Checked.'")
    scripts = {
        "post.py": processor(mode, SHOUTING[mode]),
        "agent.py": agent.replace("processor(Processor)", "agent(PostProcessingAgent)"),
    }
    flows = asking(post_processing={"script": "post.py", "mode": mode})
    stages = {"post_processing_agent": {"script": "agent.py"}, "redact": [{"phrase": "BARN. Checked"}]}
    model_server.queue(text_reply("Dogs sleep in the kennel behind the ba", "rn."))
    reply = await chat_with(bot_knowing(FILES, flows, scripts, **stages), model=model).send("Where do dogs sleep?")
    assert reply.deltas == ["DOGS SLEEP IN THE KENNEL BEHIND THE [REDACTED]."]


@pytest.mark.parametrize("model", [True, False])
async def test_a_crashing_post_processor_lets_nothing_through(bot_knowing, chat_with, model):
    flows = asking(post_processing={"script": "post.py", "mode": "stream"})
    bot = bot_knowing(FILES, flows, {"post.py": processor("stream", "raise KeyError")})
    reply = await chat_with(bot, model=model).send("Where do dogs sleep?")
    assert reply.deltas == ["Sorry, something went wrong on my side. Please try again."]


async def test_a_follow_up_is_answered_from_the_conversation(bot_knowing, chat_with):
    reply = await chat_with(bot_knowing(FILES), model=False).send("Do you have tea?", "When is it?")
    assert reply.texts == ["Tea is served at five."]


async def test_slots_choose_the_question_and_the_folder(bot_knowing, chat_with):
    files = {"manuals/oven/a.txt": "The warranty lasts two years.", "manuals/mixer/a.txt": "The warranty lasts a year."}
    node = {"type": "knowledge", "folder": "manuals/{{ product }}/", "question": "{{ question }}"}
    flows = {"ask": flow(form({"question": "text", "product": {"type": "text", "required": False}}), node)}
    bot = bot_knowing(files, flows)
    for values, answer in [
        ('"product": "Mixer"', "The warranty lasts a year."),
        ('"product": "oven"', "The warranty lasts two years."),
        ('"product": "toaster"', "Sorry, I could not find anything about that."),
        ('"other": 1', "Sorry, I could not find anything about that."),
    ]:
        assert (await chat_with(bot, model=False).send(f'/ask{{"question": "warranty?", {values}}}')).texts == [answer]
