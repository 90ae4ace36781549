"""Nodes that decide where a conversation goes on."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from runtime.bot.nodes.base import BaseNode, Edge
from runtime.bot.parts import AnyCase, Faults, Located, Reference
from runtime.translation import tr

Default = Literal["listen", "restart", "session_start", "fallback", "deactivate_form", "extract_slots"]


class Branch(Edge):
    when: str

    def conditions(self) -> Located:
        yield ("when",), self.when


class ConditionNode(BaseNode):
    """Takes the first branch whose condition holds, or else `next`."""

    type: Literal["condition"]
    branches: list[Branch] = Field(default_factory=list)


class _ToFlow(BaseNode):
    flow: str

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(("flow",), "flow", self.flow or None)

    def faults(self) -> Faults:
        yield from super().faults()
        if not self.flow:
            yield ("flow",), tr("no flow is chosen")


class CallNode(_ToFlow):
    """Runs another flow, then goes on."""

    type: Literal["call"]


class JumpNode(_ToFlow):
    """Ends this flow and runs another in its place."""

    type: Literal["jump"]

    def faults(self) -> Faults:
        if self.next is not None:
            yield ("next",), tr("nothing follows a jump; use a call to come back")


class ReaskNode(BaseNode):
    """Goes back to a form of this flow and asks for one field again. The other answers stay."""

    type: Literal["reask"]
    form: str
    """The form's node id."""
    field: str

    def faults(self) -> Faults:
        if self.next is not None:
            yield ("next",), tr("the flow goes on from the form, not from here")


class BuiltinNode(BaseNode):
    """Does what the bot does by default, also inside the flow that overrides that default."""

    type: Literal["builtin"]
    do: Annotated[Default, AnyCase]
