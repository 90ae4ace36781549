"""Reading the folder that a command names."""

import sys
from pathlib import Path

from runtime.bot.checks import runnable_bot
from runtime.bot.folder import Folder, read_folder
from runtime.bot.model import Bot

NAMED_AT_MOST = 10


def read_and_report(path: Path) -> Folder:
    folder = read_folder(path)
    if folder.others and folder.files:
        more = len(folder.others) - NAMED_AT_MOST
        names = ", ".join(folder.others[:NAMED_AT_MOST]) + (f" and {more} more" if more > 0 else "")
        print(f"Left out, since a bot is bot.yaml, flows/*.yaml and scripts/**.py: {names}", file=sys.stderr)
    return folder


def runnable_folder(path: Path) -> Bot:
    folder = read_and_report(path)
    return runnable_bot(folder.bot_id, folder.files)


def check(folder: Path) -> None:
    print(f"{runnable_folder(folder).id}: no problems found.")
