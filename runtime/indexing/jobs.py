"""Says what each bot's index is to hold. Jobs are rows, written with the change that needs them, so none is lost."""

import threading
from collections.abc import Mapping
from typing import cast

from django.db import transaction
from django.db.models import QuerySet

from runtime.bot.model import Bot, Language
from runtime.conversations.turns import toolbox
from runtime.indexing.models import IndexEntry
from runtime.knowledge.library import keys_of
from runtime.translation import author_language

news = threading.Event()
"""Set when this process has added a job."""


def entries_of(bot_id: str, language: Language) -> QuerySet[IndexEntry]:
    return IndexEntry.objects.filter(bot=bot_id, language=language)


def pending_indexes() -> list[tuple[str, Language]]:
    return _indexes(IndexEntry.objects.filter(pending=True))


def _indexes(entries: QuerySet[IndexEntry]) -> list[tuple[str, Language]]:
    return cast("list[tuple[str, Language]]", list(entries.values_list("bot", "language").distinct()))


def follow_draft(bot_id: str, language: Language, knowledge: Mapping[str, str]) -> None:
    keys = set(keys_of(knowledge).values())
    IndexEntry.objects.filter(bot=bot_id, deployed=False).exclude(language=language, key__in=keys).delete()
    _add(bot_id, language, keys)


def keep_for_rollback(bot: Bot) -> None:
    keys = set(keys_of(bot.knowledge).values())
    _add(bot.id, bot.settings.language, keys)
    entries_of(bot.id, bot.settings.language).filter(key__in=keys).update(deployed=True)


def _add(bot_id: str, language: Language, keys: set[str]) -> None:
    if keys and (new := keys - set(entries_of(bot_id, language).values_list("key", flat=True))):
        asked_in = author_language.get()
        entries = (IndexEntry(bot_id=bot_id, language=language, key=key, author_language=asked_in) for key in new)
        IndexEntry.objects.bulk_create(entries)
        transaction.on_commit(news.set)


def find_gaps() -> None:
    """An index may be damaged or left out of a backup, or an embedding model may have come or changed."""
    for bot_id, language in _indexes(IndexEntry.objects.all()):
        whole = toolbox().library.whole_documents(bot_id, language)
        entries_of(bot_id, language).filter(pending=False).exclude(key__in=whole).update(pending=True)
