"""Reading and writing a bot's draft: the latest version of each of its files."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from django.db import transaction
from django.db.models import Max

from flows_editor.models import FlowVersion
from runtime.bot import documents
from runtime.bot.checks import runnable_bot
from runtime.bot.documents import Files
from runtime.bot.model import Bot as Snapshot
from runtime.bot.model import Flow, Settings
from runtime.bot.problems import FaultyBot
from runtime.conversations.models import Bot
from runtime.testing.document import TestDocument, write_document
from runtime.translation import tr
from scripts_store.models import ScriptVersion
from talkloom.history.models import FileVersion
from talkloom.history.versions import add_versions, latest_versions, lock

TABLES = (FlowVersion, ScriptVersion)


@dataclass(frozen=True)
class Edit:
    base: int | None
    """The version that the edit started from; None if the file did not exist."""
    content: Settings | Flow | TestDocument | str | None


class StaleEdit(Exception):
    def __init__(self, newer: dict[str, FileVersion | None]) -> None:
        super().__init__(tr("Someone else has changed {files} since you opened it.", files=", ".join(newer)))
        self.newer = newer


def draft_versions(bot_id: str, paths: Iterable[str] | None = None) -> dict[str, FileVersion]:
    """Deleted files included."""
    return {version.path: version for table in TABLES for version in latest_versions(table, bot_id, paths)}


def files_of(versions: Mapping[str, FileVersion]) -> dict[str, str]:
    return {path: version.content for path, version in versions.items() if version.content is not None}


def draft_files(bot_id: str) -> dict[str, str]:
    return files_of(draft_versions(bot_id))


def runnable_draft(bot_id: str) -> Snapshot:
    """Raises FaultyBot."""
    newest = tuple(table.objects.filter(bot=bot_id).aggregate(newest=Max("id"))["newest"] for table in TABLES)
    return _runnable_draft(bot_id, newest)


@lru_cache(maxsize=32)
def _runnable_draft(bot_id: str, _newest_versions: tuple[int | None, ...]) -> Snapshot:
    return runnable_bot(bot_id, draft_files(bot_id))


def number_of(version: FileVersion | None) -> int | None:
    return version.number if version and version.content is not None else None


def save_edits(bot_id: str, edits: Mapping[str, Edit], author: str) -> dict[str, int | None]:
    """Saves all or none, however broken their content, and returns the new version numbers.

    Raises StaleEdit, or FaultyBot for a file that no bot can hold.
    """
    # Writing YAML is slow, so it happens before the transaction; a change in between makes the edit stale anyway.
    earlier = files_of(draft_versions(bot_id, edits))
    texts = {path: _as_text(path, edit, earlier.get(path)) for path, edit in edits.items()}
    if problems := [
        p for path, text in texts.items() if text is not None and (p := documents.file_problem(path, text))
    ]:
        raise FaultyBot(problems)
    with transaction.atomic():
        lock(bot_id)
        present = draft_versions(bot_id, edits)
        # An edit that is there already is no conflict: the answer to an earlier attempt may have been lost.
        differing = [path for path, text in texts.items() if text != getattr(present.get(path), "content", None)]
        if stale := [path for path in differing if edits[path].base != number_of(present.get(path))]:
            raise StaleEdit({path: present.get(path) for path in stale})
        _add_versions(bot_id, texts, author)
        saved = draft_versions(bot_id, edits)
    return {path: number_of(saved.get(path)) for path in edits}


def _as_text(path: str, edit: Edit, earlier: str | None) -> str | None:
    if isinstance(edit.content, Settings | Flow):
        return documents.write(edit.content, path, earlier)
    if isinstance(edit.content, TestDocument):
        return write_document(edit.content, path, earlier)
    return edit.content and re.sub(r"\r\n?", "\n", edit.content)  # as it is read from a folder


def replace_draft(bot_id: str, files: Files, author: str) -> None:
    """Makes the bot if there is none. What the files replace stays in the history. Raises FaultyBot."""
    documents.parse_bot(bot_id, files)
    with transaction.atomic():
        Bot.objects.get_or_create(id=bot_id)
        lock(bot_id)
        _add_versions(bot_id, dict.fromkeys(draft_versions(bot_id)) | dict(files), author)


def _add_versions(bot_id: str, texts: Mapping[str, str | None], author: str) -> None:
    scripts = {path: text for path, text in texts.items() if documents.script_of(path) is not None}
    add_versions(ScriptVersion, bot_id, scripts, author)
    add_versions(FlowVersion, bot_id, {path: text for path, text in texts.items() if path not in scripts}, author)


def work_of_others(bot_id: str, files: Files, author: str) -> dict[str, str]:
    """The draft's files that these would replace or remove and that someone else has saved, with that author."""
    versions = draft_versions(bot_id)
    return {path: v.author for path, v in versions.items() if v.author != author and v.content != files.get(path)}


def is_in_history(bot_id: str, path: str, text: str) -> bool:
    return any(table.objects.filter(bot=bot_id, path=path, content=text).exists() for table in TABLES)
