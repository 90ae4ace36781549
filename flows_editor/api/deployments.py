"""Deploying, comparing deployments, and going back to one."""

from datetime import datetime

from django.http import Http404, HttpRequest
from ninja import Router, Status
from ninja.errors import HttpError
from pydantic import Field

from flows_editor import bots, drafts
from flows_editor.api.bots import existing_bot, existing_draft
from flows_editor.api.schemas import Schema
from flows_editor.changes import Change, changes_between
from flows_editor.reading import draft_of
from runtime.bot.documents import Files
from runtime.bot.problems import FaultyBot, Problem
from runtime.conversations.api.schemas import Refusal
from runtime.conversations.models import Deployment
from runtime.translation import tr
from talkloom.teams.guards import Needs

router = Router(tags=["deployments"], auth=Needs("viewer"))


class NewDeployment(Schema):
    note: str = Field(default="", max_length=2000)
    digest: str | None = None
    """Of the draft that the author has reviewed. Any other is refused."""


class DeploymentSummary(Schema):
    number: int
    note: str
    author: str
    created_at: datetime
    live: bool


class NotDeployed(Refusal):
    problems: list[Problem]


class Undeployed(Schema):
    live_deployment: int | None
    changes: list[Change]
    digest: str


@router.get("/bots/{bot}/deployments", response=list[DeploymentSummary])
def list_deployments(request: HttpRequest, bot: str) -> list[DeploymentSummary]:
    deployments = existing_bot(bot).deployments.defer("files", "snapshot").order_by("-number")
    return [_summary(deployment) for deployment in deployments]


@router.post("/bots/{bot}/deployments", response={200: DeploymentSummary, 422: NotDeployed}, auth=Needs("publisher"))
def deploy(request: HttpRequest, bot: str, new: NewDeployment) -> Status[object]:
    try:
        deployment = bots.deploy_draft(existing_bot(bot).id, request.user.get_username(), new.note, new.digest)
    except FaultyBot as fault:
        return Status(422, NotDeployed(detail=str(fault), problems=fault.problems))
    except bots.DraftHasChanged:
        raise HttpError(409, tr("The draft has changed meanwhile. Look at the changes again, then deploy.")) from None
    return Status(200, _summary(deployment))


@router.get("/bots/{bot}/undeployed", response=Undeployed)
def read_undeployed(request: HttpRequest, bot: str) -> Undeployed:
    stored = existing_bot(bot)
    live, files = stored.deployments.defer("snapshot").filter(id=stored.live_id or 0).first(), draft_of(stored).files
    return Undeployed(
        live_deployment=live.number if live else None,
        changes=changes_between(live.files if live else {}, files),
        digest=drafts.digest_of(files),
    )


@router.get("/bots/{bot}/deployments/{number}/changes", response=list[Change])
def compare_deployment(request: HttpRequest, bot: str, number: int, since: int | None = None) -> list[Change]:
    """Against the deployment `since`, where 0 is the empty bot, or else against the draft."""
    before: Files = {} if since == 0 else stored_files(bot, since)
    return changes_between(before, stored_files(bot, number))


@router.post("/bots/{bot}/deployments/{number}/roll-back", response={204: None}, auth=Needs("publisher"))
def roll_back(request: HttpRequest, bot: str, number: int) -> Status[None]:
    bots.roll_back(_existing_deployment(bot, number), request.user.get_username())
    return Status(204, None)


@router.post("/bots/{bot}/deployments/{number}/restore", response={204: None}, auth=Needs("author"))
def restore_deployment(request: HttpRequest, bot: str, number: int) -> Status[None]:
    bots.restore_deployment(_existing_deployment(bot, number), request.user.get_username())
    return Status(204, None)


def stored_files(bot: str, deployment: int | None) -> Files:
    """Those of a deployment, or of the draft."""
    if deployment is None:
        return existing_draft(bot).files
    return dict(_existing_deployment(bot, deployment).files)


def _existing_deployment(bot: str, number: int) -> Deployment:
    if not (deployment := existing_bot(bot).deployments.defer("snapshot").filter(number=number).first()):
        raise Http404(tr("The bot has no deployment {number}.", number=number))
    return deployment


def _summary(deployment: Deployment) -> DeploymentSummary:
    return DeploymentSummary(
        number=deployment.number,
        note=deployment.note,
        author=deployment.author,
        created_at=deployment.created_at,
        live=deployment.bot.live_id == deployment.id,
    )
