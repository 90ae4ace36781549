"""`talkloom check`: finds the faults in a folder, and runs none of its code."""

from pathlib import Path

from runtime.bot.checks import find_problems
from runtime.bot.documents import parse_bot
from runtime.bot.problems import FaultyBot
from runtime.testing.faults import problems_of
from runtime.testing.reading import read_tests
from talkloom.cli.folders import read_and_report, toolbox_for, unreadable


def check(folder: Path) -> None:
    read = read_and_report(folder)
    bot = parse_bot(read.bot_id, read.files)
    in_tests = [problem for path, test in read_tests(read.files).items() for problem in problems_of(bot, path, test)]
    if problems := [*find_problems(bot), *in_tests, *unreadable(toolbox_for(folder).library, bot, read)]:
        raise FaultyBot(problems)
    print(f"{bot.id}: no problems found.")
