"""Slots and form fields: their type, their limits, and where their values come from."""

from collections.abc import Iterator
from datetime import datetime, time
from typing import Annotated, Any, Literal

from pydantic import Field

from runtime.bot.parts import AnyCase, Faults, Located, Part, Reference, Referring, ScriptSwitch, ScriptUse, script_use
from runtime.translation import tr

FieldType = Literal[
    "text", "integer", "number", "boolean", "date", "time", "datetime", "email", "phone", "choice", "list"
]
LIMITED_TYPES: dict[str, tuple[FieldType, ...]] = {
    "min": ("integer", "number", "date", "time", "datetime"),
    "max": ("integer", "number", "date", "time", "datetime"),
    "min_length": ("text", "list"),
    "max_length": ("text", "list"),
    "pattern": ("text", "email", "phone"),
    "only": ("date", "datetime"),
    "choices": ("choice", "list"),
    "choices_from": ("choice", "list"),
}
USER = "user"


def slot_name_faults(key: str, name: str) -> Faults:
    if not (name.isidentifier() and name.isascii()) or name.startswith("_"):
        yield (key,), tr("{name!r} is no slot name: use a-z, digits and _, and start with a letter", name=name)
    elif name == USER:
        yield (key,), tr("`user` is the signed-in customer, whom no slot can stand for; choose another name")


class Choice(Part):
    label: str
    """What the user sees and says."""
    value: str
    """What the slot gets."""


class ChoicesFrom(Referring):
    """A script that returns the choices, or a slot that holds them."""

    script: str | None = None
    slot: str | None = None
    depends_on: list[str] = Field(default_factory=list)
    """When one of these fields changes, the choices are fetched and the question is asked anew."""

    def scripts(self) -> Iterator[ScriptUse]:
        yield from script_use("script", self.script, "choices")

    def faults(self) -> Faults:
        if (self.script is None) == (not self.slot):
            yield (), tr("choices come from either a `script` or a `slot`")


class Mapping(Referring):
    """One way in which a message fills a slot."""

    source: Annotated[Literal["entity", "text", "intent", "trigger_intent", "script", "action"], AnyCase]
    entity: str | None = None
    role: str | None = None
    """Only a value that has this role; by default only one that has none. So it is with `group`."""
    group: str | None = None
    value: str | None = None
    """What `intent` and `trigger_intent` put into the slot."""
    script: str | None = None
    action: str | None = None
    """Of the action server; it runs on every message. Without one, other actions fill the slot."""
    intents: list[str] = Field(default_factory=list)
    """If any are listed, the message must have one of them."""
    not_intents: list[str] = Field(default_factory=list)
    when: str | None = None

    def conditions(self) -> Located:
        yield ("when",), self.when or None

    def scripts(self) -> Iterator[ScriptUse]:
        yield from script_use("script", self.script if self.source == "script" else None, "extractor")

    def references(self) -> Iterator[Reference]:
        if self.source == "entity" and self.entity:
            yield Reference(("entity",), "entity", self.entity)
        if self.source == "action" and self.action:
            yield Reference(("action",), "action", self.action)
        for key in ("intents", "not_intents"):
            yield from (Reference((key,), "intent", name) for name in getattr(self, key))

    def faults(self) -> Faults:
        needed = {"entity": ["entity"], "script": ["script"], "text": [], "action": []}.get(self.source, ["value"])
        needed += ["intents"] if "value" in needed and not (self.not_intents or self.when) else []
        for key in needed:
            if not getattr(self, key):
                yield (key,), tr("a mapping from {source} needs `{key}`", source=self.source, key=key)


class Slot(Referring):
    name: str
    type: Annotated[FieldType, AnyCase] = "text"
    label: str | None = None
    """What users call it; by default its name."""
    ask: str | None = None
    """The question, sent as written. Without one, the model words it."""
    ask_script: str | None = None
    """An action that asks, in place of `ask`."""
    ask_response: str | None = None
    """A named response that asks, in place of `ask`."""
    ask_action: str | None = None
    """An action of the action server that asks, in place of `ask`."""
    why: str | None = None
    """The answer to "why do you ask?"."""
    description: str | None = None
    """Helps the model to recognise the value."""
    choices: list[str | Choice] = Field(default_factory=list)
    min: str | None = None
    """A number, an ISO date or time, or a template that gives one."""
    max: str | None = None
    min_length: int | None = None
    """In characters, or in items of a list."""
    max_length: int | None = None
    pattern: str | None = None
    """A regular expression that the whole answer must match."""
    only: Annotated[Literal["future", "past"], AnyCase] | None = None
    """Today counts as both."""
    sensitive: bool = False
    """Masked in logs, traces, transcripts and answers of the API."""
    as_given: bool = False
    """Takes a value as it comes, without reading it by its type. A mapping's `value` is then JSON, or else text."""
    mappings: list[Mapping] = Field(default_factory=list)
    validator: ScriptSwitch | None = None

    @property
    def title(self) -> str:
        return self.label or self.name.replace("_", " ")

    @property
    def has_question(self) -> bool:
        return bool(self.ask or self.ask_script or self.ask_response or self.ask_action)

    def references(self) -> Iterator[Reference]:
        yield Reference(("ask_response",), "response", self.ask_response or None)
        yield Reference(("ask_action",), "action", self.ask_action or None)

    def templates(self) -> Located:
        yield from (((key,), getattr(self, key)) for key in ("ask", "why", "min", "max"))

    def patterns(self) -> Located:
        yield ("pattern",), self.pattern or None

    def scripts(self) -> Iterator[ScriptUse]:
        yield from script_use("ask_script", self.ask_script, "action")
        if self.validator:
            yield ScriptUse(("validator", "script"), self.validator, "field_validator")

    def faults(self) -> Faults:
        yield from slot_name_faults("name", self.name)
        if self.type == "choice" and not (self.choices or getattr(self, "choices_from", None)):
            yield ("choices",), tr("the choice field {name!r} has no choices", name=self.name)
        for key, types in LIMITED_TYPES.items():
            if getattr(self, key, None) not in (None, "", []) and self.type not in types:
                allowed = ", ".join(types)
                message = tr("`{key}` is for the types {types}, not for {type}", key=key, types=allowed, type=self.type)
                yield (key,), message
        yield from self._bound_faults()

    def _bound_faults(self) -> Faults:
        bounds = {}
        for key in ("min", "max"):
            if (text := getattr(self, key)) and "{" not in text and self.type in LIMITED_TYPES[key]:
                try:
                    bounds[key] = read_bound(self.type, text)
                except ValueError as error:
                    yield (key,), str(error)
        if len(bounds) == 2 and bounds["min"] > bounds["max"]:
            yield ("max",), tr("`max` is less than `min`")
        if self.max_length is not None and self.max_length < (self.min_length or 1):
            yield ("max_length",), tr("no answer can be that short")


def read_bound(kind: FieldType, text: str) -> Any:
    """A datetime comes without its zone, as the clock on the wall shows it."""
    try:
        if kind in ("integer", "number"):
            return float(text)
        if kind == "time":
            return time.fromisoformat(text.strip().zfill(5)).replace(tzinfo=None)
        moment = datetime.fromisoformat(text.strip()).replace(tzinfo=None)
    except ValueError:
        example = {"date": "2031-04-03", "time": "19:30", "datetime": "2031-04-03T19:30"}.get(kind, "2.5")
        raise ValueError(
            tr(
                "{text!r} is no limit for the type {type}; write it like {example}",
                text=text,
                type=kind,
                example=example,
            )
        ) from None
    return moment.date() if kind == "date" else moment


class BotSlot(Slot):
    initial: str | None = None
    """Its value at the start and after a restart: JSON, or else text."""


class FormField(Slot):
    required: bool = True
    when: str | None = None
    """The field counts only while this condition holds."""
    prefill: bool = False
    """Takes the slot's present value as the answer."""
    choices_from: ChoicesFrom | None = None

    def conditions(self) -> Located:
        yield ("when",), self.when or None
