import asyncio
import threading

import pytest

from runtime.bot.checks import find_problems
from runtime.bot.documents import parse_bot, write
from runtime.bot.model import Bot
from runtime.engine.events import Source
from runtime.engine.masking import MASK
from runtime.engine.output import Output
from tests.support.bots import action, bot_files, flow, form, form_validator, llm, processor, run, text, with_error_flow
from tests.support.model_server import text_reply

RULES = [{"phrase": "top secret"}, {"pattern": r"\d{6,}", "with": "[N]"}]
PIN = {"slots": [{"name": "pin", "sensitive": True}]}
SET_PIN = {"type": "set", "slots": [{"name": "pin", "value": "ab-1234"}]}


def bot(*nodes, script=None, redact=RULES, **settings):
    scripts = {"a.py": script} if script else {}
    return with_error_flow({"go": flow(*nodes)}, scripts, fallback_flow="go", redact=redact, **settings)


async def test_streaming_stays_on_and_the_history_has_what_was_sent(chat_with, model_server):
    model_server.queue(text_reply("It is TOP ", rest := threading.Event(), "secret: 123", "4567, top"))
    chat = chat_with(bot(llm()))
    turn = asyncio.create_task(chat.send("hi"))
    await asyncio.wait_for(chat.first_delta.wait(), 60)
    assert chat.deltas == ["It is "]
    rest.set()
    reply = await turn
    assert ["".join(reply.deltas)] == reply.texts == ["It is [REDACTED]: [N], top"]
    await chat.send("say: a")
    assert model_server.requests[-1]["messages"][-2]["content"] == reply.texts[0]


async def test_what_is_held_when_the_model_breaks_off_is_dropped(chat_with, model_server):
    model_server.queue(text_reply("It is top secr", finish=None))
    reply = await chat_with(bot(llm())).send("hi")
    assert ("secr" in "".join(reply.deltas), reply.texts) == (False, ["SORRY"])


async def test_holding_back_too_much_fails_closed(chat_with, model_server):
    model_server.queue(text_reply("1" * 3000, "2" * 6000, "."))
    reply = await chat_with(bot(llm())).send("hi")
    assert (reply.deltas, reply.failure.cause) == (["SORRY"], "limit")


async def test_a_reply_that_is_replaced_away_still_has_its_limit(chat_with):
    wordy = processor("advanced_stream", "for _ in range(101): yield 'a' * 1000")
    node = llm(post_processing={"script": "a.py", "mode": "advanced_stream"})
    reply = await chat_with(bot(node, script=wordy, redact=[{"phrase": "aa"}])).send("hi")
    assert (reply.texts, reply.failure.cause) == (["SORRY"], "limit")


async def test_it_covers_what_a_script_utters_but_not_the_authors_text(chat_with):
    script = action("await api.utter('a top secret', ['1234567', {'title': 'b', 'payload': 'top secret'}])")
    reply = await chat_with(bot(text("top secret"), run("a.py"), script=script)).send("/go")
    assert (reply.texts, reply.buttons) == (["top secret", "a [REDACTED]"], {"[N]": "[N]", "b": "[REDACTED]"})


async def test_it_covers_a_validators_message_also_in_the_public_event(chat_with):
    node = form({"name": "text"}, validator={"script": "a.py"})
    chat = chat_with(bot(node, script=form_validator("raise ValueError('It is top secret.')")), model=False)
    reply = await chat.send("/go", "Ada")
    assert reply.texts[0] == reply.only("FormValidationErrorEvent").validation_status.message == "It is [REDACTED]."


async def test_it_covers_structured_data_with_its_numbers_and_made_up_keys(chat_with, model_server):
    script = """
    from pydantic import BaseModel
    class Line(BaseModel):
        secret: dict[str, int]
    class Card(BaseModel):
        secret_lines: list[Line]
    await api.stream_response_model(await api.a_stream_call_response_model(Card, []))
    """
    model_server.queue(text_reply('{"secret_lines": [{"secret": {"Secret": 1, ', 0.05, '"SECRET": 1234567}}]}'))
    chat = chat_with(bot(run("a.py"), script=action(script), redact=[{"phrase": "secret", "with": "#"}, RULES[1]]))
    data = (await chat.send("/go")).only("BotMessageEvent").data
    assert (data, chat.partials) == ({"secret_lines": [{"secret": {"#": 1, "# (2)": "[N]"}}]}, [])


@pytest.mark.parametrize(
    ("redact", "chunks", "expected"),
    [
        ([], "ab-1234|5 or x|ab-1234 or ab-|1234", f"ab-12345 or xab-1234 or {MASK}"),
        ([{"phrase": "ab"}], "it is ab-|1234", f"it is {MASK}"),
        ([{"phrase": "code ab-1234 now"}], "code ab-1234| now", "[REDACTED]"),
    ],
)
async def test_sensitive_values_are_masked_in_the_same_pass(chat_with, redact, chunks, expected):
    reply = await chat_with(bot(SET_PIN, llm(), redact=redact, **PIN)).send(f"slowly: {chunks}")
    assert "".join(reply.deltas) == expected


@pytest.mark.parametrize(
    ("rule", "problem"),
    [
        ({"pattern": "BEGIN.*END"}, "redact[1].pattern: this pattern could hold back running text"),
        ({"pattern": ""}, "redact[1].pattern: the rule has no pattern"),
        ({"phrase": " "}, "redact[1].phrase: the rule has no phrase"),
        ({"phrases": ["", "\u200b"]}, "redact[1].phrases: the rule has no phrase"),
        ({"phrase": "a", "preset": "iban"}, "redact[1]: a rule has exactly one of"),
        ({"pattern": "a", "whole_words": True}, "redact[1].whole_words: this is for phrases"),
        ({"phrase": "a", "with": "x" * 201}, "redact[1].with: a replacement has at most 200"),
        ({"phrases": ["x" * 1000] * 201}, "redact: a bot's phrases have at most 200,000"),
    ],
)
def test_a_faulty_rule_can_be_saved_but_not_run(rule, problem):
    (found,) = find_problems(parse_bot("test", bot_files({}, redact=[{"preset": "Email"}, rule])))
    assert str(found).startswith(f"bot.yaml: {problem}")


def test_rules_survive_the_folder_and_the_snapshot():
    written = (
        "format: 1\nname: A\nredact:\n  - phrase: a\n    with: ''\n  - phrases:\n      - b\n    whole_words: true\n"
    )
    parsed = parse_bot("test", {"bot.yaml": written})
    assert write(parsed.settings, "bot.yaml") == written
    assert [rule.replacement for rule in Bot.model_validate_json(parsed.model_dump_json()).redactor.rules] == [
        "",
        "[REDACTED]",
    ]


async def test_the_files_and_headings_of_a_messages_sources_are_covered(chat_with):
    turn = await chat_with(bot(text("hi"))).conversation.send("/go")

    async def batches():
        yield ["See there."]

    await Output(turn).send(
        batches(), sources_of=lambda _: [Source(file="top secret.md", page=None, heading="Top secret")]
    )
    (message,) = [event.payload for event in turn.events if event.type == "BotMessageEvent"][1:]
    assert message.sources == [Source(file="[REDACTED].md", page=None, heading="[REDACTED]")]
