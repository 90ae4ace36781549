"""The data folder."""

import fcntl
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from runtime.environment import BadSetting, data_folder

SHORTEST_KEY, FEWEST_SYMBOLS = 32, 8


def prepared() -> Path:
    folder = data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


@contextmanager
def exclusively(folder: Path) -> Iterator[None]:
    """For set-up that two commands may start at the same moment."""
    with (folder / "setup.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def private_file(path: Path) -> Path:
    """Made if missing, for its owner alone: the folder may be one that others can read."""
    if not path.exists():
        path.touch(mode=0o600)
    return path


def secret_key(folder: Path) -> str:
    if given := os.environ.get("TALKLOOM_SECRET_KEY"):
        if len(given) < SHORTEST_KEY or len(set(given)) < FEWEST_SYMBOLS or given.startswith("django-insecure-"):
            raise BadSetting(
                f"TALKLOOM_SECRET_KEY is too weak: it needs at least {SHORTEST_KEY} random characters. "
                "`openssl rand -hex 32` makes one."
            )
        return given
    with exclusively(folder):
        file = private_file(folder / "secret-key")
        if not file.read_text():
            file.write_text(secrets.token_urlsafe(48))
        return file.read_text().strip()
