"""Fills a slot from a message in the ways that its mappings name. The first that gives a value wins."""

from collections.abc import Sequence
from dataclasses import dataclass

from runtime.bot.expressions import Slots
from runtime.bot.responses import json_or_text
from runtime.bot.slots import Mapping, Slot
from runtime.engine.script_calls import ScriptCall
from runtime.engine.slot_values import as_given
from runtime.engine.turn import Turn


@dataclass(frozen=True, slots=True)
class Situation:
    slots: Slots
    asked: bool = True
    """Outside a form no slot is asked, so each counts as if it were."""
    form_begins: bool = False
    shared_entities: frozenset[tuple[str | None, ...]] = frozenset()
    """Those that several fields of the form take; they go to the asked one alone."""
    is_ignored: bool = False
    """The open form ignores the message's intent, so only a mapping that names it applies."""


def entity_of(mapping: Mapping) -> tuple[str | None, ...]:
    return mapping.entity, mapping.role, mapping.group


async def mapped_value(turn: Turn, slot: Slot, mappings: Sequence[Mapping], situation: Situation) -> object:
    for mapping in mappings:
        if applies(turn, mapping, situation) and (value := await _value(turn, slot, mapping, situation)) is not None:
            return value
    return None


def applies(turn: Turn, mapping: Mapping, situation: Situation) -> bool:
    if (mapping.intents and turn.intent not in mapping.intents) or turn.intent in mapping.not_intents:
        return False
    if (mapping.source == "trigger_intent" and not situation.form_begins) or (
        situation.is_ignored and not mapping.intents
    ):
        return False
    if mapping.when:
        return turn.holds(mapping.when, situation.slots)
    # With no condition of their own, these would put every message into every field.
    only_when_asked = mapping.source in ("text", "intent") or entity_of(mapping) in situation.shared_entities
    return situation.asked or not only_when_asked


async def _value(turn: Turn, slot: Slot, mapping: Mapping, situation: Situation) -> object:
    match mapping.source:
        case "entity":
            wanted = entity_of(mapping)
            values = [found.value for found in turn.mentions if (found.entity, found.role, found.group) == wanted]
            return (values or None) if slot.type == "list" or not values else values[-1]
        case "text" if as_given(turn, slot):
            return turn.words.strip() or None
        case "text":
            return None if turn.text.startswith("/") else turn.text.strip() or None
        case "action":
            return None
        case "script":
            return await ScriptCall(
                turn, "extractor", mapping.script or "", slots=situation.slots, field=slot.name
            ).run()
    return json_or_text(mapping.value) if as_given(turn, slot) else mapping.value
