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
    response: str | None = None
    """One of the bot's named responses, in place of `text`."""
    buttons: list[Button] = Field(default_factory=list)

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(("response",), "response", self.response or None)

    def templates(self) -> Located:
        yield ("text",), self.text
        yield ("prompt",), self.prompt

    def faults(self) -> Faults:
        yield from super().faults()
        given = [key for key in ("text", "prompt", "response") if getattr(self, key) is not None]
        if len(given) > 1:
            yield (
                (given[-1],),
                tr("a response has either `{one}` or `{other}`, not both", one=given[0], other=given[-1]),
            )
        elif not (self.text or self.prompt or self.response or "").strip():
            yield (given[0] if given else "text",), tr("the response is empty")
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
    optional: bool = False
    """Any other reply ends the flow, and is handled as if nothing had waited."""

    def templates(self) -> Located:
        yield ("text",), self.text

    def faults(self) -> Faults:
        if self.slot:
            yield from slot_name_faults("slot", self.slot)
        if self.optional and self.next is not None:
            yield ("next",), tr("an optional wait ends the flow on any other reply, so nothing can follow it")
