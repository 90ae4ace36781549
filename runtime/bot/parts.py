"""The settings that several node types share."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from runtime.sdk.kinds import ScriptKind

Mode = Literal["default", "stream", "advanced_stream"]
Understanding = Literal["auto", "rules"]
Location = tuple[str | int, ...]


def lower_case(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


AnyCase = BeforeValidator(lower_case)


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False)


class Button(Part):
    title: str
    payload: str | None = None
    """The message that a click sends; by default the title."""


class ScriptSwitch(Part):
    script: str
    """The script's path under scripts/."""
    active: bool = True


class PostProcessing(ScriptSwitch):
    mode: Annotated[Mode, AnyCase] = "default"
    other_modes: dict[Mode, str] = Field(default_factory=dict)
    """The scripts written for other modes, kept so that changing mode loses no code. They never run."""


class LlmSettings(Part):
    streaming: bool = True


@dataclass(frozen=True, slots=True)
class ScriptUse:
    """One place where a node names a script."""

    location: Location
    switch: ScriptSwitch
    kind: ScriptKind
