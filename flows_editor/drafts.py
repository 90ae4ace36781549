"""Reading and writing a bot's draft: the latest version of each of its files."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import sha256

from django.db import transaction
from django.db.models import Max, QuerySet

from flows_editor.models import FlowVersion
from runtime.bot import documents
from runtime.bot.checks import find_problems
from runtime.bot.documents import Files
from runtime.bot.knowledge_files import Contents
from runtime.bot.model import Bot as Snapshot
from runtime.bot.problems import FaultyBot, Problem
from runtime.conversations.models import Bot
from runtime.indexing.files import store
from runtime.indexing.jobs import follow_draft
from runtime.translation import author_language, tr
from scripts_store.models import ScriptVersion
from talkloom.history.models import FileVersion
from talkloom.history.versions import Writer, add_versions, keep_for_good, latest_versions, lock

TABLES = (FlowVersion, ScriptVersion)


def table_of(path: str) -> type[FileVersion]:
    return FlowVersion if documents.script_of(path) is None else ScriptVersion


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
    files = draft_files(bot_id)
    if problems := problems_of(bot_id, files):
        raise FaultyBot(problems)
    return documents.parse_bot(bot_id, files)


def problems_of(bot_id: str, files: Files) -> list[Problem]:
    """A save asks this, and a moment later the dev chat does."""
    return _problems_of(bot_id, frozenset(files.items()), author_language.get())


@lru_cache(maxsize=8)
def _problems_of(bot_id: str, files: frozenset[tuple[str, str]], _language: str) -> list[Problem]:
    return find_problems(documents.parse_bot(bot_id, dict(files)))


def number_of(version: FileVersion | None) -> int | None:
    return version.number if version and version.content is not None else None


def digest_of(files: Files) -> str:
    return sha256(repr(sorted(files.items())).encode()).hexdigest()


@transaction.atomic
def keep_draft(bot_id: str) -> None:
    """No later autosave takes the place of the draft's present versions."""
    lock(bot_id)
    for table in TABLES:
        keep_for_good(table, bot_id)


def replace_draft(bot_id: str, files: Files, author: str, contents: Contents | None = None) -> None:
    """Makes the bot if there is none. What the files replace stays in the history. Raises FaultyBot."""
    documents.parse_bot(bot_id, files)
    if binary := [path for path, text in files.items() if "\0" in text]:  # PostgreSQL cannot store it
        raise FaultyBot([Problem(file=path, message=tr("the file holds a NUL character")) for path in binary])
    with transaction.atomic():
        Bot.objects.get_or_create(id=bot_id)
        lock(bot_id)
        store(bot_id, contents or {})
        write_files(bot_id, dict.fromkeys(draft_versions(bot_id)) | dict(files), Writer(author))


@transaction.atomic
def write_files(bot_id: str, texts: Mapping[str, str | None], writer: Writer) -> None:
    for table in TABLES:
        add_versions(table, bot_id, {path: text for path, text in texts.items() if table_of(path) is table}, writer)
    if any(path == documents.SETTINGS_PATH or documents.knowledge_of(path) for path in texts):
        draft = knowledge_draft(bot_id)
        follow_draft(bot_id, draft.settings.language, draft.knowledge)


def knowledge_versions(bot_id: str) -> QuerySet[FileVersion]:
    return FlowVersion.objects.filter(bot=bot_id, latest=True, content__isnull=False, path__startswith="knowledge/")


def draft_knowledge(bot_id: str) -> dict[str, str]:
    return documents.knowledge_in(dict(knowledge_versions(bot_id).values_list("path", "content")))  # type: ignore[arg-type]


def knowledge_draft(bot_id: str) -> Snapshot:
    """The draft's settings and knowledge, without its flows and scripts."""
    bare = documents.parse_bot(bot_id, files_of(draft_versions(bot_id, [documents.SETTINGS_PATH])))
    return bare.model_copy(update={"knowledge": draft_knowledge(bot_id)})


def work_of_others(bot_id: str, files: Files, author: str) -> dict[str, str]:
    """The draft's files that these would replace or remove and that someone else has saved, with that author."""
    versions = draft_versions(bot_id)
    return {path: v.author for path, v in versions.items() if v.author != author and v.content != files.get(path)}


def is_in_history(bot_id: str, path: str, text: str) -> bool:
    return any(table.objects.filter(bot=bot_id, path=path, content=text).exists() for table in TABLES)
