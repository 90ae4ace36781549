"""What rules and stories assume about a conversation, as conditions."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from runtime.engine.forms.open_form import REQUESTED_SLOT
from runtime.rasa.known import Known
from runtime.rasa.templates import literal


class Guard(NamedTuple):
    about: Literal["slot", "entity", "turn"]
    name: str
    test: str
    says: Literal["value", "set", "empty"] = "value"

    @property
    def subject(self) -> tuple[str, str]:
        return self.about, self.name


Guards = tuple[Guard, ...]
"""Sorted, and at most one about each subject."""

FIRST_MESSAGE = Guard("turn", "first", "is_first_message")
NO_FORM = Guard("turn", "form", "not active_form")
ANY_VALUE = object()


def of_entities(known: Known, intent: str, entities: Mapping[str, object]) -> Guards:
    """They are in the message, and they fill slots although no step says so."""
    found = []
    for entity in sorted(known.entities.keys() & entities):
        if entity not in known.unused_entities.get(intent, ()):
            name = known.entities[entity]
            found.append(Guard("entity", name, f"{literal(name)} in latest_entities", "set"))
        filled = (slot for slot in known.slots_of_entity.get(entity, ()) if known.slots[slot].influences)
        found += [slot_guard(known, slot, entities[entity]) for slot in filled]
    return updated((), found)


def slot_guard(known: Known, slot: str, value: object, *, by_value: bool = False) -> Guard:
    """Tests as much of the value as Rasa's policies see."""
    name, kind = known.slots[slot].name, known.slots[slot].type
    if value is None or (kind == "list" and not value):
        return Guard("slot", name, f"not {name}" if kind == "list" else f"{name} is none", "empty")
    if value is ANY_VALUE or not (by_value or kind in ("bool", "categorical", "float")):
        return Guard("slot", name, name if kind == "list" else f"{name} is not none", "set")
    if slot == REQUESTED_SLOT:
        return asking_for(known.slots[value].name if isinstance(value, str) and value in known.slots else str(value))
    if kind == "float" and isinstance(value, int | float):
        least, most = known.slots[slot].bounds
        sign, bound = (">=", most) if value >= most else ("<=", least) if value <= least else ("==", value)
        return Guard("slot", name, f"{name} == {value:.15g}" if by_value else f"{name} {sign} {bound:.15g}")
    if (values := known.slots[slot].values) and str(value).lower() not in values and not by_value:
        return Guard("slot", name, f"{name} is not none and {name} | lower not in [{', '.join(map(literal, values))}]")
    if kind == "bool" and value in (0, 1):
        value = bool(value)
    return Guard("slot", name, f"{name} | lower == {literal(str(value).lower())}")


def asking_for(field: str) -> Guard:
    return Guard("slot", REQUESTED_SLOT, f"{REQUESTED_SLOT} == {literal(field)}")


def updated(guards: Guards, news: Iterable[Guard]) -> Guards:
    return tuple(sorted({guard.subject: guard for guard in (*guards, *news)}.values()))


def exclude_each_other(some: Guards, others: Guards) -> bool:
    return any(
        one.subject == other.subject and one != other and {one.says, other.says} != {"set", "value"}
        for one in some
        for other in others
    )


def condition(guards: Guards) -> str:
    """Values first, as a card shows only the beginning."""
    return " and ".join(guard.test for guard in sorted(guards, key=lambda guard: guard.says != "value"))
