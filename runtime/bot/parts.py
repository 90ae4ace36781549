"""What the parts of a bot are made of."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, NamedTuple, get_origin

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from runtime.documented import Documented
from runtime.sdk.kinds import ScriptKind
from runtime.translation import tr

Mode = Literal["default", "stream", "advanced_stream"]
Understanding = Literal["auto", "rules"]
NamedParts = Literal["fields", "intents", "entities", "slots", "responses"]
Location = tuple[str | int, ...]
Located = Iterator[tuple[Location, str | None]]
Faults = Iterator[tuple[Location, str]]


def lower_case(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


AnyCase = BeforeValidator(lower_case)
LLM_RANGES = {"temperature": (0, 2), "max_tokens": (1, 100_000), "history": (0, 1000)}
HISTORY_TURNS = 12


class Part(Documented):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_empty_parts(cls, data: Any) -> Any:
        """A known key without a value has its default and a lone `-` is no item. An unknown key stays."""
        if not isinstance(data, dict):
            return data
        known, kept = cls.__pydantic_fields__, {}
        for key, value in data.items():
            if isinstance(value, list) and None in value and key in known and get_origin(known[key].annotation) is list:
                value = [item for item in value if item is not None]
            if value is not None or key not in known:
                kept[key] = value
        return kept


class ScriptSwitch(Part):
    script: str
    """The script's path under scripts/."""
    active: bool = True


class PostProcessing(ScriptSwitch):
    mode: Annotated[Mode, AnyCase] = "default"
    other_modes: dict[Mode, str] = Field(default_factory=dict)
    """The scripts written for other modes, kept so that changing mode loses no code. They never run."""


class LlmSettings(Part):
    streaming: bool = True
    connection: str | None = None
    """The name of one of the server's connections; by default its default."""
    model: str | None = None
    """In place of the connection's own. A fallback keeps its own."""
    temperature: float | None = None
    max_tokens: int | None = None
    """The most that a reply may take. Reasoning, function calls and structured output are not cut by it."""
    history: int | None = None
    """How many earlier turns the model sees."""

    def faults(self) -> Faults:
        for key, (least, most) in LLM_RANGES.items():
            if (value := getattr(self, key)) is not None and not least <= value <= most:
                yield (key,), tr("this must be between {least:,} and {most:,}", least=least, most=most)


class ScriptUse(NamedTuple):
    location: Location
    switch: ScriptSwitch
    kind: ScriptKind


class Reference(NamedTuple):
    location: Location
    kind: Literal["node", "flow", "intent", "entity", "form", "field", "response", "action"]
    name: str | None
    """None refers to nothing."""


class Referring(Part):
    """A part that lists what it refers to and what is wrong with it, so that checks need no case for it."""

    def templates(self) -> Located:
        yield from ()

    def conditions(self) -> Located:
        yield from ()

    def patterns(self) -> Located:
        yield from ()

    def scripts(self) -> Iterator[ScriptUse]:
        yield from ()

    def references(self) -> Iterator[Reference]:
        yield from ()

    def faults(self) -> Faults:
        yield from ()

    def with_inner_parts(self, location: Location = ()) -> Iterator[tuple[Location, "Referring"]]:
        yield location, self
        for key, value in vars(self).copy().items():  # a turn on another thread may cache a property meanwhile
            if isinstance(value, Referring):
                yield from value.with_inner_parts((*location, key))
            elif isinstance(value, list):
                for index, item in enumerate(value):
                    if isinstance(item, Referring):
                        yield from item.with_inner_parts((*location, key, index))


def script_use(key: str, script: str | None, kind: ScriptKind) -> Iterator[ScriptUse]:
    if script is not None:
        yield ScriptUse((key,), ScriptSwitch(script=script), kind)


def twins(key: NamedParts, names: Iterable[str]) -> Faults:
    seen = set()
    for index, name in enumerate(names):
        if name in seen:
            yield (key, index, "name"), _named_twice(key, name)
        seen.add(name)


def _named_twice(key: NamedParts, name: str) -> str:
    match key:
        case "fields":
            return tr("two fields are named {name!r}", name=name)
        case "intents":
            return tr("two intents are named {name!r}", name=name)
        case "entities":
            return tr("two entities are named {name!r}", name=name)
        case "slots":
            return tr("two slots are named {name!r}", name=name)
        case "responses":
            return tr("two responses are named {name!r}", name=name)


class Button(Referring):
    title: str
    payload: str | None = None
    """The message that a click sends; by default the title."""

    def templates(self) -> Located:
        yield ("title",), self.title
        yield ("payload",), self.payload

    def faults(self) -> Faults:
        if not self.title.strip():
            yield ("title",), tr("the button has no title")
