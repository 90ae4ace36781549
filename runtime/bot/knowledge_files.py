"""What a bot may hold under knowledge/. What is in such a file is for `runtime.knowledge` to read."""

import re
from collections.abc import Mapping
from hashlib import sha256

from runtime.translation import tr

Contents = Mapping[str, bytes]
"""By their digest."""

MAX_FILE_MEGABYTES, MAX_MEGABYTES, MAX_FILES = 50, 250, 5000
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 2**20
MAX_PATH_CHARACTERS, MAX_NAME_BYTES, MAX_DEPTH = 600, 255, 10
_HIDDEN = re.compile(r"\..*|~\$.*|__pycache__|__macosx|thumbs\.db|desktop\.ini", re.IGNORECASE | re.DOTALL)
_UNWRITABLE = re.compile(r"[\\\x00-\x1f\x7f\ud800-\udfff]")


def digest_of(content: bytes) -> str:
    return sha256(content).hexdigest()


def is_hidden(name: str) -> bool:
    """Also what Windows, macOS and Office leave in folders."""
    return bool(_HIDDEN.fullmatch(name))


def name_fault(name: str) -> str | None:
    """Whatever passes can be written into a folder, and is found there again."""
    parts = name.split("/")
    if _UNWRITABLE.search(name) or any(not part or is_hidden(part) for part in parts):
        return tr("the name of a file or folder cannot be empty, begin with a dot, or hold a backslash")
    too_long = len(name) > MAX_PATH_CHARACTERS or any(len(part.encode()) > MAX_NAME_BYTES for part in parts)
    if too_long or len(parts) > MAX_DEPTH:
        return tr("the name is too long, or lies in too many folders")
    return None


def size_fault(size: int, files: int, total: int) -> str | None:
    """Of one more file, with which the bot has that many files and bytes."""
    if size > MAX_FILE_BYTES:
        return tr("a knowledge file holds at most {most} MB; split it", most=MAX_FILE_MEGABYTES)
    if files > MAX_FILES or total > MAX_MEGABYTES * 2**20:
        return tr("a bot holds at most {files:,} knowledge files and {most} MB", files=MAX_FILES, most=MAX_MEGABYTES)
    return None
