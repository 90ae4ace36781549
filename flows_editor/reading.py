"""A bot's draft as last saved. Reading it again costs what has been saved since, by this server or another."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from flows_editor.models import TABLES
from runtime.bot.checks import find_problems
from runtime.bot.documents import Files, parse_bot
from runtime.bot.model import Bot as Snapshot
from runtime.bot.problems import FaultyBot, Problem
from runtime.bot.remembering import remembered
from runtime.conversations.models import Bot
from runtime.translation import author_language


class _Row(NamedTuple):
    id: int
    path: str
    number: int
    content: str | None


@dataclass(frozen=True)
class Draft:
    bot_id: str
    files: Files = field(default_factory=dict)
    numbers: Mapping[str, int] = field(default_factory=dict)
    """The version of each file."""
    newest: tuple[int, ...] = (0,) * len(TABLES)
    """The highest id that it has seen in each table. A bot's writers take turns, so what is new has a higher one."""

    @remembered
    def parsed(self) -> Snapshot:
        return parse_bot(self.bot_id, self.files)

    def problems(self) -> list[Problem]:
        return self._problems(author_language.get())

    @remembered
    def _problems(self, _language: str) -> list[Problem]:
        return find_problems(self.parsed())

    def runnable(self) -> Snapshot:
        """Raises FaultyBot."""
        if problems := self.problems():
            raise FaultyBot(problems)
        return self.parsed()

    def refreshed(self) -> "Draft":
        """The same object if nothing has been saved since."""
        news, newest = [], []
        for table, seen in zip(TABLES, self.newest, strict=True):
            latest = table.objects.filter(bot=self.bot_id, latest=True, pk__gt=seen)
            news += (rows := [_Row(*row) for row in latest.values_list(*_Row._fields)])
            newest.append(max((row.id for row in rows), default=seen))
        if not news:
            return self
        texts = {**self.files, **{row.path: row.content for row in news}}
        numbers = {**self.numbers, **{row.path: row.number for row in news}}
        # Sorted here, since each database has an order of its own.
        files = {path: text for path in sorted(texts) if (text := texts[path]) is not None}
        return Draft(self.bot_id, files, {path: numbers[path] for path in files}, tuple(newest))


_drafts: LRUCache[object, Draft] = LRUCache(32)
_drafts_lock = Lock()


def draft_of(bot: Bot) -> Draft:
    """Not for a transaction that has saved files, since they would stay in memory if it were rolled back."""
    key = bot.id, bot.created_at
    with _drafts_lock:
        known = _drafts.get(key)
    draft = (known or Draft(bot.id)).refreshed()
    with _drafts_lock:
        _drafts[key] = draft
    return draft


def draft_files(bot_id: str) -> Files:
    """Read afresh, and not kept."""
    return Draft(bot_id).refreshed().files


def runnable_draft(bot_id: str) -> Snapshot:
    """Raises FaultyBot."""
    bot = Bot.objects.filter(id=bot_id).first()
    return (draft_of(bot) if bot else Draft(bot_id)).runnable()
