from collections.abc import Iterator
from typing import Literal

from runtime.bot.nodes.base import LlmNode
from runtime.bot.parts import Faults, Located, Reference
from runtime.translation import tr

MAX_PASSAGES = 12


class KnowledgeNode(LlmNode):
    """Answers from the files under knowledge/. With no model, it sends the best passage."""

    modes = ("default", "stream", "advanced_stream")

    type: Literal["knowledge"]
    prompt: str | None = None
    """Tells the model how to answer."""
    question: str | None = None
    """What is looked up; by default the latest message."""
    folder: str | None = None
    """Searches this folder of knowledge/ alone. It may be a template, such as manuals/{{ product }}."""
    passages: int = 4
    """How many the model gets at most."""
    not_found: str | None = None
    """The node that follows when nothing fits; without one, a built-in reply says so."""

    def templates(self) -> Located:
        yield ("prompt",), self.prompt
        yield ("question",), self.question
        yield ("folder",), self.folder

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(("not_found",), "node", self.not_found)

    def faults(self) -> Faults:
        yield from super().faults()
        if not 1 <= self.passages <= MAX_PASSAGES:
            yield ("passages",), tr("the model can get 1 to {most} passages", most=MAX_PASSAGES)
