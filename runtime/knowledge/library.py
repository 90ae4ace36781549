"""The indexes of all bots, and the engine's way to search them. Heavy libraries load when a bot has knowledge."""

import asyncio
import fcntl
import shutil
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from runtime.bot.documents import knowledge_path
from runtime.bot.folder import composed
from runtime.bot.model import Bot, Language
from runtime.bot.problems import Problem
from runtime.engine.events import Found
from runtime.engine.ports import Question, StepFailed
from runtime.matching.background import worker
from runtime.matching.matcher import LocalMatcher
from runtime.translation import tr

if TYPE_CHECKING:
    from runtime.knowledge.index import Document, Index
    from runtime.knowledge.search import Meaning

WAIT_SECONDS, POLL_SECONDS = 10, 0.1


@lru_cache(maxsize=2**14)  # each search needs the keys of all files
def key_of(name: str, digest: str) -> str:
    """All that decides how a file is read, so one that is only renamed or moved is not read again."""
    return digest + PurePosixPath(name).suffix.lower()


def keys_of(knowledge: Mapping[str, str]) -> dict[str, str]:
    return {name: key_of(name, digest) for name, digest in knowledge.items()}


def digest_in(key: str) -> str:
    return key.partition(".")[0]


class _StillBeingRead(StepFailed):
    pass


class Library:
    def __init__(self, folder: Path, matcher: LocalMatcher) -> None:
        self._folder, self.matcher = folder, matcher

    def _shelf(self, bot_id: str) -> Path:
        return self._folder / sha256(bot_id.encode()).hexdigest()[:16]  # ids may differ in letter case alone

    def _file(self, bot_id: str, language: Language) -> Path:
        if not (file := self._shelf(bot_id) / f"{language}.sqlite3").exists():
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.parent.mkdir(exist_ok=True)
            file.touch()
        return file

    def opened(self, bot_id: str, language: Language) -> "closing[Index]":
        from runtime.knowledge.index import Index

        return closing(Index(self._file(bot_id, language), language))

    @contextmanager
    def writing(self, bot_id: str, language: Language, *, wait: bool = True) -> Iterator["Index"]:
        """For one process at a time; the lock ends with a process that is killed. Raises BlockingIOError."""
        with self.opened(bot_id, language) as index, (self._shelf(bot_id) / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield index

    def remove(self, bot_id: str) -> None:
        shutil.rmtree(self._shelf(bot_id), ignore_errors=True)
        _kept_open.cache_clear()

    def whole_documents(self, bot_id: str, language: Language) -> list[str]:
        """The keys on which no work is left. An index that does not open is removed."""
        from apsw import CorruptError, NotADBError

        try:
            with self.opened(bot_id, language) as index:
                present, model = index.documents(), self.matcher.model_name(language)
        except (CorruptError, NotADBError):
            for file in self._shelf(bot_id).glob(f"{language}.sqlite3*"):
                file.unlink()
            return []
        return [key for key, held in present.items() if held.state != "reading" and not held.lacks_vectors(model)]

    def documents(self, bot: Bot) -> dict[str, "Document | None"]:
        """What the index holds of each of the bot's files."""
        if not bot.knowledge:
            return {}
        with self.opened(bot.id, bot.settings.language) as index:
            present = index.documents()
        return {name: present.get(key) for name, key in keys_of(bot.knowledge).items()}

    def problems(self, bot: Bot) -> list[Problem]:
        """The files that cannot be searched."""
        return [
            Problem(file=knowledge_path(name), message=(document and document.error) or tr("it is still being read"))
            for name, document in self.documents(bot).items()
            if not document or document.state != "read"
        ]

    async def search(self, bot: Bot, question: Question) -> list[Found]:
        from runtime.knowledge.follow_ups import strands_of

        language, keys = bot.settings.language, _keys_in(question.folder, bot)
        if not keys or not (strands := strands_of(question.text, question.earlier, language)):
            return []
        meaning = await self._meaning([(strand.text, strand.share) for strand in strands], language)

        def run() -> list[Found]:
            from runtime.knowledge.search import search

            file = self._file(bot.id, language)
            index = _kept_open(file, language, file.stat().st_ino, threading.get_ident())
            return search(index, _searchable(index, keys), strands, meaning, question.most)

        deadline = time.monotonic() + WAIT_SECONDS
        while True:
            try:
                return await asyncio.to_thread(run)
            except _StillBeingRead:
                if time.monotonic() > deadline:
                    raise
            await asyncio.sleep(POLL_SECONDS)

    async def _meaning(self, texts: Sequence[tuple[str, float]], language: Language) -> "Meaning | None":
        from runtime.knowledge.search import Meaning

        encoder = await self.matcher.encoder(language)
        return await asyncio.wrap_future(worker.submit(Meaning.mixed, encoder, texts)) if encoder else None


@lru_cache(maxsize=32)  # opening a large index costs a quarter of a search
def _kept_open(file: Path, language: Language, _inode: int, _thread: int) -> "Index":
    from runtime.knowledge.index import Index

    return Index(file, language)


def _keys_in(folder: str | None, bot: Bot) -> dict[str, str]:
    """A slot that is empty leaves an empty name in the folder's path, and so finds no file rather than all."""
    start = "" if folder is None else f"{composed(folder).casefold()}/"
    return keys_of({name: digest for name, digest in bot.knowledge.items() if name.casefold().startswith(start)})


def _searchable(index: "Index", keys: Mapping[str, str]) -> dict[str, "Document"]:
    """A search that skipped a file which is on its way would wrongly say that nothing fits."""
    present = index.documents()
    if late := [name for name, key in keys.items() if key not in present or present[key].state == "reading"]:
        raise _StillBeingRead("knowledge", tr("{name} is still being read. Try again in a moment.", name=late[0]))
    return {name: present[key] for name, key in keys.items() if present[key].state == "read"}
