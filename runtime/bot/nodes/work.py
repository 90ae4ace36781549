"""Nodes that change slots."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from runtime.bot.nodes.base import BaseNode, LlmNode
from runtime.bot.parts import AnyCase, Faults, Located, Reference, Referring, ScriptUse, script_use
from runtime.bot.slots import FieldType, slot_name_faults
from runtime.translation import tr


class ActionNode(LlmNode):
    """Its LLM settings apply to what the script has the model say."""

    modes = ("default",)

    type: Literal["action"]
    script: str
    """The script's path under scripts/."""

    def scripts(self) -> Iterator[ScriptUse]:
        yield from super().scripts()
        yield from script_use("script", self.script, "action")


class ServerActionNode(BaseNode):
    """Runs a custom action on the bot's action server."""

    type: Literal["server_action"]
    action: str

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(("action",), "action", self.action)

    def faults(self) -> Faults:
        if not self.action.strip():
            yield ("action",), tr("no action is named")


class Value(Referring):
    name: str
    value: str | None = None
    """A template. One that is a single {{ expression }} keeps that value's type; an empty one gives null."""
    type: Annotated[FieldType, AnyCase] | None = None
    """Reads the value as this type."""

    def templates(self) -> Located:
        yield ("value",), self.value


class SetNode(BaseNode):
    type: Literal["set"]
    slots: list[Value] = Field(default_factory=list)

    def faults(self) -> Faults:
        for index, slot in enumerate(self.slots):
            yield from ((("slots", index, *key), fault) for key, fault in slot_name_faults("name", slot.name))
