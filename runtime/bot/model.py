"""A whole bot: its settings, flows and scripts."""

from collections.abc import Container, Iterator
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import BeforeValidator, Field, field_validator

from runtime.bot.language import Entity, Intent, Trigger
from runtime.bot.nodes import FormNode, Node
from runtime.bot.nodes.http import ActionServer
from runtime.bot.parts import (
    AnyCase,
    Faults,
    Located,
    Part,
    Reference,
    Referring,
    ScriptSwitch,
    ScriptUse,
    Understanding,
    lower_case,
    twins,
)
from runtime.bot.redaction import RedactRule, excess
from runtime.bot.responses import Response, json_or_text
from runtime.bot.slots import BotSlot, Slot
from runtime.sdk.redaction import Redactor, redactor_for
from runtime.translation import tr

FORMAT = 1
Language = Literal["en", "de"]


class Session(Part):
    expires_after_minutes: float = 0
    """After this long without a message, open flows and the history are left behind. 0 is never."""
    carry_over_slots: bool = True


class Settings(Referring):
    """The content of bot.yaml."""

    format: int
    name: str
    language: Annotated[Language, AnyCase] = "en"
    """How typed answers are read, and the language of the built-in replies."""
    timezone: str = "UTC"
    """Decides what "tomorrow" means."""
    instructions: str | None = None
    """Opens every prompt of this bot."""
    understanding: Annotated[Understanding, AnyCase] = "auto"
    """With `rules`, forms and routing never call the model."""
    close_calls: Annotated[Literal["ask", "best"], AnyCase] = "ask"
    """Without a model, when several intents fit about equally: ask the user which, or take the best."""
    start_flow: str | None = None
    """Runs when a chat window opens."""
    fallback_flow: str | None = None
    """Takes a message that nothing else claims."""
    error_flow: str | None = None
    """Runs when a node fails."""
    handover_flow: str | None = None
    """Runs in place of the built-in handover when the slot `escalate_to_human` is set."""
    restart_flow: str | None = None
    """Runs in place of what /restart does."""
    session_start_flow: str | None = None
    """Runs in place of the start of a session, before the message that begins it."""
    deactivate_form_flow: str | None = None
    """Runs in place of leaving a form that the user cancels."""
    extract_slots_flow: str | None = None
    """Runs before each message is handled, in place of filling the bot's slots from it."""
    listen_flow: str | None = None
    """Runs at the end of each turn."""
    post_processing_agent: ScriptSwitch | None = None
    """Sees every LLM reply of the bot, whole, before it is sent. That turns streaming off."""
    redact: list[RedactRule] = Field(default_factory=list)
    """What is replaced in all that models and scripts say. Streaming stays on."""
    session: Session = Field(default_factory=Session)
    intents: list[Intent] = Field(default_factory=list)
    entities: list[Entity] = Field(default_factory=list)
    slots: list[BotSlot] = Field(default_factory=list)
    """Slots that any message can fill, and the questions that forms fall back on."""
    responses: list[Response] = Field(default_factory=list)
    response_values: Annotated[Literal["plain", "python"], AnyCase] = "plain"
    """How named responses print values. With `python`, an empty slot is None and a list stands in brackets."""
    action_server: ActionServer | None = None
    slot_validation_action: str | None = None
    """Runs on the action server after each message, to check and extract the bot's own slots."""

    @property
    def active_agent(self) -> str | None:
        """The script of the post-processing agent, if that is on."""
        agent = self.post_processing_agent
        return agent.script if agent and agent.active else None

    def templates(self) -> Located:
        yield ("instructions",), self.instructions

    def scripts(self) -> Iterator[ScriptUse]:
        if self.post_processing_agent:
            yield ScriptUse(("post_processing_agent", "script"), self.post_processing_agent, "agent")

    def references(self) -> Iterator[Reference]:
        yield from (Reference((key,), "flow", flow or None) for key, flow in self if key.endswith("_flow"))
        yield Reference(("slot_validation_action",), "action", self.slot_validation_action or None)

    def faults(self) -> Faults:
        if not self.name.strip():
            yield ("name",), tr("the bot has no name")
        try:
            ZoneInfo(self.timezone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            yield ("timezone",), tr("there is no time zone {zone!r}; write it like Europe/Berlin", zone=self.timezone)
        if self.session.expires_after_minutes < 0:
            yield ("session", "expires_after_minutes"), tr("this cannot be less than 0")
        if too_many := excess(self.redact):
            yield ("redact",), too_many
        for key in ("intents", "entities", "slots", "responses"):
            yield from twins(key, (part.name for part in getattr(self, key)))

    @field_validator("format")
    @classmethod
    def _known_format(cls, value: int) -> int:
        if value != FORMAT:
            raise ValueError(tr("this Talkloom reads format {known}, not {given}", known=FORMAT, given=value))
        return value


def _type_in_any_case(node: object) -> object:
    return {**node, "type": lower_case(node["type"])} if isinstance(node, dict) and "type" in node else node


class Flow(Part):
    """The content of one file under flows/. The first node is the entry."""

    trigger: Trigger | None = None
    """Without one, users cannot start this flow."""
    nodes: list[Annotated[Node, BeforeValidator(_type_in_any_case)]] = Field(default_factory=list)

    @cached_property
    def by_id(self) -> dict[str, Node]:
        return {node.id: node for node in self.nodes}

    @cached_property
    def forms(self) -> list[FormNode]:
        return [node for node in self.nodes if isinstance(node, FormNode)]


class Bot(Part):
    """An immutable snapshot, which is all that the engine ever runs."""

    id: str
    settings: Settings
    flows: dict[str, Flow]
    scripts: dict[str, str]
    knowledge: dict[str, str] = Field(default_factory=dict)
    """The SHA-256 of each file, by its path under knowledge/."""

    @cached_property
    def scripts_digest(self) -> str:
        return sha256(repr(sorted(self.scripts.items())).encode()).hexdigest()

    @cached_property
    def may_read_server_values(self) -> bool:
        """If not, nothing in it can name a secret or a variable, and its turns need not fetch any."""
        written = self.model_dump_json()
        return "secret" in written or "variable" in written

    @cached_property
    def redactor(self) -> Redactor | None:
        rules = tuple(written.rule for written in self.settings.redact)
        return redactor_for(rules) if rules else None

    @cached_property
    def declared_slots(self) -> dict[str, BotSlot]:
        return {slot.name: slot for slot in self.settings.slots}

    @cached_property
    def responses(self) -> dict[str, Response]:
        return {response.name: response for response in self.settings.responses}

    @cached_property
    def response_names(self) -> frozenset[str]:
        """With `utter_faq` if there is any `utter_faq/…`."""
        return frozenset(one for name in self.responses for one in (name, name.partition("/")[0]))

    @cached_property
    def _initial_texts(self) -> dict[str, str]:
        return {slot.name: slot.initial for slot in self.settings.slots if slot.initial is not None}

    def initial_slots(self, but: Container[str] = ()) -> dict[str, object]:
        return {name: json_or_text(text) for name, text in self._initial_texts.items() if name not in but}

    @cached_property
    def field_names(self) -> frozenset[str]:
        return frozenset(field.name for field in self._fields())

    @cached_property
    def sensitive_slots(self) -> frozenset[str]:
        return frozenset(slot.name for slot in (*self.settings.slots, *self._fields()) if slot.sensitive)

    @cached_property
    def sensitive_entities(self) -> frozenset[str]:
        """Those that fill a sensitive slot."""
        slots = (slot for slot in (*self.settings.slots, *self._fields()) if slot.name in self.sensitive_slots)
        return frozenset(mapping.entity for slot in slots for mapping in slot.mappings if mapping.entity)

    def _fields(self) -> Iterator[Slot]:
        return (field for flow in self.flows.values() for form in flow.forms for field in form.fields)
