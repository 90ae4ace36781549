"""Making, importing, deploying, restoring and deleting whole bots. Each leaves its line in the audit log."""

import itertools
import re
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.utils.text import slugify

from flows_editor.drafts import digest_of, keep_draft, replace_draft, write_files
from flows_editor.reading import draft_of
from runtime.bot import documents
from runtime.bot.checks import runnable_bot
from runtime.bot.documents import Files
from runtime.bot.folder import read_folder
from runtime.bot.knowledge_files import Contents
from runtime.bot.model import FORMAT, Flow, Language, Settings
from runtime.bot.model import Bot as Snapshot
from runtime.bot.nodes import ResponseNode
from runtime.bot.problems import FaultyBot
from runtime.conversations.deployments import publish, roll_back_to
from runtime.conversations.models import ApiKey, Bot, Deployment
from runtime.conversations.turns import toolbox
from runtime.indexing.jobs import keep_for_rollback, note_finished
from runtime.transcripts.erasing import delete_all_of
from runtime.transcripts.scrubbing import scrub
from talkloom.history.models import FileVersion
from talkloom.history.versions import Writer, lock
from talkloom.teams.audit import record
from talkloom.teams.keys import revoke_key
from talkloom.teams.people import set_role

if TYPE_CHECKING:
    from runtime.knowledge.indexer import Progress

GREETINGS: dict[Language, str] = {"en": "Hello! How can I help?", "de": "Hallo! Wie kann ich helfen?"}


class DraftHasChanged(Exception):
    pass


def _stem_of(name: str) -> str:
    return name[:70] if re.fullmatch(documents.ID_PATTERN, name) else slugify(name)[:70] or "bot"


def _claim_id(stem: str, author: str) -> str:
    """By making the row: another server may be looking for a free id at this moment. `author` becomes its publisher."""
    candidates = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    bot_id = next(candidate for candidate in candidates if Bot.objects.get_or_create(id=candidate)[1])
    record(author, "bot.created", bot_id)
    if account := User.objects.filter(username=author).first():
        set_role(author, account, bot_id, "publisher")
    return bot_id


@transaction.atomic
def create_bot(name: str, language: Language, author: str) -> str:
    bot_id = _claim_id(_stem_of(slugify(name)), author)
    first_flow = "welcome"
    content: dict[str, Settings | Flow] = {
        documents.SETTINGS_PATH: Settings(format=FORMAT, name=name, language=language, start_flow=first_flow),
        documents.flow_path(first_flow): Flow(
            nodes=[ResponseNode(id="greet", type="response", text=GREETINGS[language])]
        ),
    }
    replace_draft(bot_id, {path: documents.write(document, path) for path, document in content.items()}, author)
    return bot_id


def import_as_new_bot(name: str, files: Files, author: str, contents: Contents) -> str:
    """Raises FaultyBot."""
    documents.parse_bot(_stem_of(name), files)  # before the transaction, which would hold up every conversation
    with transaction.atomic():
        import_as_draft(bot_id := _claim_id(_stem_of(name), author), files, author, contents)
    return bot_id


def import_as_draft(bot_id: str, files: Files, author: str, contents: Contents | None) -> None:
    """Raises FaultyBot."""
    replace_draft(bot_id, files, author, contents)
    record(author, "bot.imported", bot_id)


def deploy_draft(bot_id: str, author: str, note: str = "", digest: str | None = None) -> Deployment:
    """Raises FaultyBot, or DraftHasChanged if the draft is not the one with that digest."""
    with transaction.atomic():  # or a save could come between its flows and its scripts
        keep_draft(bot_id)
        draft = draft_of(lock(bot_id))
    if digest is not None and digest != digest_of(draft.files):
        raise DraftHasChanged
    bot = draft.runnable()
    if problems := toolbox().library.problems(bot):
        raise FaultyBot(problems)
    return _publish(bot, draft.files, author, note)


def import_and_deploy(
    bot_id: str,
    files: Files,
    author: str,
    note: str = "",
    contents: Contents | None = None,
    progress: "Progress | None" = None,
) -> Deployment:
    """Raises FaultyBot, and then changes nothing. Knowledge is indexed before it goes live; see `indexed`."""
    bot = runnable_bot(bot_id, files)  # before the transaction, which would hold up every conversation
    with ExitStack() as stack:
        if bot.knowledge:
            from runtime.knowledge.indexer import indexed

            stack.enter_context(indexed(toolbox().library, bot, contents or {}, progress))
        with transaction.atomic():
            import_as_draft(bot_id, files, author, contents)
            note_finished(bot)
            return _publish(bot, files, author, note)


@transaction.atomic
def _publish(bot: Snapshot, files: Files, author: str, note: str) -> Deployment:
    lock(bot.id)
    keep_for_rollback(bot)
    deployment = publish(bot, files, author, note)
    record(author, "bot.deployed", bot.id, f"#{deployment.number}")
    return deployment


@transaction.atomic
def roll_back(deployment: Deployment, author: str) -> None:
    roll_back_to(deployment)
    record(author, "bot.rolled_back", deployment.bot_id, f"#{deployment.number}")


def restore_deployment(deployment: Deployment, author: str) -> None:
    replace_draft(deployment.bot_id, deployment.files, author)
    record(author, "draft.restored", deployment.bot_id, f"#{deployment.number}")


@transaction.atomic
def restore_version(version: FileVersion, author: str) -> None:
    lock(version.bot_id)
    write_files(version.bot_id, {version.path: version.content}, Writer(author))
    record(author, "draft.restored", version.bot_id, f"{version.path} #{version.number}")


def add_examples(author: str) -> None:
    # The list of bots starts with the newest, which is to be the one that needs no model.
    for path in sorted(settings.EXAMPLES_DIR.iterdir(), reverse=True):
        if path.is_dir() and not Bot.objects.filter(id=path.name).exists():
            example = read_folder(path)
            import_and_deploy(path.name, example.files, author, "Example", example.contents)


def delete_bot(bot_id: str, author: str) -> None:
    """Its conversations go first, in short transactions, since one long one would hold up every other bot."""
    delete_all_of(bot_id)
    _delete_the_rest(bot_id, author)


@transaction.atomic
def _delete_the_rest(bot_id: str, author: str) -> None:
    list(Bot.objects.select_for_update().filter(id=bot_id))  # locked, so that nothing comes to refer to it meanwhile
    delete_all_of(bot_id)
    for key in ApiKey.objects.filter(bots=bot_id):
        revoke_key(author, key, bot_id)
    Bot.objects.filter(id=bot_id).delete()
    record(author, "bot.deleted", bot_id)
    transaction.on_commit(partial(toolbox().library.storage.remove, bot_id))
    transaction.on_commit(scrub)
