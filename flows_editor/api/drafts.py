"""The draft of one bot."""

from django.http import HttpRequest
from django.views.decorators.gzip import gzip_page
from ninja import Router
from ninja.decorators import decorate_view

from flows_editor import drafts
from flows_editor.api import draft_schemas as schemas
from flows_editor.api.bots import existing_bot
from flows_editor.contents import content_of
from flows_editor.reading import Draft, draft_of
from flows_editor.saving import Clash, Edit, save_edits
from runtime.bot.documents import (
    SETTINGS_PATH,
    flow_path,
    knowledge_of,
    name_of_test,
    path_of_test,
    script_path,
)
from runtime.bot.problems import Problem
from runtime.conversations.models import Bot
from runtime.testing.document import read_document
from talkloom.history.versions import Writer
from talkloom.teams.guards import Needs

router = Router(tags=["drafts"], auth=Needs("author"))
NO_VERSION = 0


@router.get("/bots/{bot}/draft", response=schemas.Draft, exclude_unset=True, auth=Needs("viewer"))
@decorate_view(gzip_page)
def read_draft(request: HttpRequest, bot: str) -> schemas.Draft:
    draft = draft_of(stored := existing_bot(bot))
    parsed, numbers = draft.parsed(), draft.numbers
    return schemas.Draft(
        settings=schemas.SettingsFile(version=numbers[SETTINGS_PATH], content=parsed.settings),
        flows={
            name: schemas.FlowFile(version=numbers[flow_path(name)], content=flow)
            for name, flow in parsed.flows.items()
        },
        scripts={
            name: schemas.ScriptFile(version=numbers[script_path(name)], content=source)
            for name, source in parsed.scripts.items()
        },
        tests={
            name: schemas.TestFile(version=numbers[path], content=read_document(path, text))
            for path, text in draft.files.items()
            if (name := name_of_test(path))
        },
        status=_status(stored, draft),
    )


@router.patch("/bots/{bot}/draft", response=schemas.Saved, exclude_unset=True)
def save_draft(request: HttpRequest, bot: str, sent: schemas.Edits) -> schemas.Saved:
    by_path: dict[str, schemas.FileEdit] = {SETTINGS_PATH: sent.settings} if sent.settings else {}
    for path_of, shelf in ((flow_path, sent.flows), (script_path, sent.scripts), (path_of_test, sent.tests)):
        by_path |= {path_of(name): edit for name, edit in shelf.items()}
    stored = existing_bot(bot)
    same_bot = sent.bot_created_at in (None, stored.created_at.isoformat())
    edits = {
        path: Edit(edit.base if same_bot or edit.base is None else NO_VERSION, edit.content)
        for path, edit in by_path.items()
        if not edit.misfit
    }
    misfits = [Problem(file=path, message=edit.misfit) for path, edit in by_path.items() if edit.misfit]
    writer = Writer(request.user.get_username(), sent.tab, sent.step, sent.autosave)
    outcome = save_edits(bot, edits, writer)
    draft = draft_of(stored)
    return schemas.Saved(
        versions=outcome.numbers,
        latest={path: number for path, number in draft.numbers.items() if not knowledge_of(path)},
        stale=[_stale_file(path, clash) for path, clash in outcome.clashes.items()],
        refused=misfits + outcome.refused,
        status=_status(stored, draft),
    )


def _stale_file(path: str, clash: Clash) -> schemas.StaleFile:
    present = clash.present
    text = present.content if present else None
    return schemas.StaleFile(
        path=path,
        version=drafts.number_of(present),
        author=present.author if present else "",
        saved_at=present.created_at if present else None,
        content=None if text is None else content_of(path, text),
        their_text=text,
        my_text=clash.offered,
    )


def _status(bot: Bot, draft: Draft) -> schemas.DraftStatus:
    return schemas.DraftStatus(
        problems=draft.problems(),
        live_deployment=bot.deployments.filter(id=bot.live_id or 0).values_list("number", flat=True).first(),
        bot_created_at=bot.created_at.isoformat(),
    )
