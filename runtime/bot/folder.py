"""A bot's files on disk."""

import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from runtime.bot.documents import MAX_FILE_CHARACTERS, SETTINGS_PATH, Files, flow_path, script_path
from runtime.bot.problems import FaultyBot, Problem

YAML_SUFFIXES = (".yaml", ".yml")
MAX_FILE_BYTES = 4 * MAX_FILE_CHARACTERS


@dataclass(frozen=True)
class Folder:
    bot_id: str
    files: Files
    on_disk: dict[str, Path]
    others: list[str]
    """Files that are no part of a bot."""


def read_folder(root: Path) -> Folder:
    if not root.is_dir():
        raise FaultyBot([Problem(file=str(root), message="there is no such folder")])
    files, on_disk, others, problems = {}, dict[str, Path](), [], []
    for file in _visible_files(root):
        name = _composed(file.relative_to(root).as_posix())
        if (path := _path_in_bot(Path(name))) is None:
            others.append(name)
        elif path in on_disk:
            problems.append(Problem(file=name, message=f"{on_disk[path].name} has the same name; keep one of them"))
        elif file.stat().st_size > MAX_FILE_BYTES:
            problems.append(Problem(file=name, message=f"the file is longer than {MAX_FILE_CHARACTERS:,} characters"))
        else:
            on_disk[path] = file
            try:
                files[path] = file.read_text(encoding="utf-8-sig")
            except UnicodeDecodeError:
                problems.append(Problem(file=name, message="the file is not UTF-8 text; save it as UTF-8"))
    if problems:
        raise FaultyBot(problems)
    return Folder(_composed(Path(os.path.abspath(root)).name), files, on_disk, others)  # noqa: PTH100 (a link keeps its name)


def write_folder(root: Path, files: Files) -> None:
    """Makes these the bot's only files in the folder, and leaves all that is no part of a bot."""
    root.mkdir(parents=True, exist_ok=True)
    present = read_folder(root)
    for path, text in files.items():
        if present.files.get(path) != text:
            file = present.on_disk.get(path, root / path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")
    for path in present.files.keys() - files.keys():
        present.on_disk[path].unlink()


def _visible_files(root: Path) -> Iterator[Path]:
    for entry in sorted(root.iterdir()):
        if entry.name.startswith(".") or entry.name == "__pycache__":
            continue
        if entry.is_dir():
            yield from _visible_files(entry)
        else:
            yield entry


def _path_in_bot(file: Path) -> str | None:
    top, suffix = file.parts[0].lower(), file.suffix.lower()
    inner = Path(*file.parts[1:-1], file.stem).as_posix()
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
