"""What the editor and the server say to each other. The browser's types are generated from these."""

from datetime import datetime
from typing import Any, Literal

from pydantic import ConfigDict, Field

from runtime.bot.model import Language
from runtime.bot.parts import Mode
from runtime.bot.slots import FieldType
from runtime.documented import Documented
from runtime.llm.connection import DEADLINE_SECONDS, FunctionMode, Provider
from runtime.sdk.kinds import ScriptKind


class Schema(Documented):
    model_config = ConfigDict(extra="forbid")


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


class ConnectionSettings(Schema):
    name: str = Field(max_length=80)
    provider: Provider = "other"
    base_url: str = Field(max_length=2000)
    model: str = Field(max_length=200)
    fallback: str | None = None
    functions: FunctionMode = "tools"
    deadline: float = DEADLINE_SECONDS
    context_size: int | None = None
    starts_in_reasoning: bool = False


class SentConnection(ConnectionSettings):
    api_key: str | None = Field(default=None, max_length=4000)
    """Null keeps the key of the connection with this name, as long as `base_url` stays the same."""


class ShownConnection(ConnectionSettings, json_schema_serialization_defaults_required=True):
    has_key: bool
    source: Literal["saved", "environment", "managed"]
    """Of a managed one, only the fallback and the deadline can be changed; of the environment's, nothing."""


class ProviderPreset(Schema):
    provider: Provider
    base_url: str
    context_size: int | None
    """Assumed where none is set."""


class ModelStatus(Schema):
    connected: ShownConnection | None
    """The default."""
    connections: list[ShownConnection]
    """The default first. If it is removed, the environment's takes its place, or else the next."""
    presets: list[ProviderPreset]
    default_deadline: float
    default_history: int


class ChosenConnection(Schema):
    name: str
