"""The lists of rejections, unclaimed messages and failures. Their texts come from the conversations that are kept."""

from datetime import datetime
from typing import Literal

from django.db import connection
from django.db.models import Count, Max, QuerySet, Sum
from pydantic_core import from_json

from runtime.engine.events import FailureCause
from runtime.insights.counting import RejectedBy
from runtime.insights.models import Dismissal, Sighting
from runtime.insights.period import Finding, Period

MOST_REJECTIONS, MOST_MESSAGES, MOST_UNCLAIMED, MOST_FAILURES, MOST_EXAMPLES = 20, 3, 100, 30, 3
WINDOW = 100_000
"""Texts are grouped among so many of a period's latest, since each may differ from all the others."""

Shelf = Literal["commonest", "latest", "dismissed"]


class Seen(Finding):
    """Texts that count as one, by the latest of them."""

    id: int
    text: str
    count: int
    seen_at: datetime
    conversation: int


class UnclaimedMessages(Finding):
    messages: list[Seen]
    among_latest: int | None
    """Set if the period had more than that."""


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


def _latest_first(sightings: QuerySet[Sighting]) -> QuerySet[Sighting]:
    return sightings.order_by("-day", "-id")


def _by_text(sightings: QuerySet[Sighting], most: int, shelf: Shelf = "commonest", bot: str = "") -> list[Seen]:
    """With a bot, its dismissals count. The ORM cannot group what it has cut short."""
    window, parameters = _latest_first(sightings).values("id", "digest")[:WINDOW].query.sql_with_params()
    among, first = "IN" if shelf == "dismissed" else "NOT IN", "" if shelf == "latest" else "times DESC,"
    query = f"""
        SELECT MAX(id) AS latest, COUNT(*) AS times FROM ({window}) AS recent
        WHERE digest {among} (SELECT digest FROM insights_dismissal WHERE bot_id = %s)
        GROUP BY digest ORDER BY {first} latest DESC LIMIT %s
    """
    with connection.cursor() as cursor:
        cursor.execute(query, (*parameters, bot, most))
        return _seen(cursor.fetchall())


def _seen(groups: list[tuple[int, int]]) -> list[Seen]:
    """From the id of each group's latest sighting, and its size."""
    rows = Sighting.objects.in_bulk([latest for latest, _ in groups])
    return [
        Seen(id=row.id, text=row.text, count=count, seen_at=row.seen_at, conversation=row.conversation_id)
        for latest, count in groups
        if (row := rows.get(latest))  # unless it has just been erased
    ]


def rejections_of(period: Period, *, with_messages: bool) -> list[Rejections]:
    found = []
    commonest = period.counts("rejection").values_list("name").annotate(times=Sum("amount")).order_by("-times", "name")
    for name, count in commonest[:MOST_REJECTIONS]:
        flow, node, field, by = from_json(name)
        messages = _by_text(period.sightings("rejection").filter(name=name), MOST_MESSAGES) if with_messages else []
        found.append(Rejections(flow=flow, node=node, field=field, by=by, count=count, messages=messages))
    return found


def unclaimed_of(period: Period, shelf: Shelf) -> UnclaimedMessages:
    messages = _by_text(period.sightings("unclaimed").filter(name=""), MOST_UNCLAIMED, shelf, period.bot)
    total = period.counts("unclaimed").aggregate(total=Sum("amount", default=0))["total"]
    return UnclaimedMessages(messages=messages, among_latest=WINDOW if total > WINDOW else None)


def dismiss(message: Sighting) -> None:
    dismissal = Dismissal(bot_id=message.bot_id, digest=message.digest, conversation_id=message.conversation_id)
    Dismissal.objects.bulk_create([dismissal], ignore_conflicts=True)


def bring_back(message: Sighting) -> None:
    Dismissal.objects.filter(bot=message.bot_id, digest=message.digest).delete()


def failures_of(period: Period) -> list[Failures]:
    failures, found = period.sightings("failure"), []
    groups = failures.values_list("name").annotate(latest=Max("id"), times=Count("*")).order_by("-times", "-latest")
    for name, latest, count in groups[:MOST_FAILURES]:
        recent = _latest_first(failures.filter(name=name)).values_list("conversation", flat=True)[:50]
        where = dict(zip(("cause", "flow", "node", "script", "line", "exception"), from_json(name), strict=True))
        examples = list(dict.fromkeys(recent))[:MOST_EXAMPLES]
        found += [Failures(**where, latest=seen, conversations=examples) for seen in _seen([(latest, count)])]
    return found
