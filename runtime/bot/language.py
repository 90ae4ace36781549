"""What a bot recognises in messages: intents, entities, and the triggers of flows."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from runtime.bot.parts import AnyCase, Faults, Located, Part, Reference, Referring
from runtime.bot.slots import FieldType
from runtime.translation import tr

COMMANDS = ("cancel", "restart")
ENTITY_TYPES: tuple[FieldType, ...] = ("integer", "number", "date", "time", "datetime", "email", "phone")
NAME = re.compile(r"[^\W_][\w./+-]{0,119}")
"""Of an intent or an entity. The intent `faq/hours` counts as `faq`, with the topic `hours`."""


def _name_faults(name: str) -> Faults:
    if not NAME.fullmatch(name):
        yield ("name",), tr("{name!r} is no name: use letters, digits and _ - . + /, and no spaces", name=name)


class Intent(Referring):
    name: str
    description: str | None = None
    """Tells the model what it means."""
    examples: list[str] = Field(default_factory=list)

    def faults(self) -> Faults:
        yield from _name_faults(self.name)


class EntityValue(Part):
    value: str
    synonyms: list[str] = Field(default_factory=list)


class Entity(Referring):
    """Something to find in a message: a value of a type, a pattern, or one of some values."""

    name: str
    type: Annotated[FieldType, AnyCase] | None = None
    pattern: str | None = None
    values: list[str | EntityValue] = Field(default_factory=list)

    def patterns(self) -> Located:
        yield ("pattern",), self.pattern or None

    def faults(self) -> Faults:
        yield from _name_faults(self.name)
        if self.type and self.type not in ENTITY_TYPES:
            yield ("type",), tr("a {type} cannot be found in a message; use `pattern` or `values`", type=self.type)


class Trigger(Referring):
    """Its description and examples make an intent with the flow's id as its name."""

    description: str | None = None
    """Tells the model when to start the flow."""
    examples: list[str] = Field(default_factory=list)
    """Messages that start the flow."""
    intents: list[str] = Field(default_factory=list)
    """Named intents that start it too."""
    form: str | None = None
    """It applies only while the form with this node id is open."""
    field: str | None = None
    """It applies only while this field is asked."""
    when: str | None = None

    def conditions(self) -> Located:
        yield ("when",), self.when or None

    def references(self) -> Iterator[Reference]:
        yield from (Reference(("intents",), "intent", name) for name in self.intents)
        yield Reference(("form",), "form", self.form or None)
        yield Reference(("field",), "field", self.field or None)
