"""The days and the deployment that a question is about."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal, TypeVar
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone
from pydantic import ConfigDict

from runtime.conversations.deployments import snapshot_of
from runtime.conversations.models import Bot
from runtime.documented import Documented
from runtime.insights.form_runs import RUNS, Run
from runtime.insights.ledger import Kind
from runtime.insights.models import Count, OpenForms, Sighting

Unit = Literal["day", "week", "month"]
Row = TypeVar("Row", Count, Sighting)


class Finding(Documented):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


def zone_of(bot: Bot) -> str:
    return snapshot_of(bot.live_id).settings.timezone if bot.live_id else "UTC"


def today_of(bot: Bot) -> date:
    return timezone.now().astimezone(ZoneInfo(zone_of(bot))).date()


@dataclass(frozen=True, slots=True)
class Period:
    bot: str
    first: date
    last: date
    deployment: int | None = None
    """Its id. None is all of them."""

    @property
    def days(self) -> list[date]:
        return [self.first + timedelta(days=offset) for offset in range((self.last - self.first).days + 1)]

    @property
    def previous(self) -> "Period":
        length = self.last - self.first + timedelta(days=1)
        return replace(self, first=self.first - length, last=self.last - length)

    @property
    def unit(self) -> Unit:
        days = (self.last - self.first).days
        return "day" if days < 100 else "week" if days < 700 else "month"

    def start_of_unit(self, day: date) -> date:
        into = {"day": 0, "week": day.weekday(), "month": day.day - 1}[self.unit]
        return max(self.first, day - timedelta(days=into))

    def counts(self, *kinds: Kind) -> QuerySet[Count]:
        return self._within(Count.objects.filter(kind__in=kinds))

    def sightings(self, kind: Kind) -> QuerySet[Sighting]:
        return self._within(Sighting.objects.filter(kind=kind))

    def _within(self, rows: QuerySet[Row]) -> QuerySet[Row]:
        rows = rows.filter(bot=self.bot, day__range=(self.first, self.last))
        return rows.filter(deployment=self.deployment) if self.deployment else rows

    def runs_in_progress(self) -> list[Run]:
        recent = OpenForms.objects.filter(bot=self.bot, in_progress_until__gt=int(timezone.now().timestamp()))
        first, last = self.first.isoformat(), self.last.isoformat()
        return [
            run
            for runs in recent.values_list("runs", flat=True)
            for run in RUNS.validate_json(runs)
            if first <= run.began.day <= last and self.deployment in (None, run.began.deployment)
        ]
