"""Making, importing, deploying and deleting whole bots."""

import itertools
import re

from django.conf import settings
from django.db import transaction
from django.utils.text import slugify

from flows_editor.drafts import digest_of, draft_files, keep_draft, replace_draft
from runtime.bot import documents
from runtime.bot.checks import runnable_bot
from runtime.bot.documents import Files
from runtime.bot.folder import read_folder
from runtime.bot.model import FORMAT, Flow, Language, Settings
from runtime.bot.nodes import ResponseNode
from runtime.conversations.deployments import publish
from runtime.conversations.models import Bot, Conversation, Deployment, Turn

GREETINGS: dict[Language, str] = {"en": "Hello! How can I help?", "de": "Hallo! Wie kann ich helfen?"}


class DraftHasChanged(Exception):
    pass


def _free_id(name: str) -> str:
    stem = name[:70] if re.fullmatch(documents.ID_PATTERN, name) else slugify(name)[:70] or "bot"
    candidates = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(candidate for candidate in candidates if not Bot.objects.filter(id=candidate).exists())


@transaction.atomic
def create_bot(name: str, language: Language, author: str) -> str:
    bot_id = _free_id(slugify(name))
    first_flow = "welcome"
    content: dict[str, Settings | Flow] = {
        documents.SETTINGS_PATH: Settings(format=FORMAT, name=name, language=language, start_flow=first_flow),
        documents.flow_path(first_flow): Flow(
            nodes=[ResponseNode(id="greet", type="response", text=GREETINGS[language])]
        ),
    }
    replace_draft(bot_id, {path: documents.write(document, path) for path, document in content.items()}, author)
    return bot_id


def import_as_new_bot(name: str, files: Files, author: str) -> str:
    """Raises FaultyBot."""
    documents.parse_bot(_free_id(name), files)  # before the transaction, which would hold up every conversation
    with transaction.atomic():
        replace_draft(bot_id := _free_id(name), files, author)
    return bot_id


def deploy_draft(bot_id: str, author: str, note: str = "", digest: str | None = None) -> Deployment:
    """Raises FaultyBot, or DraftHasChanged if the draft is not the one with that digest."""
    keep_draft(bot_id)
    files = draft_files(bot_id)
    if digest not in (None, digest_of(files)):
        raise DraftHasChanged
    return publish(bot_id, files, author, note)


def import_and_deploy(bot_id: str, files: Files, author: str, note: str = "") -> Deployment:
    """Raises FaultyBot, and then changes nothing."""
    runnable_bot(bot_id, files)  # before the transaction, which would hold up every conversation
    with transaction.atomic():
        replace_draft(bot_id, files, author)
        return publish(bot_id, files, author, note)


def add_examples(author: str) -> None:
    # The list of bots starts with the newest, which is to be the one that needs no model.
    for path in sorted(settings.EXAMPLES_DIR.iterdir(), reverse=True):
        if path.is_dir() and not Bot.objects.filter(id=path.name).exists():
            import_and_deploy(path.name, read_folder(path).files, author, note="Example")


@transaction.atomic
def delete_bot(bot_id: str) -> None:
    # Turns first, in one statement: a cascade would load every conversation.
    Turn.objects.filter(conversation__in=Conversation.objects.filter(bot=bot_id)).delete()
    Bot.objects.filter(id=bot_id).delete()
