"""Reading the folder that a command names."""

import sys
from pathlib import Path

from runtime.bot.checks import find_problems, runnable_bot
from runtime.bot.documents import parse_bot
from runtime.bot.folder import Folder, read_folder
from runtime.bot.model import Bot
from runtime.bot.problems import FaultyBot
from runtime.testing.faults import problems_of
from runtime.testing.reading import read_tests

NAMED_AT_MOST = 10
PARTS_OF_A_BOT = "bot.yaml, flows/*.yaml, scripts/**.py and tests/**.yaml"


def read_and_report(path: Path) -> Folder:
    folder = read_folder(path)
    if folder.others and folder.files:
        more = len(folder.others) - NAMED_AT_MOST
        names = ", ".join(folder.others[:NAMED_AT_MOST]) + (f" and {more} more" if more > 0 else "")
        print(f"Left out, since a bot is {PARTS_OF_A_BOT}: {names}", file=sys.stderr)
    return folder


def runnable_folder(path: Path) -> Bot:
    folder = read_and_report(path)
    return runnable_bot(folder.bot_id, folder.files)


def check(folder: Path) -> None:
    read = read_and_report(folder)
    bot = parse_bot(read.bot_id, read.files)
    in_tests = [problem for path, test in read_tests(read.files).items() for problem in problems_of(bot, path, test)]
    if problems := [*find_problems(bot), *in_tests]:
        raise FaultyBot(problems)
    print(f"{bot.id}: no problems found.")
