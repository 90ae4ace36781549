"""Says what each bot's index is to hold. Jobs are rows, written with the change that needs them, so none is lost."""

import threading
from collections.abc import Mapping

from django.db import transaction
from django.db.models import QuerySet

from runtime.bot.model import Bot, Language
from runtime.conversations.statements import read_rows
from runtime.conversations.turns import toolbox
from runtime.indexing.models import IndexEntry
from runtime.knowledge.library import keys_of
from runtime.translation import author_language

_INDEXES = "SELECT DISTINCT bot_id, language FROM indexing_indexentry"

news = threading.Event()
"""Set when this process has added a job."""


def entries_of(bot_id: str, language: Language) -> QuerySet[IndexEntry]:
    return IndexEntry.objects.filter(bot=bot_id, language=language)


def pending_indexes() -> list[tuple[str, Language]]:
    return read_rows(f"{_INDEXES} WHERE pending = %s", True)


def follow_draft(bot_id: str, language: Language, knowledge: Mapping[str, str]) -> None:
    keys = set(keys_of(knowledge).values())
    undeployed = IndexEntry.objects.filter(bot=bot_id, deployed=False, dropped=False)
    held = undeployed.values_list("id", "language", "key")
    if gone := [entry for entry, its_language, key in held if its_language != language or key not in keys]:
        undeployed.filter(id__in=gone).update(dropped=True, pending=True)
        transaction.on_commit(news.set)
    _add(bot_id, language, keys)


def keep_for_rollback(bot: Bot) -> None:
    keys = set(keys_of(bot.knowledge).values())
    _add(bot.id, bot.settings.language, keys)
    entries_of(bot.id, bot.settings.language).filter(key__in=keys).update(deployed=True)


def note_finished(bot: Bot) -> None:
    """Its files have been read without a job. Each that has its vectors too would start a process for nothing."""
    if keys := set(keys_of(bot.knowledge).values()):
        finished = keys.intersection(toolbox().library.whole_documents(bot.id, bot.settings.language))
        entries_of(bot.id, bot.settings.language).filter(key__in=finished).update(pending=False)


def try_again(bot_id: str, key: str) -> None:
    """Costs nothing if the file has been read."""
    IndexEntry.objects.filter(bot=bot_id, key=key).update(pending=True, author_language=author_language.get())
    transaction.on_commit(news.set)


def _add(bot_id: str, language: Language, keys: set[str]) -> None:
    entries = entries_of(bot_id, language)
    if keys and (new := keys - set(entries.filter(dropped=False).values_list("key", flat=True))):
        entries.filter(key__in=new).delete()
        asked_in = author_language.get()
        IndexEntry.objects.bulk_create(
            IndexEntry(bot_id=bot_id, language=language, key=key, author_language=asked_in) for key in new
        )
        transaction.on_commit(news.set)


def find_gaps() -> None:
    """An index may be damaged or left out of a backup, or an embedding model may have come or changed."""
    for bot_id, language in read_rows(_INDEXES):
        whole = toolbox().library.whole_documents(bot_id, language)
        entries_of(bot_id, language).filter(pending=False).exclude(key__in=whole).update(pending=True)
