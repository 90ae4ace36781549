"""Trying a script without a chat or a model, the gallery of starting points, and who imports a script."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

from asgiref.sync import sync_to_async
from django.http import Http404, HttpRequest
from ninja import Router, Status
from ninja.errors import HttpError

from flows_editor.api.bots import existing_draft
from runtime.bot.model import Bot
from runtime.bot.problems import FaultyBot, Problem
from runtime.conversations.api.schemas import Refusal
from runtime.conversations.stored_values import with_values
from runtime.conversations.turns import toolbox
from runtime.sdk.kinds import ScriptKind
from runtime.testing.trials.bench import Bench, Trial
from runtime.testing.trials.once import OnceResult, try_once
from runtime.testing.trials.replies import ReplyResult, try_reply
from runtime.testing.trials.roles import NotTriable
from runtime.testing.trials.rows import RowResults, try_rows
from runtime.testing.trials.samples import TrialSetups, setups_of
from runtime.translation import tr
from scripts_store.catalog import StartingPoint, gallery
from scripts_store.imports import ScriptImport, imports_of
from talkloom.teams.guards import Needs

router = Router(tags=["trials"], auth=Needs("author"))


class RowsTrial(Trial):
    rows: list[dict[str, str]]


class ReplyTrial(Trial):
    sample: str


class NotTried(Refusal):
    problems: list[Problem] = []


@router.get("/gallery", response=list[StartingPoint])
def read_gallery(request: HttpRequest) -> list[StartingPoint]:
    return gallery()


@router.get("/bots/{bot}/script-imports", response=list[ScriptImport], auth=Needs("viewer"))
def read_imports(request: HttpRequest, bot: str, script: str, moved_to: str | None = None) -> list[ScriptImport]:
    return imports_of(_draft(bot).scripts, script, moved_to)


@router.get("/bots/{bot}/trials", response=TrialSetups)
def read_setups(request: HttpRequest, bot: str, script: str) -> TrialSetups:
    try:
        return setups_of(_draft(bot, script), script, datetime.now(UTC).date())
    except NotTriable as error:
        raise HttpError(422, str(error)) from None


@router.post("/bots/{bot}/trials/rows", response={200: RowResults, 422: NotTried})
async def try_validator(request: HttpRequest, bot: str, trial: RowsTrial) -> Status[object]:
    return await _tried(bot, trial, ("field_validator", "form_validator"), lambda bench: try_rows(bench, trial.rows))


@router.post("/bots/{bot}/trials/reply", response={200: ReplyResult, 422: NotTried})
async def try_post_processor(request: HttpRequest, bot: str, trial: ReplyTrial) -> Status[object]:
    kinds: tuple[ScriptKind, ...] = ("default", "stream", "advanced_stream", "agent")
    return await _tried(bot, trial, kinds, lambda bench: try_reply(bench, trial.sample))


@router.post("/bots/{bot}/trials/once", response={200: OnceResult, 422: NotTried})
async def try_other_script(request: HttpRequest, bot: str, trial: Trial) -> Status[object]:
    return await _tried(bot, trial, ("action", "extractor", "choices", "required_fields"), try_once)


async def _tried(
    bot: str, trial: Trial, kinds: tuple[ScriptKind, ...], attempt: Callable[[Bench], Awaitable[object]]
) -> Status[object]:
    if trial.role.kind not in kinds:
        raise HttpError(422, tr("This trial is for {kinds}, not {kind}.", kinds=", ".join(kinds), kind=trial.role.kind))
    draft = await sync_to_async(_draft)(bot, trial.script)
    try:
        # A stage of its own, so that a script that is stuck holds up no dev chat.
        services = await with_values(toolbox().services("trial", None), draft)
        return Status(200, await attempt(Bench(draft, trial, services)))
    except NotTriable as error:
        return Status(422, NotTried(detail=str(error)))
    except FaultyBot as fault:
        return Status(422, NotTried(detail=str(fault), problems=fault.problems))


def _draft(bot: str, script: str | None = None) -> Bot:
    draft = existing_draft(bot).parsed()
    if script is not None and script not in draft.scripts:
        raise Http404(tr("The script {script} does not exist.", script=script))
    return draft
