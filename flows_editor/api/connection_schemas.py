"""Connections to models, as the editor and the server exchange them."""

from typing import Literal

from pydantic import Field

from flows_editor.api.schemas import Schema
from runtime.llm.connection import DEADLINE_SECONDS, FunctionMode, Provider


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
