"""Writing a bot's draft, which is the latest version of each of its files, and looking up single files."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet

from flows_editor.models import TABLES, FlowVersion
from flows_editor.reading import draft_files
from runtime.bot import documents
from runtime.bot.documents import Files
from runtime.bot.knowledge_files import Contents
from runtime.bot.model import Bot as Snapshot
from runtime.bot.problems import FaultyBot, Problem
from runtime.conversations.models import Bot
from runtime.indexing.files import store
from runtime.indexing.jobs import follow_draft
from runtime.translation import tr
from scripts_store.models import ScriptVersion
from talkloom.history.models import FileVersion
from talkloom.history.versions import Writer, add_versions, keep_for_good, latest_versions, lock


def table_of(path: str) -> type[FileVersion]:
    return FlowVersion if documents.script_of(path) is None else ScriptVersion


def _by_table(paths: Iterable[str]) -> dict[type[FileVersion], list[str]]:
    tables = defaultdict(list)
    for path in paths:
        tables[table_of(path)].append(path)
    return tables


def draft_versions(bot_id: str, paths: Iterable[str]) -> dict[str, FileVersion]:
    """Deleted files included."""
    versions: dict[str, FileVersion] = {}
    for table, its_paths in _by_table(paths).items():
        versions |= latest_versions(table, bot_id, its_paths)
    return versions


def draft_texts(bot_id: str, paths: Iterable[str]) -> dict[str, str]:
    return {path: v.content for path, v in draft_versions(bot_id, paths).items() if v.content is not None}


def draft_name(bot_id: str) -> str:
    return documents.parse_bot(bot_id, draft_texts(bot_id, [documents.SETTINGS_PATH])).settings.name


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
        present = draft_files(bot_id)
        changed = {path: files.get(path) for path in (*present, *files) if present.get(path) != files.get(path)}
        write_files(bot_id, changed, Writer(author))


def write_files(bot_id: str, texts: Mapping[str, str | None], writer: Writer) -> dict[str, FileVersion]:
    """It needs the bot's `lock`. Returns the versions that now hold these files."""
    versions: dict[str, FileVersion] = {}
    for table, paths in _by_table(texts).items():
        versions |= add_versions(table, bot_id, {path: texts[path] for path in paths}, writer)
    if any(path == documents.SETTINGS_PATH or documents.knowledge_of(path) for path in texts):
        draft = knowledge_draft(bot_id)
        follow_draft(bot_id, draft.settings.language, draft.knowledge)
    return versions


def knowledge_versions(bot_id: str) -> QuerySet[FileVersion]:
    return FlowVersion.objects.filter(bot=bot_id, latest=True, content__isnull=False, path__startswith="knowledge/")


def draft_knowledge(bot_id: str) -> dict[str, str]:
    return documents.knowledge_in(dict(knowledge_versions(bot_id).values_list("path", "content")))  # type: ignore[arg-type]


def knowledge_draft(bot_id: str) -> Snapshot:
    """The draft's settings and knowledge, without its flows and scripts."""
    bare = documents.parse_bot(bot_id, draft_texts(bot_id, [documents.SETTINGS_PATH]))
    return bare.model_copy(update={"knowledge": draft_knowledge(bot_id)})


def work_of_others(bot_id: str, files: Files, author: str) -> dict[str, str]:
    """The draft's files that these would replace or remove and that someone else has saved, with that author."""
    theirs = (v for table in TABLES for v in table.objects.filter(bot=bot_id, latest=True).exclude(author=author))
    return dict(
        sorted((version.path, version.author) for version in theirs if version.content != files.get(version.path))
    )


def is_in_history(bot_id: str, path: str, text: str) -> bool:
    return table_of(path).objects.filter(bot=bot_id, path=path, content=text).exists()
