"""The settings of each node type. Each says what it refers to, so that checks need no case per type."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from runtime.bot.parts import (
    AnyCase,
    Button,
    LlmSettings,
    Location,
    Mode,
    Part,
    PostProcessing,
    ScriptSwitch,
    ScriptUse,
    Understanding,
)

FieldType = Literal[
    "text", "integer", "number", "boolean", "date", "time", "datetime", "email", "phone", "choice", "list"
]
Located = Iterator[tuple[Location, str | None]]


class Position(Part):
    x: int
    y: int


class BaseNode(Part):
    modes: ClassVar[tuple[Mode, ...]] = ()

    id: str
    next: str | None = None
    """The node that follows; without one, the flow ends."""
    position: Position | None = None
    """Where the editor draws the node."""

    def edges(self) -> Located:
        yield ("next",), self.next

    def templates(self) -> Located:
        yield from ()

    def conditions(self) -> Located:
        yield from ()

    def scripts(self) -> Iterator[ScriptUse]:
        yield from ()

    def faults(self) -> Iterator[tuple[Location, str]]:
        yield from ()


class LlmNode(BaseNode):
    """A node whose replies a model may write."""

    llm: LlmSettings = Field(default_factory=LlmSettings)
    post_processing: PostProcessing | None = None

    def scripts(self) -> Iterator[ScriptUse]:
        if self.post_processing:
            yield ScriptUse(("post_processing", "script"), self.post_processing, self.post_processing.mode)

    def faults(self) -> Iterator[tuple[Location, str]]:
        if self.post_processing and (mode := self.post_processing.mode) not in self.modes:
            yield ("post_processing", "mode"), f"this node does not support {mode}; use {' or '.join(self.modes)}"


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
        for index, button in enumerate(self.buttons):
            yield ("buttons", index, "title"), button.title

    def faults(self) -> Iterator[tuple[Location, str]]:
        yield from super().faults()
        if self.text is not None and self.prompt is not None:
            yield ("prompt",), "a response has either `text` or `prompt`, not both"
        elif not (self.text or self.prompt or "").strip():
            yield ("text",) if self.prompt is None else ("prompt",), "the response is empty"
        elif self.prompt is None and self.post_processing and self.post_processing.active:
            yield ("post_processing",), "only an LLM response (one with `prompt`) is post-processed"
        for index, button in enumerate(self.buttons):
            if not button.title.strip():
                yield ("buttons", index, "title"), "the button has no title"


class FormField(Part):
    name: str
    """The slot that takes the answer."""
    type: Annotated[FieldType, AnyCase] = "text"
    label: str | None = None
    """What users call the field; by default its name."""
    ask: str | None = None
    """The question, sent as written. Without one, the model words it."""
    description: str | None = None
    """Helps the model to recognise the value."""
    required: bool = True
    choices: list[str] = Field(default_factory=list)
    when: str | None = None
    """The field counts only while this condition holds."""
    prefill: bool = False
    """Takes the slot's present value as the answer."""
    validator: ScriptSwitch | None = None

    @property
    def title(self) -> str:
        return self.label or self.name.replace("_", " ")


class FormNode(LlmNode):
    modes = ("default", "stream")

    type: Literal["form"]
    understanding: Annotated[Understanding, AnyCase] | None = None
    """By default the bot's."""
    prompt: str | None = None
    """Further instructions for the model while this form is open."""
    fields: list[FormField] = Field(default_factory=list)
    validator: ScriptSwitch | None = None

    def field(self, name: object) -> FormField | None:
        return next((field for field in self.fields if field.name == name), None)

    def templates(self) -> Located:
        yield ("prompt",), self.prompt
        for index, field in enumerate(self.fields):
            yield ("fields", index, "ask"), field.ask

    def conditions(self) -> Located:
        for index, field in enumerate(self.fields):
            yield ("fields", index, "when"), field.when or None

    def scripts(self) -> Iterator[ScriptUse]:
        yield from super().scripts()
        if self.validator:
            yield ScriptUse(("validator", "script"), self.validator, "form_validator")
        for index, field in enumerate(self.fields):
            if field.validator:
                yield ScriptUse(("fields", index, "validator", "script"), field.validator, "field_validator")

    def faults(self) -> Iterator[tuple[Location, str]]:
        yield from super().faults()
        if not self.fields:
            yield ("fields",), "the form has no fields"
        seen = set()
        for index, field in enumerate(self.fields):
            if not field.name.isidentifier() or not field.name.isascii() or field.name.startswith("_"):
                yield (
                    ("fields", index, "name"),
                    f"{field.name!r} is no slot name: use a-z, digits and _, and start with a letter",
                )
            elif field.name in seen:
                yield ("fields", index, "name"), f"two fields are named {field.name!r}"
            seen.add(field.name)
            if field.type == "choice" and not field.choices:
                yield ("fields", index, "choices"), f"the choice field {field.name!r} has no choices"


class ActionNode(BaseNode):
    type: Literal["action"]
    script: str
    """The script's path under scripts/."""

    def scripts(self) -> Iterator[ScriptUse]:
        yield ScriptUse(("script",), ScriptSwitch(script=self.script), "action")


class Branch(Part):
    when: str
    next: str | None = None


class ConditionNode(BaseNode):
    """Takes the first branch whose condition holds, or else `next`."""

    type: Literal["condition"]
    branches: list[Branch] = Field(default_factory=list)

    def edges(self) -> Located:
        yield from super().edges()
        for index, branch in enumerate(self.branches):
            yield ("branches", index, "next"), branch.next

    def conditions(self) -> Located:
        for index, branch in enumerate(self.branches):
            yield ("branches", index, "when"), branch.when


Node = Annotated[ResponseNode | FormNode | ActionNode | ConditionNode, Field(discriminator="type")]
NODE_TYPES: dict[str, type[BaseNode]] = {
    "response": ResponseNode,
    "form": FormNode,
    "action": ActionNode,
    "condition": ConditionNode,
}
