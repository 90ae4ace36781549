"""The figures of a period: in all, day by day, and deployment by deployment."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from zoneinfo import ZoneInfo

from django.db.models import Sum

from runtime.conversations.models import Bot
from runtime.engine.events import FailureCause
from runtime.insights.latency import percentile
from runtime.insights.period import Finding, Period, Unit, zone_of


class Figures(Finding):
    conversations: int = 0
    """Those that began."""
    messages: int = 0
    """Of users."""
    unclaimed: int = 0
    rejections: int = 0
    failures: int = 0
    forms_completed: int = 0
    forms_stopped: int = 0
    forms_in_progress: int = 0
    median_milliseconds: float | None = None
    p95_milliseconds: float | None = None
    model_calls: int = 0
    calls_without_usage: int = 0
    prompt_tokens: int | None = 0
    """None if there were calls, and none of them reported its usage."""
    completion_tokens: int | None = 0
    handovers_began: int = 0
    handovers_answered: int = 0
    handovers_timed_out: int = 0


class SpanFigures(Figures):
    first: date
    last: date


class DeploymentFigures(Figures):
    number: int
    note: str
    deployed_on: date
    live: bool


class Overview(Finding):
    first: date
    last: date
    timezone: str
    total: Figures
    previous: Figures
    """Of as many days before."""
    unit: Unit
    spans: list[SpanFigures]
    deployments: list[DeploymentFigures]
    """All that were made or had traffic in the period, whichever was asked for. The newest first."""
    failures: dict[FailureCause, int]


_NAMED = {"unclaimed": "unclaimed", "rejection": "rejections", "begun": "forms_begun", "completed": "forms_completed"}

_Entry = tuple[date, int, str, str, int]
"""Day, deployment, kind, name and amount."""


class _Sum:
    def __init__(self) -> None:
        self.counts: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def figures(self) -> dict[str, object]:
        traffic, times = self.counts["traffic"], {int(name): n for name, n in self.counts["latency"].items()}
        figures: dict[str, object] = {
            **traffic,
            "failures": self.counts["failure"].total(),
            "forms_stopped": max(0, traffic["forms_begun"] - traffic["forms_completed"] - traffic["forms_in_progress"]),
            "median_milliseconds": percentile(times, 50),
            "p95_milliseconds": percentile(times, 95),
        }
        if 0 < traffic["model_calls"] == traffic["calls_without_usage"]:
            figures |= {"prompt_tokens": None, "completion_tokens": None}
        return figures


def _entries(period: Period) -> Iterator[_Entry]:
    yield from period.counts("traffic", "latency", "failure").values_list("day", "deployment", "kind", "name", "amount")
    summed = period.counts("unclaimed", "rejection", "begun", "completed").values_list("kind", "day", "deployment")
    for kind, day, deployment, amount in summed.annotate(Sum("amount")):
        yield day, deployment, "traffic", _NAMED[kind], amount
    for run in period.runs_in_progress():
        yield date.fromisoformat(run.began.day), run.began.deployment, "traffic", "forms_in_progress", 1


def overview_of(bot: Bot, period: Period) -> Overview:
    starts = {day: period.start_of_unit(day) for day in period.days}
    ends = {start: day for day, start in starts.items()}
    total, previous, spans = _Sum(), _Sum(), {start: _Sum() for start in ends}
    by_deployment: defaultdict[int, _Sum] = defaultdict(_Sum)
    for day, deployment, kind, name, amount in _entries(replace(period, deployment=None)):
        by_deployment[deployment].counts[kind][name] += amount
        if period.deployment in (None, deployment):
            total.counts[kind][name] += amount
            spans[starts[day]].counts[kind][name] += amount
    for _, _, kind, name, amount in _entries(period.previous):
        previous.counts[kind][name] += amount

    zone, deployments = zone_of(bot), []
    for made in bot.deployments.defer("files", "snapshot").order_by("-number"):
        day = made.created_at.astimezone(ZoneInfo(zone)).date()
        if made.id in by_deployment or day in starts:
            about = {"number": made.number, "note": made.note, "deployed_on": day, "live": made.id == bot.live_id}
            deployments.append(DeploymentFigures.model_validate(by_deployment[made.id].figures() | about))
    return Overview(
        first=period.first,
        last=period.last,
        timezone=zone,
        total=Figures.model_validate(total.figures()),
        previous=Figures.model_validate(previous.figures()),
        unit=period.unit,
        spans=[SpanFigures.model_validate(spans[day].figures() | {"first": day, "last": ends[day]}) for day in spans],
        deployments=deployments,
        failures=dict(total.counts["failure"].most_common()),
    )
