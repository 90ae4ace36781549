"""A whole bot: its settings, flows and scripts."""

from functools import cached_property
from hashlib import sha256
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, field_validator

from runtime.bot.nodes import Node
from runtime.bot.parts import AnyCase, Part, Understanding, lower_case

FORMAT = 1
Language = Literal["en", "de"]


class Settings(Part):
    """The content of bot.yaml."""

    format: int
    name: str
    language: Annotated[Language, AnyCase] = "en"
    """How typed answers are read, and the language of the built-in replies."""
    timezone: str = "UTC"
    """Decides what "tomorrow" means."""
    instructions: str | None = None
    """Opens every prompt of this bot."""
    understanding: Annotated[Understanding, AnyCase] = "auto"
    """With `rules`, forms and routing never call the model."""
    start_flow: str | None = None
    """Runs when a chat window opens."""
    fallback_flow: str | None = None
    """Takes a message that nothing else claims."""
    error_flow: str | None = None
    """Runs when a node fails."""

    @field_validator("format")
    @classmethod
    def _known_format(cls, value: int) -> int:
        if value != FORMAT:
            raise ValueError(f"this Talkloom reads format {FORMAT}, not {value}")
        return value


class Trigger(Part):
    description: str | None = None
    """Tells the model when to start the flow."""
    examples: list[str] = Field(default_factory=list)
    """Messages that start the flow."""


def _type_in_any_case(node: object) -> object:
    return {**node, "type": lower_case(node["type"])} if isinstance(node, dict) and "type" in node else node


class Flow(Part):
    """The content of one file under flows/. The first node is the entry."""

    trigger: Trigger | None = None
    """Without one, users cannot start this flow."""
    nodes: list[Annotated[Node, BeforeValidator(_type_in_any_case)]] = Field(default_factory=list)

    @cached_property
    def by_id(self) -> dict[str, Node]:
        return {node.id: node for node in self.nodes}


class Bot(Part):
    """An immutable snapshot, which is all that the engine ever runs."""

    id: str
    settings: Settings
    flows: dict[str, Flow]
    scripts: dict[str, str]

    @cached_property
    def scripts_digest(self) -> str:
        return sha256(repr(sorted(self.scripts.items())).encode()).hexdigest()
