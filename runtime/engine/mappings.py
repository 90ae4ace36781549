"""Fills a slot from a message in the ways that its mappings name. The first that gives a value wins."""

from collections.abc import Sequence
from dataclasses import dataclass

from runtime.bot.expressions import Slots
from runtime.bot.slots import Mapping, Slot
from runtime.engine.script_calls import ScriptCall
from runtime.engine.turn import Turn


@dataclass(frozen=True, slots=True)
class Situation:
    slots: Slots
    asked: bool = True
    """Outside a form no slot is asked, so each counts as if it were."""
    form_begins: bool = False
    shared_entities: frozenset[str] = frozenset()
    """Those that several fields of the form take; they go to the asked one alone."""


async def mapped_value(turn: Turn, slot: Slot, mappings: Sequence[Mapping], situation: Situation) -> object:
    for mapping in mappings:
        if _applies(turn, mapping, situation) and (value := await _value(turn, slot, mapping, situation)) is not None:
            return value
    return None


def _applies(turn: Turn, mapping: Mapping, situation: Situation) -> bool:
    if (mapping.intents and turn.intent not in mapping.intents) or turn.intent in mapping.not_intents:
        return False
    if mapping.source == "trigger_intent" and not situation.form_begins:
        return False
    if mapping.when:
        return turn.holds(mapping.when, situation.slots)
    # With no condition of their own, these would put every message into every field.
    only_when_asked = mapping.source in ("text", "intent") or mapping.entity in situation.shared_entities
    return situation.asked or not only_when_asked


async def _value(turn: Turn, slot: Slot, mapping: Mapping, situation: Situation) -> object:
    match mapping.source:
        case "entity":
            values = turn.entities.get(mapping.entity or "")
            return values if slot.type == "list" or not values else values[-1]
        case "text":
            return None if turn.text.startswith("/") else turn.text.strip() or None
        case "script":
            return await ScriptCall(
                turn, "extractor", mapping.script or "", slots=situation.slots, field=slot.name
            ).run()
    return mapping.value
