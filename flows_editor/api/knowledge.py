"""A draft's knowledge: its files, how they were read, and trying a question."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Literal

from asgiref.sync import sync_to_async
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from ninja import File, Form, Router, Status, UploadedFile
from ninja.errors import HttpError
from pydantic import Field

from flows_editor import drafts, knowledge
from flows_editor.api.bots import existing_bot
from flows_editor.api.schemas import Schema
from runtime.bot.documents import knowledge_path
from runtime.bot.knowledge_files import MAX_FILE_BYTES
from runtime.bot.model import Bot
from runtime.conversations.api.schemas import MessageText
from runtime.conversations.turns import toolbox
from runtime.engine.events import Search
from runtime.engine.ports import Question, StepFailed
from runtime.engine.trace import milliseconds_since
from runtime.indexing import files
from runtime.indexing.jobs import entries_of
from runtime.knowledge.library import key_of
from runtime.knowledge.reading import SUFFIXES
from runtime.translation import tr
from talkloom.teams.guards import Needs

if TYPE_CHECKING:
    from runtime.knowledge.index import Document

router = Router(tags=["knowledge"], auth=Needs("viewer"))
PAGE, SHOWN = 50, 8
State = Literal["waiting", "reading", "embedding", "ready", "failed"]


class KnowledgeFile(Schema):
    name: str
    size: int
    version: int
    author: str
    saved_at: datetime
    state: State
    """It can be searched by its words while it is `embedding`."""
    passages: int
    embedded: int
    error: str | None
    blank_pages: str


class KnowledgeFiles(Schema):
    files: list[KnowledgeFile]
    suffixes: list[str]
    max_bytes: int


class Named(Schema):
    name: str


class Move(Schema):
    old: str
    new: str


class ReadPassage(Schema):
    page: int | None
    heading: str
    text: str


class TriedQuestion(Schema):
    text: MessageText
    earlier: list[MessageText] = Field(default_factory=list, max_length=10)
    folder: str | None = None


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (knowledge.Refused, StepFailed) as cause:
        raise HttpError(422, str(cause)) from None


def _draft(bot: str) -> Bot:
    return drafts.knowledge_draft(existing_bot(bot).id)


@router.get("/bots/{bot}/knowledge", response=KnowledgeFiles)
def list_knowledge(request: HttpRequest, bot: str) -> KnowledgeFiles:
    draft, library = _draft(bot), toolbox().library
    language, sizes = draft.settings.language, files.sizes(bot)
    versions = {version.path: version for version in drafts.knowledge_versions(bot)}
    pending = set(entries_of(bot, language).filter(pending=True).values_list("key", flat=True))
    model, listed = library.matcher.model_name(language), []
    for name, held in library.documents(draft).items():
        digest = draft.knowledge[name]
        if version := versions.get(knowledge_path(name)):
            file = KnowledgeFile(
                name=name,
                size=sizes[digest],
                version=version.number,
                author=version.author,
                saved_at=version.created_at,
                state=_state(held, model if key_of(name, digest) in pending else None),
                passages=held.passages if held else 0,
                embedded=held.embedded_by(model) if held else 0,
                error=held.error if held else None,
                blank_pages=held.blank_pages if held else "",
            )
            listed.append(file)
    return KnowledgeFiles(files=listed, suffixes=list(SUFFIXES), max_bytes=MAX_FILE_BYTES)


def _state(held: "Document | None", awaited_model: str | None) -> State:
    if held is None:
        return "waiting"
    if held.state != "read":
        return held.state
    return "embedding" if held.lacks_vectors(awaited_model) else "ready"


@router.post("/bots/{bot}/knowledge", response=Named, auth=Needs("author"))
def upload_knowledge(request: HttpRequest, bot: str, file: File[UploadedFile], name: Form[str]) -> Named:
    content = file.read(MAX_FILE_BYTES + 1)
    with _explained():
        return Named(name=knowledge.put(existing_bot(bot).id, name, content, request.user.get_username()))


@router.post("/bots/{bot}/knowledge/move", response=Named, auth=Needs("author"))
def move_knowledge(request: HttpRequest, bot: str, move: Move) -> Named:
    with _explained():
        return Named(name=knowledge.move(existing_bot(bot).id, move.old, move.new, request.user.get_username()))


@router.delete("/bots/{bot}/knowledge", response={204: None}, auth=Needs("author"))
def remove_knowledge(request: HttpRequest, bot: str, name: str) -> Status[None]:
    with _explained():
        knowledge.remove(existing_bot(bot).id, name, request.user.get_username())
    return Status(204, None)


@router.get(
    "/bots/{bot}/knowledge/file", openapi_extra={"responses": {200: {"content": {"application/octet-stream": {}}}}}
)
def download_knowledge(request: HttpRequest, bot: str, name: str) -> HttpResponse:
    """Always as a download: an HTML file must not run on this origin."""
    if not (digest := _draft(bot).knowledge.get(name)):
        raise Http404(tr("there is no such file or folder"))
    headers = {"Content-Disposition": content_disposition_header(True, PurePosixPath(name).name)}
    return HttpResponse(files.content_of(bot, digest), "application/octet-stream", headers=headers)


@router.get("/bots/{bot}/knowledge/passages", response=list[ReadPassage])
def list_passages(request: HttpRequest, bot: str, name: str, start: int = 0) -> list[ReadPassage]:
    draft, library = _draft(bot), toolbox().library
    if not (held := library.documents(draft).get(name)):
        return []
    with library.storage.opened(bot, draft.settings.language) as index:
        return [
            ReadPassage(page=p.page, heading=p.heading, text=p.text) for p in index.page_of(held, max(start, 0), PAGE)
        ]


@router.post("/bots/{bot}/knowledge/search", response=Search, auth=Needs("author"))
async def search_knowledge(request: HttpRequest, bot: str, tried: TriedQuestion) -> Search:
    draft, began = await sync_to_async(_draft)(bot), time.monotonic()
    with _explained():
        found = await toolbox().library.search(draft, Question(tried.text, tried.earlier, tried.folder, SHOWN))
    return Search(folder=tried.folder, found=found, milliseconds=milliseconds_since(began))
