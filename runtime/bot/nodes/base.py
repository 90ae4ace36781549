from collections.abc import Iterator
from typing import ClassVar

from pydantic import Field

from runtime.bot.parts import Faults, LlmSettings, Mode, Part, PostProcessing, Reference, Referring, ScriptUse
from runtime.translation import tr


class Position(Part):
    x: int
    y: int


class Edge(Referring):
    next: str | None = None
    """The node that follows; without one, the flow ends."""

    def references(self) -> Iterator[Reference]:
        yield Reference(("next",), "node", self.next)


class BaseNode(Edge):
    modes: ClassVar[tuple[Mode, ...]] = ()

    id: str
    position: Position | None = None
    """Where the editor draws the node."""


class LlmNode(BaseNode):
    """A node whose replies a model may write."""

    llm: LlmSettings = Field(default_factory=LlmSettings)
    post_processing: PostProcessing | None = None

    def scripts(self) -> Iterator[ScriptUse]:
        if self.post_processing:
            yield ScriptUse(("post_processing", "script"), self.post_processing, self.post_processing.mode)

    def faults(self) -> Faults:
        yield from ((("llm", *key), fault) for key, fault in self.llm.faults())
        if self.post_processing and (mode := self.post_processing.mode) not in self.modes:
            supported = tr(" or ").join(self.modes)
            message = tr("this node does not support {mode}; use {modes}", mode=mode, modes=supported)
            yield ("post_processing", "mode"), message
