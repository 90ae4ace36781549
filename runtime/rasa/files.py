"""Finds the files of a project, in a folder or a zip file."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from runtime.bot.archive import MAX_FILES, MAX_TEXT_MEGABYTES, read_texts
from runtime.bot.folder import YAML_SUFFIXES
from runtime.bot.knowledge_files import is_hidden
from runtime.bot.problems import FaultyBot, Problem
from runtime.rasa.report import Report
from runtime.rasa.source import Where
from runtime.translation import tr

Contents = dict[PurePosixPath, bytes]

OLD_DATA_SUFFIXES = (".md", ".json", ".txt")
_FOLDERS_OF_TOOLS = {"site-packages", "node_modules", "__pycache__"}


def is_wanted(path: PurePosixPath) -> bool:
    is_old_data = path.suffix.lower() in OLD_DATA_SUFFIXES and path.stem.lower() in ("nlu", "stories", "responses")
    return (is_old_data or path.suffix.lower() in YAML_SUFFIXES) and _FOLDERS_OF_TOOLS.isdisjoint(path.parts)


def in_archive(name: str, file: IO[bytes]) -> Contents:
    return read_texts(name, file, is_wanted)


def in_folder(root: Path, report: Report) -> Contents:
    contents, room = Contents(), MAX_TEXT_MEGABYTES * 2**20
    for path in _paths(root, report):
        with (root / path).open("rb") as file:
            contents[path] = file.read(room + 1)
        if (room := room - len(contents[path])) < 0 or len(contents) > MAX_FILES:
            message = tr(
                "a project holds at most {files:,} YAML files, of {size} MB together",
                files=MAX_FILES,
                size=MAX_TEXT_MEGABYTES,
            )
            raise FaultyBot([Problem(file=str(root), message=message)])
    return contents


def _paths(root: Path, report: Report) -> Iterator[PurePosixPath]:
    """What a link leads to inside the project is found under its own name, unless it is a file."""

    def fail(error: OSError) -> None:
        raise error

    for folder, folders, files in os.walk(root, onerror=fail):
        folders[:] = [name for name in folders if not (is_hidden(name) or name in _FOLDERS_OF_TOOLS)]
        if "pyvenv.cfg" in files:
            folders.clear()
        for name in [*folders, *(name for name in files if not is_hidden(name) and is_wanted(PurePosixPath(name)))]:
            path = Path(folder, name).relative_to(root)
            target = Path(os.path.realpath(root / path))
            if not (target.is_relative_to(root.resolve()) and target.exists()):
                message = tr("This link leads out of the project, or nowhere. Copy what it stands for into it.")
                report.left_out(Where(path.as_posix(), 1), message)
            elif target.is_file():
                yield PurePosixPath(path.as_posix())
