"""What changed between two sets of files, line by line."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import unified_diff
from itertools import islice

KINDS = {"+": "added", "-": "removed", "@": "gap"}


@dataclass(frozen=True)
class FileDiff:
    path: str
    lines: list[tuple[str, str]]
    """The kind and the text of each line."""


def file_diffs(before: Mapping[str, str | None], after: Mapping[str, str | None]) -> Iterator[FileDiff]:
    for path in sorted(before.keys() | after.keys()):
        old, new = before.get(path), after.get(path)
        if old != new:
            lines = unified_diff((old or "").splitlines(), (new or "").splitlines(), lineterm="")
            yield FileDiff(path, [(KINDS.get(line[0], "same"), line) for line in islice(lines, 2, None)])
