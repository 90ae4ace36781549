"""The indexes of all bots, and the engine's way to search them. Heavy libraries load when a bot has knowledge."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from runtime.bot.documents import knowledge_path
from runtime.bot.folder import composed
from runtime.bot.model import Bot, Language
from runtime.bot.problems import Problem
from runtime.engine.events import Found
from runtime.engine.ports import Question, StepFailed
from runtime.knowledge.storage import FileStorage, Storage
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
        self.storage: Storage = FileStorage(folder)
        self.matcher = matcher

    def whole_documents(self, bot_id: str, language: Language) -> list[str]:
        """The keys on which no work is left."""
        self.storage.discard_if_damaged(bot_id, language)
        with self.storage.opened(bot_id, language) as index:
            present, model = index.documents(), self.matcher.model_name(language)
        return [key for key, held in present.items() if held.state != "reading" and not held.lacks_vectors(model)]

    def documents(self, bot: Bot) -> dict[str, "Document | None"]:
        """What the index holds of each of the bot's files."""
        if not bot.knowledge:
            return {}
        with self.storage.opened(bot.id, bot.settings.language) as index:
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

            with self.storage.opened(bot.id, language, often=True) as index:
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
