"""Converts a Rasa project, and prints what did not come along."""

import os
import re
from collections import defaultdict
from pathlib import Path
from textwrap import TextWrapper

from runtime.bot.documents import ID_PATTERN, flow_id_of
from runtime.bot.folder import composed, write_folder
from runtime.rasa import files
from runtime.rasa.conversion import convert
from runtime.rasa.report import Kind, Report
from talkloom.cli import CommandError

HEADINGS: dict[Kind, str] = {"to_do": "To do", "left_out": "Left out", "changed": "Changed on purpose"}
_ALSO = TextWrapper(120, "    also ", "    ", break_long_words=False, break_on_hyphens=False)


def from_rasa(project: Path, folder: Path) -> None:
    if not re.fullmatch(ID_PATTERN, composed(_name_of(folder))):
        raise CommandError(f"{folder}: the folder's name is the bot's id: use up to 80 letters, digits, - and _")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CommandError(f"{folder} is not an empty folder, and nothing is overwritten. Name a new one.")
    report = Report()
    if project.is_dir():
        converted = convert(_name_of(project), files.in_folder(project, report), report)
    else:
        with project.open("rb") as archive:
            converted = convert(project.stem, files.in_archive(project.name, archive), report)
    write_folder(folder, converted.files, str.encode)
    flows = sum(flow_id_of(path) is not None for path in converted.files)
    print(f"Wrote {folder}, with {flows} flow{'s' * (flows != 1)}. To try it: talkloom chat {folder}")
    _print(report)


def _name_of(folder: Path) -> str:
    return Path(os.path.abspath(folder)).name  # noqa: PTH100 (a link keeps its name)


def _print(report: Report) -> None:
    findings = report.in_order()
    if not findings:
        print("Everything was carried over as it is.")
    for kind, heading in HEADINGS.items():
        places = defaultdict[str, list[str]](list)
        for finding in (finding for finding in findings if finding.kind == kind):
            places[finding.message].append(f"{finding.where.file}:{finding.where.line}")
        if places:
            print(f"\n{heading} ({sum(map(len, places.values()))})")
        for message, (first, *others) in places.items():
            print(_printable(f"  {first}: {message}"))
            if others:
                print(_ALSO.fill(_printable(", ".join(others))))


def _printable(line: str) -> str:
    """A project's names cannot steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in line)
