"""`talkloom test`: runs the conversations under a folder's tests/."""

import asyncio
import sys
from contextlib import aclosing
from dataclasses import replace
from pathlib import Path

from runtime.bot.checks import runnable_bot
from runtime.bot.model import Bot
from runtime.engine.server_values import ServerValues
from runtime.testing.junit import as_junit
from runtime.testing.reading import Tests, read_tests
from runtime.testing.report import as_text
from runtime.testing.results import RunResult
from runtime.testing.runner import run_tests
from runtime.toolbox import Toolbox
from talkloom.cli import CommandError
from talkloom.cli.folders import read_and_report, set_up
from talkloom.cli.given_values import given_values


def test(folder: Path, junit: Path | None) -> None:
    read = read_and_report(folder)
    bot = runnable_bot(read.bot_id, read.files)
    if not (tests := read_tests(read.files)):
        raise CommandError(f"{folder} has no tests. Write a conversation into {folder / 'tests' / 'NAME.yaml'}.")
    result = asyncio.run(_run(bot, tests, given_values(), set_up(read, bot, folder)))
    print(as_text(result))
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        junit.write_bytes(as_junit(result))
    if not result.passed:
        sys.exit(1)


async def _run(bot: Bot, tests: Tests, values: ServerValues, toolbox: Toolbox) -> RunResult:
    async with aclosing(toolbox):
        if bot.scripts:
            toolbox.workers.warm_up()
        return await run_tests(bot, tests, replace(toolbox.services("test", None), values=values))
