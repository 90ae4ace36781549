"""A bot's files on disk."""

import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from io import TextIOWrapper
from pathlib import Path, PurePosixPath
from typing import IO, Any

from runtime.bot.documents import (
    MAX_FILE_CHARACTERS,
    SETTINGS_PATH,
    Files,
    flow_path,
    knowledge_of,
    knowledge_path,
    script_path,
)
from runtime.bot.knowledge_files import MAX_FILE_BYTES, Contents, digest_of, is_hidden, size_fault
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
    contents: Contents
    """Of its knowledge files."""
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
    knowledge = _Knowledge()
    for entry in entries:
        name = composed(entry.name)
        if (path := path_in_bot(name)) is None:
            others.append(name)
        elif path in names:
            message = tr("{other} has the same name; keep one of them", other=PurePosixPath(names[path]).name)
            problems.append(Problem(file=name, message=message))
        else:
            names[path] = entry.name
            try:
                files[path] = knowledge.add(entry) if knowledge_of(path) else _text_of(entry)
            except UnicodeDecodeError:
                problems.append(Problem(file=name, message=tr("the file is not UTF-8 text; save it as UTF-8")))
    if problems:
        raise FaultyBot(problems)
    return Folder(composed(bot_id), files, knowledge.contents, names, others)


def _text_of(entry: Entry) -> str:
    with TextIOWrapper(entry.open(), encoding="utf-8-sig") as text:
        return text.read(MAX_FILE_CHARACTERS + 1)  # enough for the checks to see that it is too long


class _Knowledge:
    def __init__(self) -> None:
        self.contents: dict[str, bytes] = {}
        self._files = self._bytes = 0

    def add(self, entry: Entry) -> str:
        with entry.open() as file:
            content = file.read(MAX_FILE_BYTES + 1)
        self._files, self._bytes = self._files + 1, self._bytes + len(content)
        if fault := size_fault(len(content), self._files, self._bytes):
            raise FaultyBot([Problem(file=entry.name, message=fault)])
        self.contents[digest := digest_of(content)] = content
        return digest


def as_bytes(path: str, text: str, content_of: Callable[[str], bytes]) -> bytes:
    return content_of(text) if knowledge_of(path) else text.encode()


def write_folder(root: Path, files: Files, content_of: Callable[[str], bytes]) -> None:
    """Makes these the bot's only files in the folder, and leaves all that is no part of a bot."""
    root.mkdir(parents=True, exist_ok=True)
    present = read_folder(root)
    gone = [root / present.names[path] for path in present.files.keys() - files.keys()]
    changed = {path: root / present.names.get(path, path) for path in files if present.files.get(path) != files[path]}
    if outside := [file for file in (*gone, *changed.values()) if not file.resolve().is_relative_to(root.resolve())]:
        message = tr("a link leads out of the folder here, and nothing outside it is changed; export to another folder")
        raise FaultyBot(Problem(file=str(file), message=message) for file in outside)
    for file in gone:  # first, since a file system that ignores letter case takes a renamed file for the old one
        file.unlink()
    for path, file in changed.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(as_bytes(path, files[path], content_of))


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
    return knowledge_path("/".join(file.parts[1:])) if top == "knowledge" else None


def composed(name: str) -> str:
    # macOS spells the ü of a file name as u and two dots.
    return unicodedata.normalize("NFC", name)
