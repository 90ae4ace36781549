"""A row for each completed form, and the table that a form's rows make."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.backends.utils import CursorWrapper
from django.db.models import Count, Max, QuerySet
from pydantic_core import from_json, to_json

from runtime.bot.model import Bot as Snapshot
from runtime.bot.nodes import FormNode
from runtime.bot.slots import FieldType, FormField
from runtime.conversations.deployments import snapshot_of
from runtime.conversations.statements import write_rows
from runtime.conversations.store import NewTurn
from runtime.engine.ports import Json
from runtime.transcripts.finding import Period
from runtime.transcripts.models import Submission

MOST_EXTRA_COLUMNS, ROWS_AT_ONCE = 200, 1000

_WRITE = """
    INSERT INTO transcripts_submission (conversation_id, bot_id, flow, node, deployment_id, answers, extras, created_at)
    VALUES {}
"""


def follow(turns: list[NewTurn], cursor: CursorWrapper, now: datetime, **_: Any) -> None:
    if rows := [row for turn in turns for row in _completed(turn)]:
        written = cursor.db.ops.adapt_datetimefield_value(now)
        write_rows(cursor, _WRITE, [(*row, written) for row in rows])


def _form(bot: Snapshot | None, flow: str, node: str) -> FormNode | None:
    found = bot and flow in bot.flows and bot.flows[flow].by_id.get(node)
    return found if isinstance(found, FormNode) else None


def _completed(turn: NewTurn) -> Iterator[tuple[str | int | None, ...]]:
    for place, values in turn.completed_forms:
        if form := _form(turn.at.snapshot, place.flow, place.node):
            answers = {field.name: values[field.name] for field in form.fields if field.name in values}
            extras = [name for name in values if name not in answers]
            written = to_json(answers | values).decode(), to_json(extras).decode() if extras else ""
            yield turn.conversation_id, turn.address.bot, place.flow, place.node, turn.at.deployment_id, *written


class Form(NamedTuple):
    flow: str
    node: str
    submissions: int
    latest: datetime


def forms_of(bot: str) -> list[Form]:
    """Those that anyone has completed."""
    counted = Submission.objects.filter(bot=bot).values_list("flow", "node").annotate(Count("id"), Max("created_at"))
    return [Form(*row) for row in counted.order_by("flow", "node")]


class Column(NamedTuple):
    name: str
    label: str
    type: FieldType | None
    """None for what the form's validator has added."""


class Row(NamedTuple):
    id: int
    created_at: datetime
    conversation: int
    conversation_name: str
    user: str
    deployment: int
    answers: Json
    types: dict[str, FieldType]
    """Of the fields, as its own deployment has them."""


@dataclass(frozen=True)
class Table:
    bot: str
    flow: str
    node: str
    period: Period

    @property
    def _ever(self) -> QuerySet[Submission]:
        return Submission.objects.filter(bot=self.bot, flow=self.flow, node=self.node)

    @property
    def _chosen(self) -> QuerySet[Submission]:
        bounds = {"created_at__gte": self.period.since, "created_at__lt": self.period.until}
        return self._ever.filter(**{key: moment for key, moment in bounds.items() if moment})

    def _fields(self, deployment: int) -> list[FormField]:
        return form.fields if (form := _form(snapshot_of(deployment), self.flow, self.node)) else []

    def count(self) -> int:
        return self._chosen.count()

    def columns(self) -> list[Column]:
        """The latest deployment's fields, then those that only earlier ones have. They are the same for any period."""
        columns: dict[str, Column] = {}
        for deployment in sorted(self._ever.values_list("deployment", flat=True).distinct(), reverse=True):
            for field in self._fields(deployment):
                columns.setdefault(field.name, Column(field.name, field.label or field.name, field.type))
        extras = self._ever.filter(extras__gt="").values_list("extras", flat=True).distinct()
        names = {name for names in extras.iterator() for name in from_json(names)} - set(columns)
        return [*columns.values(), *(Column(name, name, None) for name in sorted(names)[:MOST_EXTRA_COLUMNS])]

    def page(self, before: int | None, most: int) -> list[Row]:
        """The latest first."""
        chosen = self._chosen if before is None else self._chosen.filter(id__lt=before)
        ids = list(chosen.order_by("-id").values_list("id", flat=True)[:most])
        shown = ("id", "created_at", "conversation", "conversation__name", "conversation__summary__user_id")
        rows = Submission.objects.filter(id__in=ids).order_by("-id")
        stored = list(rows.values_list(*shown, "deployment__number", "answers", "deployment"))
        types = {id_: {field.name: field.type for field in self._fields(id_)} for id_ in {row[-1] for row in stored}}
        return [Row._make((*row[:-2], from_json(row[-2]), types[row[-1]])) for row in stored]

    def rows(self) -> Iterator[Row]:
        """Page by page, so that no reading stays open for long."""
        before = None
        while rows := self.page(before, ROWS_AT_ONCE):
            yield from rows
            before = rows[-1].id
