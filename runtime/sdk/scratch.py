"""Workers' scratch folders. Their names tell the warden which workers there are."""

import contextlib
import os
import shutil
from pathlib import Path


def scratch_folder(root: str, pid: int, number: int) -> Path:
    return Path(root, f"{pid}-{number}")


def workers_in(root: str) -> dict[int, int]:
    """Each worker's number, by its process id."""
    return {int(pid): int(number) for pid, number in (name.split("-") for name in os.listdir(root))}  # noqa: PTH208


def remove(folder: Path) -> None:
    for parent, names, _ in os.walk(folder):
        for inner in (Path(parent, name) for name in names):
            with contextlib.suppress(OSError):
                if not inner.is_symlink():
                    inner.chmod(0o700)  # a script may have made it unreadable
    shutil.rmtree(folder, ignore_errors=True)
