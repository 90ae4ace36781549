"""What the editor and the server say to each other. The browser's types are generated from these."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from runtime.bot.model import Flow, Language, Settings
from runtime.bot.parts import Mode
from runtime.bot.problems import Problem
from runtime.bot.slots import FieldType
from runtime.conversations.api.schemas import Refusal
from runtime.sdk.kinds import ScriptKind
from runtime.testing.document import TestDocument


class Schema(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, extra="forbid")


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


class SettingsFile(Schema):
    version: int
    content: Settings


class FlowFile(Schema):
    version: int
    content: Flow


class ScriptFile(Schema):
    version: int
    content: str


class TestFile(Schema):
    version: int
    content: TestDocument


class DraftStatus(Schema):
    problems: list[Problem]
    """What keeps the draft from being tried or deployed."""
    live_deployment: int | None
    undeployed: list[str]
    """The files in which the draft differs from the live deployment."""


class Draft(Schema):
    settings: SettingsFile
    flows: dict[str, FlowFile]
    scripts: dict[str, ScriptFile]
    tests: dict[str, TestFile]
    status: DraftStatus


class SettingsEdit(Schema):
    base: int
    content: Settings


class FlowEdit(Schema):
    base: int | None
    """The version that the edit started from; null for a new flow."""
    content: Flow | None
    """Null deletes the flow."""


class ScriptEdit(Schema):
    base: int | None
    content: str | None


class TestEdit(Schema):
    base: int | None
    content: TestDocument | None


class Edits(Schema):
    """Saved together or not at all."""

    settings: SettingsEdit | None = None
    flows: dict[str, FlowEdit] = Field(default_factory=dict)
    scripts: dict[str, ScriptEdit] = Field(default_factory=dict)
    tests: dict[str, TestEdit] = Field(default_factory=dict)


class Saved(Schema):
    versions: dict[str, int | None]
    """The present version of each edited file by its path (bot.yaml, flows/ID.yaml, scripts/PATH); null if deleted."""
    status: DraftStatus


class StaleFile(Schema):
    path: str
    version: int | None
    """The present version, null if deleted. An edit with this `base` replaces it; it stays in the history."""
    author: str


class Conflict(Refusal):
    stale: list[StaleFile]


class NewDeployment(Schema):
    note: str = Field(default="", max_length=2000)


class DeploymentSummary(Schema):
    number: int
    note: str
    author: str
    created_at: datetime
    live: bool


class NotDeployed(Refusal):
    problems: list[Problem]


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


class NewKey(Schema):
    key: str
    """Shown once: only its hash is stored."""


class ModelSettings(Schema):
    base_url: str = Field(max_length=2000)
    model: str = Field(max_length=200)
    api_key: str | None = Field(default=None, max_length=4000)
    """Null keeps the present key, as long as `base_url` stays the same."""


class ConnectedModel(Schema):
    base_url: str
    model: str
    has_key: bool
    from_environment: bool


class ModelStatus(Schema):
    connected: ConnectedModel | None
