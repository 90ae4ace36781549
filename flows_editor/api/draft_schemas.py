"""A draft and its edits, as the editor and the server exchange them."""

from datetime import datetime
from typing import Any

from pydantic import Field, PrivateAttr, ValidationError, ValidatorFunctionWrapHandler, model_validator

from flows_editor.api.schemas import Schema
from flows_editor.contents import Content
from runtime.bot.model import Flow, Settings
from runtime.bot.problems import Problem
from runtime.conversations.api.json_api import explain
from runtime.testing.document import TestDocument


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
    bot_created_at: str


class Draft(Schema):
    settings: SettingsFile
    flows: dict[str, FlowFile]
    scripts: dict[str, ScriptFile]
    tests: dict[str, TestFile]
    status: DraftStatus


class FileEdit(Schema):
    base: int | None
    """The version that the edit started from; null for a new file."""
    content: Any
    _misfit: str | None = PrivateAttr(None)

    @property
    def misfit(self) -> str | None:
        return self._misfit

    @model_validator(mode="wrap")
    @classmethod
    def _refused_alone(cls, data: Any, read: ValidatorFunctionWrapHandler) -> Any:
        """Content of the wrong shape does not fail the request, which would hold up the other files."""
        try:
            return read(data)
        except ValidationError as error:
            edit = cls.model_construct(base=None, content=None)
            edit._misfit = explain(error.errors()[:3])
            return edit


class SettingsEdit(FileEdit):
    content: Settings


class FlowEdit(FileEdit):
    content: Flow | None
    """Null deletes the file."""


class ScriptEdit(FileEdit):
    content: str | None


class TestEdit(FileEdit):
    content: TestDocument | None


class Edits(Schema):
    settings: SettingsEdit | None = None
    flows: dict[str, FlowEdit] = Field(default_factory=dict)
    scripts: dict[str, ScriptEdit] = Field(default_factory=dict)
    tests: dict[str, TestEdit] = Field(default_factory=dict)
    tab: str = Field(default="", max_length=40)
    step: int = Field(default=0, ge=0, lt=2**31)
    """Counts the tab's edits. Its saves never conflict with each other, and one that comes late changes nothing."""
    autosave: bool = False
    bot_created_at: str | None = None
    """If the bot has been deleted and made anew since, its version numbers mean something else."""


class StaleFile(Schema):
    """The edit is kept in the history, but is not in the draft."""

    path: str
    version: int | None
    """The present version, null if deleted. An edit with this `base` replaces it."""
    author: str
    saved_at: datetime | None
    content: Content | None
    their_text: str | None
    my_text: str | None


class Saved(Schema):
    versions: dict[str, int | None]
    """Of each saved edit by its path (bot.yaml, flows/ID.yaml, scripts/PATH, tests/NAME.yaml); null if deleted."""
    latest: dict[str, int]
    """The version of every file of the draft, but for its knowledge."""
    stale: list[StaleFile]
    refused: list[Problem]
    """Files that no bot can hold."""
    status: DraftStatus
