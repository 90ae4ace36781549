"""Nodes that say something, or wait for a reply."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from runtime.bot.nodes.base import BaseNode, Edge, LlmNode
from runtime.bot.parts import Button, Faults, Located, Reference
from runtime.bot.slots import slot_name_faults
from runtime.translation import tr


class ResponseNode(LlmNode):
    modes = ("default", "stream", "advanced_stream")

    type: Literal["response"]
    text: str | None = None
    """Sent as written, with {{ slot }} filled in."""
    prompt: str | None = None
    """Tells the model what to write, in place of `text`."""
    buttons: list[Button] = Field(default_factory=list)

    def templates(self) -> Located:
        yield ("text",), self.text
        yield ("prompt",), self.prompt

    def faults(self) -> Faults:
        yield from super().faults()
        if self.text is not None and self.prompt is not None:
            yield ("prompt",), tr("a response has either `text` or `prompt`, not both")
        elif not (self.text or self.prompt or "").strip():
            yield ("text",) if self.prompt is None else ("prompt",), tr("the response is empty")
        elif self.prompt is None and self.post_processing and self.post_processing.active:
            yield ("post_processing",), tr("only an LLM response (one with `prompt`) is post-processed")


class Option(Edge):
    title: str | None = None
    """Shows a button, and takes this way when the user presses or types it."""
    intent: str | None = None
    """Takes this way when the reply has this intent."""

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(("intent",), "intent", self.intent or None)

    def faults(self) -> Faults:
        if not (self.title or self.intent):
            yield ("title",), tr("an option needs a `title` or an `intent`")


class WaitNode(BaseNode):
    """Waits for a reply and takes the option that fits. Any other reply goes to `next`, or is asked again."""

    type: Literal["wait"]
    text: str | None = None
    options: list[Option] = Field(default_factory=list)
    slot: str | None = None
    """Gets the reply's text."""

    def templates(self) -> Located:
        yield ("text",), self.text

    def faults(self) -> Faults:
        if self.slot:
            yield from slot_name_faults("slot", self.slot)
