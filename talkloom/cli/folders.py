"""Reading the folder that a command names."""

import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from runtime.bot.folder import Folder, read_folder
from runtime.bot.model import Bot
from runtime.bot.problems import FaultyBot, Problem
from runtime.knowledge.library import Library, keys_of
from runtime.toolbox import Toolbox

NAMED_AT_MOST = 10
PARTS_OF_A_BOT = "bot.yaml, flows/*.yaml, scripts/**.py, knowledge/** and tests/**.yaml"


def read_and_report(path: Path) -> Folder:
    folder = read_folder(path)
    if folder.others and folder.files:
        more = len(folder.others) - NAMED_AT_MOST
        names = ", ".join(folder.others[:NAMED_AT_MOST]) + (f" and {more} more" if more > 0 else "")
        print(f"Left out, since a bot is {PARTS_OF_A_BOT}: {names}", file=sys.stderr)
    return folder


def toolbox_for(path: Path) -> Toolbox:
    """Its index lies in the user's cache, so that the next run reads only what has changed."""
    place = sha256(bytes(path.resolve())).hexdigest()[:16]
    return Toolbox.from_environment(user_cache_path("talkloom") / "knowledge" / place)


def set_up(folder: Folder, bot: Bot, path: Path) -> Toolbox:
    """With the folder's knowledge indexed. Raises FaultyBot."""
    toolbox = toolbox_for(path)
    if bot.knowledge:
        from runtime.knowledge.indexer import indexed, keep_only

        with indexed(toolbox.library, bot, folder.contents, show_progress) as index:
            keep_only(index, set(keys_of(bot.knowledge).values()))
    return toolbox


def unreadable(library: Library, bot: Bot, folder: Folder) -> list[Problem]:
    if bot.knowledge:
        from runtime.knowledge.indexer import indexed

        with suppress(FaultyBot), indexed(library, bot, folder.contents, progress=None):
            note_blank_pages(library, bot)
    return library.problems(bot)


def note_blank_pages(library: Library, bot: Bot) -> None:
    for name, document in library.documents(bot).items():
        if document and (pages := document.blank_pages):
            print(f"knowledge/{name}: no text on p. {pages}. A scanned page needs OCR first.", file=sys.stderr)


def show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\rIndexing: {done:,} of {total:,} passages", end="\n" if done == total else "", file=sys.stderr)
