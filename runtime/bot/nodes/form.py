from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from runtime.bot.nodes.base import LlmNode
from runtime.bot.parts import (
    AnyCase,
    Faults,
    Located,
    Reference,
    ScriptSwitch,
    ScriptUse,
    Understanding,
    script_use,
    twins,
)
from runtime.bot.slots import FormField
from runtime.translation import tr


class FormNode(LlmNode):
    modes = ("default", "stream")

    type: Literal["form"]
    understanding: Annotated[Understanding, AnyCase] | None = None
    """By default the bot's."""
    prompt: str | None = None
    """Further instructions for the model while this form is open."""
    fields: list[FormField] = Field(default_factory=list)
    validator: ScriptSwitch | None = None
    required_fields_script: str | None = None
    """Computes which fields are required, and in which order they are asked."""
    confirm: bool = False
    """Reads the answers back before the form ends."""
    max_attempts: int = 5
    """After this many failed answers in a row, the form gives up. 0 never does."""
    on_give_up: str | None = None
    """The node that then follows; without one, the error flow runs."""
    ignored_intents: list[str] = Field(default_factory=list)
    """A message with one of these fills no field."""
    follows_mappings: bool = False
    """By rules, only mappings fill fields. A message that fills none goes to its flow or the fallback."""
    keeps_answers: bool = False
    """They stay in their slots when the form is left."""
    closes_other_forms: bool = False
    """They do not resume after this one."""
    validation_action: str | None = None
    """Runs on the action server after each message. It checks and extracts values, and may choose the next question."""

    @cached_property
    def fields_by_name(self) -> dict[str, FormField]:
        return {field.name: field for field in self.fields}

    def field(self, name: object) -> FormField | None:
        return self.fields_by_name.get(name) if isinstance(name, str) else None

    def with_field(self, field: FormField) -> "FormNode":
        fields = self.fields_by_name | {field.name: field}
        return self.model_copy(update={"fields": list(fields.values()), "fields_by_name": fields})

    def templates(self) -> Located:
        yield ("prompt",), self.prompt

    def scripts(self) -> Iterator[ScriptUse]:
        yield from super().scripts()
        yield from script_use("required_fields_script", self.required_fields_script, "required_fields")
        if self.validator:
            yield ScriptUse(("validator", "script"), self.validator, "form_validator")

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(("on_give_up",), "node", self.on_give_up)
        yield Reference(("validation_action",), "action", self.validation_action or None)
        yield from (Reference(("ignored_intents",), "intent", name) for name in self.ignored_intents)

    def faults(self) -> Faults:
        yield from super().faults()
        if not (self.fields or self.validation_action or self.follows_mappings):
            yield ("fields",), tr("the form has no fields")
        if self.max_attempts < 0:
            yield ("max_attempts",), tr("this cannot be less than 0")
        yield from twins("fields", (field.name for field in self.fields))
        earlier: set[str] = set()
        for index, field in enumerate(self.fields):
            for name in set(field.choices_from.depends_on if field.choices_from else ()) - earlier:
                message = tr("{name!r} is no earlier field of this form", name=name)
                yield ("fields", index, "choices_from", "depends_on"), message
            earlier.add(field.name)
