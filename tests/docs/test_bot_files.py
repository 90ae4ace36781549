"""The manual's YAML and scripts, run by the engine."""

import textwrap

import pytest

from runtime.bot.checks import runnable_bot
from runtime.bot.folder import read_folder
from runtime.engine.handover import HandBack, TimeOut
from runtime.knowledge.reading import passages_of
from runtime.llm.switchboard import Switchboard
from tests.docs.manual import ROOT, runs
from tests.support.bots import action, bot_files, flow, form, llm, llm_bot, make_bot, run, text
from tests.support.chat import Chat


def bot(flows=None, scripts=None, *, settings="", printed=None):
    """`settings` are further lines of bot.yaml, and `printed` is the text of the flow `book`."""
    files = bot_files(flows or {}, scripts) | {"bot.yaml": f"format: 1\nname: Docs\n{settings}"}
    return runnable_bot("docs", files | ({"flows/book.yaml": printed} if printed else {}))


@runs(settings="bots#botyaml", book="bots#flows")
async def test_a_bot_and_its_flow(chat_with, settings, book):
    chat = chat_with(runnable_bot("docs", {"bot.yaml": settings, "flows/book.yaml": book}), model=False)
    assert (await chat.send(None, "4")).texts == ["A table for 4."]
    assert (await chat.send("Book another", "9")).texts == ["Please call us for a party of that size."]


@runs(settings="bots#named-responses")
async def test_named_responses(chat_with, settings):
    def greeting(visits):
        slots = [{"name": "name", "value": "Ada"}, {"name": "visits", "value": str(visits), "type": "integer"}]
        return flow({"type": "set", "slots": slots}, {"type": "response", "response": "welcome"})

    flows = {"new": greeting(1), "back": greeting(2), "book": flow(form({"name": "text"}))}
    chat = chat_with(bot(flows, settings=settings), model=False)
    assert (await chat.send("/new")).buttons == {"Book": '/book{"name": "Ada"}'}
    assert (await chat.send("/new")).texts[0] == "Good to see you."
    assert (await chat.send("/back")).texts == ["Welcome back, Ada."]


@runs(settings="routing#named-intents")
async def test_intents_and_entities(chat_with, settings):
    found = text("{{ latest_entities.city }}; {{ latest_entities.order }}; {{ latest_entities.day }}")
    flows = {"no": flow(text("noted")) | {"trigger": {"intents": ["deny"]}}, "other": flow(found, examples=None)}
    chat = chat_with(bot(flows, settings=f"{settings}fallback_flow: other"), model=False)
    assert (await chat.send("No thanks!")).texts == ["noted"]
    assert (await chat.send("send #42 to NYC on 2031-04-03")).texts == ["New York; 42; 2031-04-03"]


def mapped(entity, **more):
    return {"mappings": [{"source": "entity", "entity": entity, **more}]}


@runs(settings="routing#values-that-are-not-listed")
async def test_an_open_entity(chat_with, settings):
    chat = chat_with(bot({"go": flow(form({"name": mapped("name")}))}, settings=settings), model=False)
    assert (await chat.send("/go", "my name is Grace Hopper")).slots == {"name": "Grace Hopper"}


@runs(settings="routing#roles-and-groups")
async def test_roles(chat_with, settings):
    fields = {role: mapped("city", role=role) for role in ("origin", "destination")}
    chat = chat_with(bot({"go": flow(form(fields))}, settings=settings), model=False)
    assert (await chat.send("/go", "to Rome from Bonn")).slots == {"origin": "Bonn", "destination": "Rome"}


@runs(book="forms#forms", guests="scripts#field-validator", booking="scripts#form-validator")
async def test_a_form_and_its_validators(chat_with, book, guests, booking):
    scripts = {"guests.py": guests, "booking.py": booking}
    chat = chat_with(bot(scripts=scripts, settings="start_flow: book", printed=book), model=False)
    assert (await chat.send(None, "A", "13")).texts[0] == "We seat at most 12."
    assert (await chat.send("7", "terrace", "no")).texts[0] == "The terrace has no table for more than six."
    assert (await chat.send("6")).texts == ["That name is too short.", "What is your name?"]
    assert (await chat.send("Ada")).slots["deposit"] == 30


@runs(rule="getting-started#a-rule-across-two-fields")
async def test_the_rule_in_the_script_that_the_editor_writes(chat_with, rule):
    head, keyword, tail = (ROOT / "scripts_store/starters/form_validator.py").read_text().rpartition("        return ")
    files = read_folder(ROOT / "examples/guesthouse").files
    files["scripts/stay.py"] = head + textwrap.indent(rule, " " * 8) + keyword + tail
    files["flows/book.yaml"] = files["flows/book.yaml"].replace(
        "    type: form\n", "    type: form\n    validator: {script: stay.py}\n"
    )
    chat = chat_with(runnable_bot("guesthouse", files), model=False)
    reply = await chat.send("book a room", "Ada", "2041-06-01", "2041-06-04", "three", "Garden")
    assert reply.texts[0] == "A Garden room sleeps two."


@runs(script="scripts#action")
async def test_an_action(chat_with, script):
    reply = await chat_with(make_bot({"go": flow(run("a.py"))}, {"a.py": script})).send("/go", "/go")
    assert (reply.texts, reply.slots) == (["One moment, please."], {"visits": 2})


@runs(script="scripts#post-processor")
async def test_a_post_processor_of_chunks(chat_with, script):
    assert (await chat_with(llm_bot("stream", script)).send("say: hel|lo")).texts == ["HELLO"]


@runs(script="scripts#redact-and-sentences")
async def test_a_post_processor_of_the_stream(chat_with, script):
    reply = await chat_with(llm_bot("advanced_stream", script)).send("say: It is ch|eap. We guaran|tee it. Come!")
    assert reply.texts == ["It is affordable. Come!"]


@runs(settings="redaction#redaction")
async def test_redaction(chat_with, settings):
    chat = chat_with(bot({"chat": flow(llm(), examples=None)}, settings=f"{settings}fallback_flow: chat"))
    reply = await chat.send("say: Night|jar is INTERNAL |only: sk-a1, DE89 3704 0044 |0532 0130 00.")
    assert reply.texts == ["our project is [REDACTED]: [KEY], [IBAN]."]


@runs(book="models#a-nodes-settings")
async def test_a_nodes_model_settings(toolbox, connect, model_server, book):
    board = Switchboard({name: connect(name=name, api_key=name) for name in ("default", "in-house")})
    await Chat(bot(settings="fallback_flow: book", printed=book), toolbox.services("test", board)).send("hello")
    [request], [headers] = model_server.requests, model_server.headers
    assert (request["model"], request["max_tokens"], headers["Authorization"]) == ("large", 200, "Bearer in-house")


@runs(book="handover#the-node")
async def test_a_handover(chat_with, book):
    chat, wish = chat_with(bot(printed=book), model=False), "I want to talk to a person"
    assert (await chat.send(wish, HandBack("ada"))).texts[-1] == "Is there anything else I can do?"
    assert (await chat.send(wish, TimeOut(early=True))).texts[-1].startswith("Everyone is busy.")


@runs(lines="handover#the-slot")
@pytest.mark.parametrize("attempts", [3, 4])
async def test_a_script_calls_for_a_person(chat_with, lines, attempts):
    script = action(f"tracker_api = api\napi.set_slot('form_failed_attempts', {attempts})\n{lines}")
    chat = chat_with(make_bot({"go": flow(run("a.py"))}, {"a.py": script}))
    await chat.send("/go")
    assert bool(chat.conversation.state.handover) == (attempts > 3)


@runs(shown="knowledge-files#tables")
def test_the_row_of_a_table(shown):
    table = "Price list 2027\n\nService,Price,From\nBreakfast,14.50 €,2027-03-01\nSauna,9.00 €,2027-04-01\n"
    assert next(passages_of("prices.csv", table.encode())).text == shown.strip()
