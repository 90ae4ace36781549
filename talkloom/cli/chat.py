"""`talkloom chat`: replies go to standard output; script logs and failures to standard error."""

import asyncio
import sys
from dataclasses import replace
from pathlib import Path

from pydantic_core import to_json

from runtime.bot.checks import runnable_bot
from runtime.engine import events
from runtime.engine.handover import TimeOut
from runtime.engine.memory import MemoryConversation
from runtime.engine.ports import Listener
from runtime.engine.turn import MAX_MESSAGE_CHARACTERS
from runtime.llm.chat_model import ChatModel
from runtime.llm.connection import connection_from_environment
from runtime.sdk.values import clean_text
from talkloom.cli.folders import read_and_report, set_up
from talkloom.cli.given_values import given_values

CONTROL_CHARACTERS = dict.fromkeys({*range(32), *range(127, 160)} - {ord("\n"), ord("\t")})


def _plain(text: str) -> str:
    """So that no reply can steer the terminal."""
    return text.translate(CONTROL_CHARACTERS)


def _cited(source: events.Source) -> str:
    return f"({source.file}, p. {source.page})" if source.page else f"({source.file})"


class Terminal(Listener):
    def on_delta(self, text: str) -> None:
        print(_plain(text), end="", flush=True)

    def on_event(self, event: events.Event) -> None:
        match event:
            case events.BotMessageEvent(payload=message):
                data = message.link or "" if message.structured is None else to_json(message.structured).decode()
                below = [*map(_cited, message.sources), *(f"[{button.title}]" for button in message.buttons)]
                print(_plain("\n  ".join([data, *below])), flush=True)
            case events.MessageAbortedEvent():
                print(" [broke off]", flush=True)
            case events.ScriptLogEvent(payload=entry):
                print(_plain(f"{entry.script}:{entry.line or ''} {entry.level} {entry.message}"), file=sys.stderr)
            case events.FailureEvent(payload=failure):
                hint = " Set OPENAI_BASE_URL and TALKLOOM_MODEL." if failure.cause == "no_model" else ""
                print(_plain(failure.traceback or failure.message) + hint, file=sys.stderr)


def chat(folder: Path) -> None:
    read = read_and_report(folder)
    bot, terminal, connection = runnable_bot(read.bot_id, read.files), Terminal(), connection_from_environment()
    model = ChatModel(connection) if connection else None
    sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")  # type: ignore[union-attr]
    values, toolbox = given_values(), set_up(read, bot, folder)
    with asyncio.Runner() as runner:
        if bot.scripts:
            toolbox.workers.warm_up()
        conversation = MemoryConversation(bot, replace(toolbox.services("terminal", model), values=values), terminal)
        try:
            runner.run(_take_turn(conversation, None))
            while (typed := _next_line()) is not None:
                if len(typed) > MAX_MESSAGE_CHARACTERS:
                    print(f"A message holds at most {MAX_MESSAGE_CHARACTERS:,} characters.", file=sys.stderr)
                elif typed:
                    runner.run(_take_turn(conversation, typed))
        finally:
            runner.run(toolbox.aclose())
            if model:
                runner.run(model.aclose())


async def _take_turn(conversation: MemoryConversation, text: str | None) -> None:
    await conversation.send(text)
    if conversation.state.handover:
        print("A terminal has no inbox, so the handover times out at once.", file=sys.stderr)
        await conversation.send(TimeOut(early=True))


def _next_line() -> str | None:
    try:
        return clean_text(input("> " if sys.stdin.isatty() else "")).strip()
    except EOFError:
        return None
