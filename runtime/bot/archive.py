"""A bot's folder as a zip file. Nothing is unpacked to disk."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from io import BytesIO
from pathlib import PurePosixPath, PureWindowsPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from runtime.bot import knowledge_files
from runtime.bot.documents import SETTINGS_PATH, Files, knowledge_of
from runtime.bot.folder import Entry, Folder, as_bytes, path_in_bot, read_entries
from runtime.bot.problems import FaultyBot, Problem
from runtime.translation import tr

MAX_TEXT_MEGABYTES = 32
MAX_MEGABYTES = MAX_TEXT_MEGABYTES + knowledge_files.MAX_MEGABYTES
MAX_FILES = 10_000 + knowledge_files.MAX_FILES
_ENCRYPTED, _UTF_8 = 0x1, 0x800


class _Unusable(Exception):
    pass


def write_archive(bot_id: str, files: Files, content_of: Callable[[str], bytes]) -> bytes:
    written = BytesIO()
    with ZipFile(written, "w", ZIP_DEFLATED) as archive:
        for path, text in sorted(files.items()):
            archive.writestr(f"{bot_id}/{path}", as_bytes(path, text, content_of))
    return written.getvalue()


def read_archive(name: str, file: IO[bytes]) -> Folder:
    """The bot may lie at the top or in a folder, which then gives it its id. Raises FaultyBot."""
    with _opened(name, file) as archive:
        members = _visible_members(archive)
        root = _root_of(members)
        inside = {path.relative_to(root).as_posix(): m for path, m in members.items() if root in path.parents}
        _check_readable([(path, member) for name, member in inside.items() if (path := path_in_bot(name))])
        entries = (Entry(path, partial(archive.open, member)) for path, member in inside.items())
        folder = read_entries(root.name or PurePosixPath(name).stem, entries)
    folder.others.extend(str(path) for path in members if root not in path.parents)
    return folder


def read_texts(name: str, file: IO[bytes], is_wanted: Callable[[PurePosixPath], bool]) -> dict[PurePosixPath, bytes]:
    """Some files of any archive, within the same limits. Raises FaultyBot."""
    with _opened(name, file) as archive:
        members = {path: member for path, member in _visible_members(archive).items() if is_wanted(path)}
        _check_readable([("", member) for member in members.values()])
        return {path: _content_of(archive, member) for path, member in members.items()}


def _content_of(archive: ZipFile, member: ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(member.file_size + 1)  # without a size, all is unpacked first, whatever the header says


@contextmanager
def _opened(name: str, file: IO[bytes]) -> Iterator[ZipFile]:
    try:
        _check_size(file.seek(0, 2), MAX_MEGABYTES)
        with ZipFile(file) as archive:
            yield archive
    except _Unusable as cause:
        raise FaultyBot([Problem(file=name, message=str(cause))]) from None
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError):
        raise FaultyBot([Problem(file=name, message=tr("this is no zip file, or it is damaged"))]) from None


def _visible_members(archive: ZipFile) -> dict[PurePosixPath, ZipInfo]:
    if len(archive.infolist()) > MAX_FILES:
        raise _Unusable(tr("an archive holds at most {most} files", most=MAX_FILES))
    members = {}
    for member in archive.infolist():
        path = PureWindowsPath(_name_of(member))  # some tools of Windows separate folders by \
        if path.anchor or ".." in path.parts:
            raise _Unusable(tr("the path {path} leads out of the archive", path=member.filename))
        if (
            path.parts
            and not member.filename.endswith(("/", "\\"))
            and not any(map(knowledge_files.is_hidden, path.parts))
        ):
            members[PurePosixPath(*path.parts)] = member
    return members


def _name_of(member: ZipInfo) -> str:
    """macOS writes UTF-8 without the flag that says so."""
    with suppress(UnicodeError):
        if not member.flag_bits & _UTF_8:
            return member.filename.encode("cp437").decode()
    return member.filename


def _root_of(members: dict[PurePosixPath, ZipInfo]) -> PurePosixPath:
    folders = {path.parent for path in members if path_in_bot(path.name) == SETTINGS_PATH}
    roots = sorted(folder for folder in folders if folders.isdisjoint(folder.parents))
    if not roots:
        raise _Unusable(tr("there is no bot.yaml in it"))
    if len(roots) > 1:
        raise _Unusable(tr("it holds several bots ({bots}); zip each by itself", bots=", ".join(map(str, roots[:5]))))
    return roots[0]


def _check_readable(files: list[tuple[str, ZipInfo]]) -> None:
    members = [member for _, member in files]
    _check_size(sum(member.file_size for member in members), MAX_MEGABYTES)
    _check_size(sum(member.file_size for path, member in files if not knowledge_of(path)), MAX_TEXT_MEGABYTES)
    if any(member.flag_bits & _ENCRYPTED for member in members):
        raise _Unusable(tr("it has a password; zip the folder without one"))
    # Python unpacks the other methods without a bound on memory.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise _Unusable(tr("it is packed by an unusual method; choose Deflate"))


def _check_size(size: int, megabytes: int) -> None:
    if size > megabytes * 2**20:
        message = tr(
            "an archive holds at most {text} MB, and {knowledge} MB of knowledge files, packed or unpacked",
            text=MAX_TEXT_MEGABYTES,
            knowledge=knowledge_files.MAX_MEGABYTES,
        )
        raise _Unusable(message)
