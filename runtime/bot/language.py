"""What a bot recognises in messages: intents, entities, and the triggers of flows."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from runtime.bot.parts import AnyCase, Faults, Located, Part, Reference, Referring
from runtime.bot.slots import FieldType
from runtime.translation import tr

COMMANDS = ("cancel", "restart")
ENTITY_TYPES: tuple[FieldType, ...] = ("integer", "number", "date", "time", "datetime", "email", "phone")
Dimension = Literal["number", "ordinal", "amount-of-money", "time", "duration", "email", "phone-number", "url"]
_GAP = re.compile(r"(?<!\w)_(?!\w)")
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


def sides_of(context: str) -> list[str]:
    """The words before the value, and those after it."""
    return _GAP.split(context)


def _context_faults(contexts: list[str]) -> Faults:
    for index, context in enumerate(contexts):
        if len(sides_of(context)) != 2:
            yield ("contexts", index), tr("write one _ where the value stands, as in: my name is _")


class EntityValue(Part):
    value: str
    synonyms: list[str] = Field(default_factory=list)
    needs_context: bool = False
    """For an ordinary word such as "Bill": it counts only in a context, where a pattern matches, or as an answer."""


class EntityLabel(Referring):
    """A role or a group, which tells values of one entity apart."""

    name: str
    contexts: list[str] = Field(default_factory=list)
    """Such as "from _". The one with the most words wins, and "_" alone fits any value."""

    def faults(self) -> Faults:
        yield from _context_faults(self.contexts)


class Entity(Referring):
    """Something to find in a message: a value of a type, a pattern, one of some values, or what stands in a context."""

    name: str
    type: Annotated[FieldType, AnyCase] | None = None
    dimension: Dimension | None = None
    """Like `type`, but it settles what is ambiguous, and gives JSON in Duckling's shape."""
    pattern: str | list[str] | None = None
    values: list[str | EntityValue] = Field(default_factory=list)
    lookup: str | None = None
    """A long list of more values, with line breaks or | between them."""
    contexts: list[str] = Field(default_factory=list)
    """Words around a value, such as "my name is _". With "_" alone, the value is the whole message."""
    open: bool = False
    """It takes values that are not listed too: in a context, or as the answer to a question that asks for it."""
    roles: list[EntityLabel] = Field(default_factory=list)
    groups: list[EntityLabel] = Field(default_factory=list)

    def patterns(self) -> Located:
        if isinstance(self.pattern, list):
            yield from ((("pattern", index), pattern or None) for index, pattern in enumerate(self.pattern))
        else:
            yield ("pattern",), self.pattern or None

    def faults(self) -> Faults:
        yield from _name_faults(self.name)
        yield from _context_faults(self.contexts)
        if self.type and self.type not in ENTITY_TYPES:
            yield ("type",), tr("a {type} cannot be found in a message; use `pattern` or `values`", type=self.type)
        if self.type and self.dimension:
            yield ("dimension",), tr("an entity has a `type` or a `dimension`, not both")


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
