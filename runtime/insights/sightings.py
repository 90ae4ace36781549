"""The lists of rejections, unclaimed messages and failures. Their texts come from the conversations that are kept."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from django.db.models import Count, Max, QuerySet, Sum
from pydantic_core import from_json

from runtime.engine.events import FailureCause
from runtime.insights.counting import RejectedBy
from runtime.insights.models import Dismissal, Sighting
from runtime.insights.period import Finding, Period

MOST_REJECTIONS, MOST_MESSAGES, MOST_UNCLAIMED, MOST_FAILURES, MOST_EXAMPLES = 20, 3, 100, 30, 3

Shelf = Literal["commonest", "latest", "dismissed"]


class Seen(Finding):
    """Texts that count as one, by the latest of them."""

    id: int
    text: str
    count: int
    seen_at: datetime
    conversation: int


class Rejections(Finding):
    flow: str | None
    """None for a slot of the bot."""
    node: str | None
    field: str | None
    """None for the form as a whole."""
    by: RejectedBy
    count: int
    messages: list[Seen]
    """The commonest. Empty for a viewer."""


class Failures(Finding):
    cause: FailureCause
    flow: str | None
    node: str | None
    script: str | None
    line: int | None
    exception: str | None
    latest: Seen
    conversations: list[int]


def _groups(sightings: QuerySet[Sighting], key: str, most: int, *order: str) -> list[tuple[Sighting, int]]:
    grouped = sightings.values(key).annotate(times=Count("*"), latest=Max("id")).order_by(*order, "-latest")
    found = list(grouped.values_list("latest", "times")[:most])
    rows = Sighting.objects.in_bulk([latest for latest, _ in found])
    return [(rows[latest], times) for latest, times in found if latest in rows]


def _seen(latest: Sighting, count: int) -> Seen:
    return Seen(
        id=latest.id, text=latest.text, count=count, seen_at=latest.seen_at, conversation=latest.conversation_id
    )


def rejections_of(period: Period, *, with_messages: bool) -> list[Rejections]:
    found = []
    commonest = period.counts("rejection").values_list("name").annotate(times=Sum("amount")).order_by("-times", "name")
    for name, count in commonest[:MOST_REJECTIONS]:
        flow, node, field, by = from_json(name)
        alike = period.sightings("rejection").filter(name=name)
        messages = (
            [_seen(*group) for group in _groups(alike, "digest", MOST_MESSAGES, "-times")] if with_messages else []
        )
        found.append(Rejections(flow=flow, node=node, field=field, by=by, count=count, messages=messages))
    return found


def unclaimed_of(period: Period, shelf: Shelf) -> list[Seen]:
    messages = period.sightings("unclaimed").filter(name="")
    dismissed = Dismissal.objects.filter(bot=period.bot).values("digest")
    messages = messages.filter(digest__in=dismissed) if shelf == "dismissed" else messages.exclude(digest__in=dismissed)
    order: Sequence[str] = () if shelf == "latest" else ("-times",)
    return [_seen(*group) for group in _groups(messages, "digest", MOST_UNCLAIMED, *order)]


def dismiss(message: Sighting) -> None:
    dismissal = Dismissal(bot_id=message.bot_id, digest=message.digest, conversation_id=message.conversation_id)
    Dismissal.objects.bulk_create([dismissal], ignore_conflicts=True)


def bring_back(message: Sighting) -> None:
    Dismissal.objects.filter(bot=message.bot_id, digest=message.digest).delete()


def failures_of(period: Period) -> list[Failures]:
    found = []
    for latest, count in _groups(period.sightings("failure"), "name", MOST_FAILURES, "-times"):
        alike = period.sightings("failure").filter(name=latest.name, digest=latest.digest)
        recent = alike.order_by("-day", "-deployment_id", "-id").values_list("conversation", flat=True)[:50]
        where = zip(("cause", "flow", "node", "script", "line", "exception"), from_json(latest.name), strict=True)
        examples = list(dict.fromkeys(recent))[:MOST_EXAMPLES]
        found.append(Failures(**dict(where), latest=_seen(latest, count), conversations=examples))
    return found
