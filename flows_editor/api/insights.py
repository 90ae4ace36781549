"""What has happened in live conversations. Viewers get figures, agents users' words too, and authors errors."""

from datetime import date, timedelta
from typing import Annotated, cast

from django.contrib.auth.models import User
from django.http import Http404, HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from flows_editor.api.bots import existing_bot
from flows_editor.api.schemas import Schema
from runtime.bot.model import Language
from runtime.insights import sightings
from runtime.insights.funnels import Funnel, funnels_of
from runtime.insights.models import Sighting
from runtime.insights.overview import Overview, overview_of
from runtime.insights.period import Period, today_of
from runtime.insights.sightings import Failures, Rejections, Shelf, UnclaimedMessages
from runtime.insights.teaching import Advice, ExampleTarget, advice_on
from runtime.translation import tr
from talkloom.teams import audit
from talkloom.teams.guards import Needs
from talkloom.teams.roles import has_role

router = Router(tags=["insights"])


class Scope(BaseModel):
    days: int = Field(default=30, ge=1, le=3660)
    until: date | None = Field(default=None, ge=date(2000, 1, 1), le=date(2999, 12, 31))
    """The last of them. By default, today in the bot's time zone."""
    deployment: int | None = None
    """Its number. By default, all."""

    def of(self, bot: str) -> Period:
        found = existing_bot(bot)
        last, chosen = self.until or today_of(found), None
        if self.deployment is not None:
            chosen = found.deployments.filter(number=self.deployment).values_list("id", flat=True).first()
            if chosen is None:
                raise Http404(tr("The bot has no deployment {number}.", number=self.deployment))
        return Period(bot, last - timedelta(days=self.days - 1), last, chosen)


class Teaching(Schema):
    """The browser sends the draft's flows and intents, since it may not have saved them yet."""

    texts: list[Annotated[str, Field(max_length=1000)]] = Field(max_length=sightings.MOST_UNCLAIMED)
    targets: list[ExampleTarget] = Field(max_length=5000)
    language: Language


@router.get("/bots/{bot}/insights", response=Overview, auth=Needs("viewer"))
def read_overview(request: HttpRequest, bot: str, scope: Query[Scope]) -> Overview:
    return overview_of(existing_bot(bot), scope.of(bot))


@router.get("/bots/{bot}/insights/funnels", response=list[Funnel], auth=Needs("viewer"))
def list_funnels(request: HttpRequest, bot: str, scope: Query[Scope]) -> list[Funnel]:
    return funnels_of(scope.of(bot))


@router.get("/bots/{bot}/insights/rejections", response=list[Rejections], auth=Needs("viewer"))
def list_rejections(request: HttpRequest, bot: str, scope: Query[Scope]) -> list[Rejections]:
    return sightings.rejections_of(scope.of(bot), with_messages=has_role(cast(User, request.user), bot, "agent"))


@router.get("/bots/{bot}/insights/failures", response=list[Failures], auth=Needs("author"))
def list_failures(request: HttpRequest, bot: str, scope: Query[Scope]) -> list[Failures]:
    return sightings.failures_of(scope.of(bot))


@router.get("/bots/{bot}/insights/unclaimed", response=UnclaimedMessages, auth=Needs("agent"))
def list_unclaimed(
    request: HttpRequest, bot: str, scope: Query[Scope], shelf: Shelf = "commonest"
) -> UnclaimedMessages:
    return sightings.unclaimed_of(scope.of(bot), shelf)


@router.post("/bots/{bot}/insights/advice", response=list[Advice], auth=Needs("author"))
def advise_on_unclaimed(request: HttpRequest, bot: str, teaching: Teaching) -> list[Advice]:
    existing_bot(bot)
    return advice_on(teaching.texts, teaching.targets, teaching.language)


@router.put("/bots/{bot}/insights/unclaimed/{message}/dismissal", response={204: None}, auth=Needs("author"))
def dismiss_unclaimed(request: HttpRequest, bot: str, message: int) -> Status[None]:
    sightings.dismiss(_existing_message(bot, message))
    audit.record(request.user.get_username(), "unclaimed.dismissed", bot, str(message))
    return Status(204, None)


@router.delete("/bots/{bot}/insights/unclaimed/{message}/dismissal", response={204: None}, auth=Needs("author"))
def bring_back_unclaimed(request: HttpRequest, bot: str, message: int) -> Status[None]:
    sightings.bring_back(_existing_message(bot, message))
    audit.record(request.user.get_username(), "unclaimed.restored", bot, str(message))
    return Status(204, None)


def _existing_message(bot: str, message: int) -> Sighting:
    if not (found := Sighting.objects.filter(bot=existing_bot(bot), kind="unclaimed", id=message).first()):
        raise Http404(tr("This message has been erased."))
    return found
