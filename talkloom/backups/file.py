"""The file: gzip of JSON lines. A header, then for each table its heading and an array a row, and last an end mark."""

import gzip
import os
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic_core import from_json, to_json

from talkloom.backups import BadBackup

FORMAT = 1
_BEGINNING = b'{"talkloom_backup":'
_END = b'{"end":true}\n'
_PIECE_BYTES = 2**18


class Header(BaseModel):
    talkloom_backup: int = FORMAT
    release: str
    created_at: datetime
    migrations: list[tuple[str, str]]
    key_fingerprint: str
    encrypted: list[str]
    """The kinds of rows that only the secret key can read."""


class Heading(BaseModel):
    model: str
    columns: list[str]


@contextmanager
def writing(path: Path) -> Iterator[Callable[[object], None]]:
    """Gives a function that writes a line. The file appears whole, or not at all."""
    if path.exists() and not (path.is_file() and (not path.stat().st_size or _is_backup(path))):
        raise BadBackup(f"{path} exists and is no backup, so it is not replaced.")
    if not (folder := path.resolve().parent).is_dir():
        raise BadBackup(f"There is no folder {folder}.")
    handle, name = tempfile.mkstemp(dir=folder, prefix=f".{path.name}.", suffix=".part")  # for its owner alone
    try:
        with os.fdopen(handle, "wb") as raw:
            with gzip.GzipFile("", "wb", compresslevel=1, fileobj=raw) as packed:

                def write(line: object) -> None:
                    packed.write(to_json(line, bytes_mode="base64") + b"\n")

                yield write
                packed.write(_END)
            raw.flush()
            os.fsync(handle)
        Path(name).replace(path.resolve())
    finally:
        Path(name).unlink(missing_ok=True)
    entry = os.open(folder, os.O_RDONLY)
    os.fsync(entry)
    os.close(entry)


def _is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as packed:
            return packed.read(len(_BEGINNING)) == _BEGINNING
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def verified_header(path: Path) -> Header:
    """Reads the whole file, since only its end tells whether the rest can be believed."""
    if path.exists() and not path.is_file():  # a pipe could not be read a second time
        raise BadBackup(f"{path} is not a regular file.")
    cut = BadBackup(f"{path} is cut short: its end is missing.")
    with path.open("rb") as raw, gzip.GzipFile(fileobj=raw) as packed:
        try:
            if raw.peek(2)[:2] != b"\x1f\x8b" or packed.read(len(_BEGINNING)) != _BEGINNING:
                raise BadBackup(f"{path} is not a backup of Talkloom.")
            first, tail = _BEGINNING + packed.readline(), b""
            while piece := packed.read(_PIECE_BYTES):
                tail = (tail + piece)[-len(_END) :]
        except EOFError:
            raise cut from None
        except (gzip.BadGzipFile, zlib.error) as error:
            raise BadBackup(f"{path} is damaged: {error}") from None
    if tail != _END:
        raise cut
    if (version := from_json(first)["talkloom_backup"]) != FORMAT:
        raise BadBackup(f"{path} has format {version}, and this release reads format {FORMAT}. Upgrade Talkloom.")
    return Header.model_validate_json(first)


def tables_in(path: Path) -> Iterator[tuple[Heading, Iterator[list[Any]]]]:
    heading = b""

    def heading_of(line: bytes) -> bytes:
        nonlocal heading
        heading = line if line.startswith(b"{") else heading
        return heading

    with gzip.open(path) as packed:
        packed.readline()
        for first, lines in groupby(packed, heading_of):
            if first != _END:
                yield Heading.model_validate_json(first), (from_json(line) for line in lines if line is not first)
