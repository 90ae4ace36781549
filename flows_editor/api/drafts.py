"""The draft of one bot."""

from django.http import HttpRequest
from ninja import Router, Status
from ninja.errors import HttpError

from flows_editor import drafts
from flows_editor.api import schemas
from flows_editor.api.bots import existing_bot
from runtime.bot.checks import find_problems
from runtime.bot.documents import SETTINGS_PATH, Files, flow_path, name_of_test, parse_bot, path_of_test, script_path
from runtime.bot.model import Bot as Snapshot
from runtime.bot.problems import FaultyBot
from runtime.conversations.models import Deployment
from runtime.testing.document import read_document

router = Router(tags=["drafts"])


@router.get("/bots/{bot}/draft", response=schemas.Draft, exclude_unset=True)
def read_draft(request: HttpRequest, bot: str) -> schemas.Draft:
    stored = existing_bot(bot)
    versions = drafts.draft_versions(bot)
    files = drafts.files_of(versions)
    draft = parse_bot(bot, files)
    return schemas.Draft(
        settings=schemas.SettingsFile(version=versions[SETTINGS_PATH].number, content=draft.settings),
        flows={
            name: schemas.FlowFile(version=versions[flow_path(name)].number, content=flow)
            for name, flow in draft.flows.items()
        },
        scripts={
            name: schemas.ScriptFile(version=versions[script_path(name)].number, content=source)
            for name, source in draft.scripts.items()
        },
        tests={
            name: schemas.TestFile(version=versions[path].number, content=read_document(path, text))
            for path, text in files.items()
            if (name := name_of_test(path))
        },
        status=_status(stored.live_id, draft, files),
    )


@router.patch("/bots/{bot}/draft", response={200: schemas.Saved, 409: schemas.Conflict})
def save_draft(request: HttpRequest, bot: str, sent: schemas.Edits) -> Status[object]:
    stored = existing_bot(bot)
    edits = {flow_path(name): drafts.Edit(edit.base, edit.content) for name, edit in sent.flows.items()}
    edits |= {script_path(name): drafts.Edit(edit.base, edit.content) for name, edit in sent.scripts.items()}
    edits |= {path_of_test(name): drafts.Edit(edit.base, edit.content) for name, edit in sent.tests.items()}
    if sent.settings:
        edits[SETTINGS_PATH] = drafts.Edit(sent.settings.base, sent.settings.content)
    try:
        versions = drafts.save_edits(bot, edits, request.user.get_username())
    except FaultyBot as fault:
        raise HttpError(422, str(fault)) from None
    except drafts.StaleEdit as conflict:
        stale = [
            schemas.StaleFile(path=path, version=drafts.number_of(newer), author=newer.author if newer else "")
            for path, newer in conflict.newer.items()
        ]
        return Status(409, schemas.Conflict(detail=str(conflict), stale=stale))
    files = drafts.draft_files(bot)
    return Status(200, schemas.Saved(versions=versions, status=_status(stored.live_id, parse_bot(bot, files), files)))


def _status(live_id: int | None, draft: Snapshot, files: Files) -> schemas.DraftStatus:
    number, deployed = Deployment.objects.filter(pk=live_id or 0).values_list("number", "files").first() or (None, {})
    changed = [path for path in sorted(files.keys() | deployed.keys()) if files.get(path) != deployed.get(path)]
    return schemas.DraftStatus(problems=find_problems(draft), live_deployment=number, undeployed=changed)
