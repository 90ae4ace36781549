"""Bots, and what the editor needs to know about the format."""

from datetime import datetime
from functools import cache
from typing import Any, get_args

from django.db.models import Count, Max, Q
from django.http import HttpRequest
from ninja import Router, Status
from ninja.security import django_auth
from pydantic import Field

from flows_editor import bots
from flows_editor.api.schemas import Schema
from flows_editor.models import TABLES, FlowVersion
from flows_editor.reading import Draft, draft_of
from runtime.bot import documents
from runtime.bot.language import ENTITY_TYPES
from runtime.bot.model import Language, Settings
from runtime.bot.nodes import NODE_TYPES
from runtime.bot.parts import Mode
from runtime.bot.slots import LIMITED_TYPES, FieldType
from runtime.conversations.models import Bot
from runtime.sdk.kinds import ScriptKind
from scripts_store.catalog import starters
from talkloom.teams.guards import Needs, no_such_bot
from talkloom.teams.roles import bots_of

router = Router(tags=["bots"], auth=Needs("publisher"))


class NewBot(Schema):
    name: str = Field(min_length=1, max_length=200)
    language: Language = "en"


class BotSummary(Schema):
    id: str
    name: str
    language: Language
    flow_count: int
    live_deployment: int | None
    edited_at: datetime


class Catalog(Schema):
    """The rules that the editor must not restate."""

    modes: dict[str, list[Mode]]
    """The post-processing modes of each node type."""
    field_types: list[FieldType]
    entity_types: list[FieldType]
    defaults: dict[str, float]
    """Of the nodes' numeric settings, by key."""
    limited_types: dict[str, list[FieldType]]
    """The field types that each limit, and `choices`, can be set for."""
    starters: dict[ScriptKind, str]
    """A working script of each kind; a post-processor's kind is its mode."""
    settings_schema: dict[str, Any]
    flow_id_pattern: str
    script_path_pattern: str


def existing_bot(bot_id: str) -> Bot:
    if not (bot_id.isprintable() and (bot := Bot.objects.filter(id=bot_id).first())):
        raise no_such_bot(bot_id)
    return bot


def existing_draft(bot_id: str) -> Draft:
    return draft_of(existing_bot(bot_id))


@router.get("/bots", response=list[BotSummary], auth=django_auth)
def list_bots(request: HttpRequest) -> list[BotSummary]:
    return _summaries(Q(bot__in=bots_of(request.user, "viewer")))


@router.post("/bots", response=BotSummary)
def create_bot(request: HttpRequest, new: NewBot) -> BotSummary:
    return _summaries(Q(bot=bots.create_bot(new.name.strip(), new.language, request.user.get_username())))[0]


@router.delete("/bots/{bot}", response={204: None})
def delete_bot(request: HttpRequest, bot: str) -> Status[None]:
    bots.delete_bot(existing_bot(bot).id, request.user.get_username())
    return Status(204, None)


def _summaries(which: Q) -> list[BotSummary]:
    latest = which & Q(latest=True)
    edits = [dict(table.objects.filter(latest).values_list("bot").annotate(Max("created_at"))) for table in TABLES]
    flows = FlowVersion.objects.filter(latest, path__startswith="flows/", content__isnull=False)
    flow_counts = dict(flows.values_list("bot").annotate(Count("id")))
    rows = FlowVersion.objects.filter(latest, path=documents.SETTINGS_PATH)
    summaries = []
    for bot_id, text, live in rows.values_list("bot", "content", "bot__live__number"):
        settings = documents.parse(Settings, documents.SETTINGS_PATH, text or "")
        summary = BotSummary(
            id=bot_id,
            name=settings.name,
            language=settings.language,
            flow_count=flow_counts.get(bot_id, 0),
            live_deployment=live,
            edited_at=max(edited[bot_id] for edited in edits if bot_id in edited),
        )
        summaries.append(summary)
    return sorted(summaries, key=lambda summary: summary.edited_at, reverse=True)


@router.get("/catalog", response=Catalog, auth=Needs("viewer"))
def catalog(request: HttpRequest) -> Catalog:
    settings = (item for node_type in NODE_TYPES.values() for item in node_type.model_fields.items())
    return Catalog(
        modes={name: list(node_type.modes) for name, node_type in NODE_TYPES.items()},
        field_types=list(get_args(FieldType)),
        entity_types=list(ENTITY_TYPES),
        defaults={key: field.default for key, field in settings if field.annotation in (int, float)},
        limited_types={key: list(types) for key, types in LIMITED_TYPES.items()},
        starters=starters(),
        settings_schema={"properties": _settings_properties()},
        flow_id_pattern=documents.ID_PATTERN,
        script_path_pattern=documents.SCRIPT_PATH_PATTERN,
    )


@cache
def _settings_properties() -> object:
    return Settings.model_json_schema()["properties"]
