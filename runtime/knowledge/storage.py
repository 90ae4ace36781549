"""Where the indexes lie: in files, unless `runtime.indexing` puts them into a shared database."""

import fcntl
import shutil
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from runtime.bot.model import Language

if TYPE_CHECKING:
    from runtime.knowledge.index import Index
    from runtime.knowledge.sqlite_index import SqliteIndex


class Storage(Protocol):
    def opened(self, bot_id: str, language: Language, *, often: bool = False) -> AbstractContextManager["Index"]:
        """For reading. `often` says that this thread is likely to come back."""

    def writing(self, bot_id: str, language: Language, *, wait: bool = True) -> AbstractContextManager["Index"]:
        """For one process at a time; the lock ends with a process that is killed. Raises BlockingIOError."""

    def remove(self, bot_id: str) -> None: ...

    def discard_if_damaged(self, bot_id: str, language: Language) -> None: ...


class FileStorage:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _shelf(self, bot_id: str) -> Path:
        return self._folder / sha256(bot_id.encode()).hexdigest()[:16]  # ids may differ in letter case alone

    def opened(self, bot_id: str, language: Language, *, often: bool = False) -> AbstractContextManager["Index"]:
        if not (file := self._shelf(bot_id) / f"{language}.sqlite3").exists():
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.parent.mkdir(exist_ok=True)
            file.touch()
        if often:
            return nullcontext(_kept_open(file, language, file.stat().st_ino, threading.get_ident()))
        return closing(_open(file, language))

    @contextmanager
    def writing(self, bot_id: str, language: Language, *, wait: bool = True) -> Iterator["Index"]:
        with self.opened(bot_id, language) as index, (self._shelf(bot_id) / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield index

    def remove(self, bot_id: str) -> None:
        shutil.rmtree(self._shelf(bot_id), ignore_errors=True)
        _kept_open.cache_clear()

    def discard_if_damaged(self, bot_id: str, language: Language) -> None:
        from apsw import CorruptError, NotADBError

        try:
            with self.opened(bot_id, language) as index:
                index.documents()
        except (CorruptError, NotADBError):
            for file in self._shelf(bot_id).glob(f"{language}.sqlite3*"):
                file.unlink()
            _kept_open.cache_clear()


def _open(file: Path, language: Language) -> "SqliteIndex":
    from runtime.knowledge.sqlite_index import SqliteIndex

    return SqliteIndex(file, language)


@lru_cache(maxsize=32)  # opening a large index costs a quarter of a search
def _kept_open(file: Path, language: Language, _inode: int, _thread: int) -> "SqliteIndex":
    return _open(file, language)
