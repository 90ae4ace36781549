"""Changes to a draft's knowledge files. Each is saved at once, and what it replaces stays in the history."""

from collections.abc import Mapping
from itertools import accumulate
from pathlib import PurePosixPath

from django.db import transaction

from flows_editor import drafts
from runtime.bot import knowledge_files
from runtime.bot.documents import knowledge_path
from runtime.bot.folder import composed
from runtime.indexing import files
from runtime.indexing.jobs import try_again
from runtime.knowledge.library import key_of
from runtime.knowledge.reading import Unreadable, check_name
from runtime.translation import tr
from talkloom.history.versions import Writer, lock


class Refused(Exception):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"{name}: {cause}")


def _present(bot_id: str) -> dict[str, str]:
    lock(bot_id)
    return drafts.draft_knowledge(bot_id)


def _write(bot_id: str, digests: Mapping[str, str | None], author: str) -> None:
    drafts.write_files(bot_id, {knowledge_path(name): digest for name, digest in digests.items()}, Writer(author))


@transaction.atomic
def put(bot_id: str, name: str, content: bytes, author: str) -> str:
    """Replaces a file of that name. Returns the name as it is stored."""
    present = _present(bot_id)
    name = _Spellings(present).of(name)
    try:
        check_name(name)
    except Unreadable as cause:
        raise Refused(name, str(cause)) from None
    sizes = files.sizes(bot_id)
    others = [sizes[digest] for other, digest in present.items() if other != name]
    if fault := knowledge_files.size_fault(len(content), len(others) + 1, sum(others) + len(content)):
        raise Refused(name, fault)
    digest = knowledge_files.digest_of(content)
    files.store(bot_id, {digest: content})
    if present.get(name) == digest:
        try_again(bot_id, key_of(name, digest))
    _write(bot_id, {name: digest}, author)
    return name


@transaction.atomic
def remove(bot_id: str, name: str, author: str) -> None:
    """A file, or a folder with all that is in it."""
    _write(bot_id, dict.fromkeys(_at(name, _present(bot_id))), author)


@transaction.atomic
def move(bot_id: str, old: str, new: str, author: str) -> str:
    """A file or a folder. It replaces nothing. Returns the new name as it is stored."""
    present = _present(bot_id)
    moved = _at(old, present)
    staying = {name: digest for name, digest in present.items() if name not in moved}
    new = new.strip().strip("/")
    if old in moved and PurePosixPath(old).suffix.lower() != PurePosixPath(new).suffix.lower():
        raise Refused(
            new, tr("keep the ending {suffix}, which says how to read the file", suffix=PurePosixPath(old).suffix)
        )
    spellings = _Spellings(staying)
    targets = {spellings.of(new + name.removeprefix(old)): digest for name, digest in moved.items()}
    if taken := targets.keys() & staying.keys():
        raise Refused(min(taken), tr("there is such a file already"))
    _write(bot_id, {**dict.fromkeys(moved), **targets}, author)
    return "/".join(next(iter(targets)).split("/")[: new.count("/") + 1])


def _at(name: str, present: Mapping[str, str]) -> dict[str, str]:
    if found := {other: digest for other, digest in present.items() if f"{other}/".startswith(f"{name}/")}:
        return found
    raise Refused(name, tr("there is no such file or folder"))


class _Spellings:
    """Names that differ only in letter case are one, as they are when the bot is exported on macOS or Windows."""

    def __init__(self, files: Mapping[str, str]) -> None:
        self._files = files
        folders = {name.rpartition("/")[0] for name in files}
        places = [*files, *(place for folder in folders for place in accumulate(folder.split("/"), "{}/{}".format))]
        self._known = {place.casefold(): place for place in places}

    def of(self, typed: str) -> str:
        parts = [part.strip() for part in composed(typed).split("/")]
        if fault := knowledge_files.name_fault("/".join(parts)):
            raise Refused(typed, fault)
        name = ""
        for part in parts:
            if name in self._files:
                raise Refused(name, tr("a file and a folder cannot have the same name"))
            name = f"{name}/{part}".lstrip("/")
            name = self._known.get(name.casefold(), name)
        if name.casefold() in self._known and name not in self._files:
            raise Refused(name, tr("a file and a folder cannot have the same name"))
        return name
