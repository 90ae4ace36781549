"""A bot's files on disk."""

import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from io import TextIOWrapper
from pathlib import Path, PurePosixPath
from typing import IO, Any

from runtime.bot.documents import MAX_FILE_CHARACTERS, SETTINGS_PATH, Files, flow_path, script_path
from runtime.bot.problems import FaultyBot, Problem
from runtime.translation import tr

YAML_SUFFIXES = (".yaml", ".yml")


@dataclass(frozen=True)
class Entry:
    """A file in a folder or an archive."""

    name: str
    open: Callable[[], IO[Any]]
    """For reading bytes."""


@dataclass(frozen=True)
class Folder:
    bot_id: str
    files: Files
    names: dict[str, str]
    """Of each file, as the folder spells it."""
    others: list[str]
    """Files that are no part of a bot."""


def read_folder(root: Path) -> Folder:
    if not root.is_dir():
        raise FaultyBot([Problem(file=str(root), message="there is no such folder")])
    entries = (Entry(file.relative_to(root).as_posix(), partial(file.open, "rb")) for file in _visible_files(root))
    return read_entries(Path(os.path.abspath(root)).name, entries)  # noqa: PTH100 (a link keeps its name)


def read_entries(bot_id: str, entries: Iterable[Entry]) -> Folder:
    files, names, others, problems = {}, dict[str, str](), [], []
    for entry in entries:
        name = _composed(entry.name)
        if (path := path_in_bot(name)) is None:
            others.append(name)
        elif path in names:
            message = tr("{other} has the same name; keep one of them", other=PurePosixPath(names[path]).name)
            problems.append(Problem(file=name, message=message))
        else:
            names[path] = entry.name
            try:
                with TextIOWrapper(entry.open(), encoding="utf-8-sig") as text:
                    files[path] = text.read(MAX_FILE_CHARACTERS + 1)  # enough for the checks to see that it is too long
            except UnicodeDecodeError:
                problems.append(Problem(file=name, message=tr("the file is not UTF-8 text; save it as UTF-8")))
    if problems:
        raise FaultyBot(problems)
    return Folder(_composed(bot_id), files, names, others)


def write_folder(root: Path, files: Files) -> None:
    """Makes these the bot's only files in the folder, and leaves all that is no part of a bot."""
    root.mkdir(parents=True, exist_ok=True)
    present = read_folder(root)
    for path, text in files.items():
        if present.files.get(path) != text:
            file = root / present.names.get(path, path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")
    for path in present.files.keys() - files.keys():
        (root / present.names[path]).unlink()


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__pycache__", "__MACOSX")


def _visible_files(root: Path) -> Iterator[Path]:
    for entry in sorted(root.iterdir()):
        if is_hidden(entry.name):
            continue
        if entry.is_dir():
            yield from _visible_files(entry)
        else:
            yield entry


def path_in_bot(name: str) -> str | None:
    file = PurePosixPath(name)
    top, suffix = file.parts[0].lower(), file.suffix.lower()
    inner = PurePosixPath(*file.parts[1:-1], file.stem).as_posix()
    if len(file.parts) == 1:
        return SETTINGS_PATH if file.stem.lower() == "bot" and suffix in YAML_SUFFIXES else None
    if top == "flows" and suffix in YAML_SUFFIXES:
        return flow_path(inner)
    if top == "scripts" and suffix == ".py":
        return script_path(f"{inner}.py")
    if top == "tests" and suffix in YAML_SUFFIXES:
        return f"tests/{inner}.yaml"
    return None


def _composed(name: str) -> str:
    # macOS spells the ü of a file name as u and two dots.
    return unicodedata.normalize("NFC", name)
