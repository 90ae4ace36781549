"""Making, importing, deploying and deleting whole bots."""

import itertools
import re
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import transaction
from django.utils.text import slugify

from flows_editor.drafts import digest_of, draft_files, keep_draft, replace_draft
from runtime.bot import documents
from runtime.bot.checks import runnable_bot
from runtime.bot.documents import Files
from runtime.bot.folder import read_folder
from runtime.bot.knowledge_files import Contents
from runtime.bot.model import FORMAT, Flow, Language, Settings
from runtime.bot.model import Bot as Snapshot
from runtime.bot.nodes import ResponseNode
from runtime.bot.problems import FaultyBot
from runtime.conversations.deployments import publish
from runtime.conversations.models import Bot, Conversation, Deployment, Turn
from runtime.conversations.turns import toolbox
from runtime.indexing.jobs import keep_for_rollback
from talkloom.history.versions import lock

if TYPE_CHECKING:
    from runtime.knowledge.indexer import Progress

GREETINGS: dict[Language, str] = {"en": "Hello! How can I help?", "de": "Hallo! Wie kann ich helfen?"}


class DraftHasChanged(Exception):
    pass


def _stem_of(name: str) -> str:
    return name[:70] if re.fullmatch(documents.ID_PATTERN, name) else slugify(name)[:70] or "bot"


def _claim_id(stem: str) -> str:
    """By making the row: another server may be looking for a free id at this moment."""
    candidates = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(candidate for candidate in candidates if Bot.objects.get_or_create(id=candidate)[1])


@transaction.atomic
def create_bot(name: str, language: Language, author: str) -> str:
    bot_id = _claim_id(_stem_of(slugify(name)))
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
        replace_draft(bot_id := _claim_id(_stem_of(name)), files, author, contents)
    return bot_id


def deploy_draft(bot_id: str, author: str, note: str = "", digest: str | None = None) -> Deployment:
    """Raises FaultyBot, or DraftHasChanged if the draft is not the one with that digest."""
    with transaction.atomic():  # or a save could come between its flows and its scripts
        keep_draft(bot_id)
        files = draft_files(bot_id)
    if digest not in (None, digest_of(files)):
        raise DraftHasChanged
    bot = runnable_bot(bot_id, files)
    if problems := toolbox().library.problems(bot):
        raise FaultyBot(problems)
    return _publish(bot, files, author, note)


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
            replace_draft(bot_id, files, author, contents)
            return _publish(bot, files, author, note)


@transaction.atomic
def _publish(bot: Snapshot, files: Files, author: str, note: str) -> Deployment:
    lock(bot.id)
    keep_for_rollback(bot)
    return publish(bot, files, author, note)


def add_examples(author: str) -> None:
    # The list of bots starts with the newest, which is to be the one that needs no model.
    for path in sorted(settings.EXAMPLES_DIR.iterdir(), reverse=True):
        if path.is_dir() and not Bot.objects.filter(id=path.name).exists():
            example = read_folder(path)
            import_and_deploy(path.name, example.files, author, "Example", example.contents)


@transaction.atomic
def delete_bot(bot_id: str) -> None:
    # Locked, so that nothing comes to refer to them meanwhile.
    list(Bot.objects.select_for_update().filter(id=bot_id))
    list(Conversation.objects.select_for_update().filter(bot=bot_id).values_list("id"))
    # Turns first, in one statement: a cascade would load every conversation.
    Turn.objects.filter(conversation__in=Conversation.objects.filter(bot=bot_id)).delete()
    Bot.objects.filter(id=bot_id).delete()
    transaction.on_commit(partial(toolbox().library.storage.remove, bot_id))
