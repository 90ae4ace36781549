"""The domain's slots and their mappings as a bot's."""

from runtime.engine.forms.open_form import REQUESTED_SLOT
from runtime.rasa import shapes
from runtime.rasa.domain import Domain
from runtime.rasa.known import Json, Known
from runtime.rasa.report import Report
from runtime.rasa.source import Item
from runtime.rasa.templates import as_written, literal
from runtime.translation import tr

TYPES = {"text": "text", "any": "text", "bool": "boolean", "float": "number", "categorical": "choice", "list": "list"}
KEYS = {"type", "mappings", "initial_value", "values", "influence_conversation", "min_value", "max_value"}
SOURCES = {
    "from_entity": ("entity", ("entity", "role", "group")),
    "from_text": ("text", ()),
    "from_intent": ("intent", ("value",)),
    "from_trigger_intent": ("trigger_intent", ("value",)),
    "custom": ("action", ("action",)),
}


class _Unusable(Exception):
    pass


def slots_of(domain: Domain, known: Known, report: Report) -> list[Json]:
    in_forms, slots = {field["name"] for form in known.forms.values() for field in form["fields"]}, []
    for name, item in domain.slots.items():
        shapes.only(item, KEYS, report)
        if name == REQUESTED_SLOT:
            continue
        if known.slots[name].type not in TYPES:
            message = tr(
                "The slot type {type} is not carried over; `{name}` takes any value.", type=item.get("type"), name=name
            )
            report.changed(item.at("type"), message)
        slot = {"name": known.slots[name].name, **type_of(item), "as_given": True, **question_of(name, known)}
        if item.get("initial_value") is not None:
            slot["initial"] = as_written(item["initial_value"])
        mappings = []
        for written in shapes.items(item, "mappings", report):
            try:
                mappings.append(_mapping(written, slot["name"] in in_forms, known, report))
            except _Unusable as cause:
                report.left_out(written.where, tr("This mapping of `{name}` {cause}.", name=name, cause=cause))
        mappings = [mapping for mapping in mappings if mapping != {"source": "action"} or len(mappings) > 1]
        slots.append(slot | ({"mappings": mappings} if mappings else {}))
    return slots


def type_of(slot: Item) -> Json:
    """It tells a model what to look for."""
    kind, values = TYPES.get(str(slot.get("type")), "text"), [value for value, _ in shapes.entries(slot, "values")]
    if kind != "choice":
        return {} if kind == "text" else {"type": kind}
    return {"type": kind, "choices": list(dict.fromkeys(map(str, values)))} if values else {}


def question_of(name: str, known: Known) -> Json:
    if f"action_ask_{name}" in known.actions:
        return {"ask_action": f"action_ask_{name}"}
    return {"ask_response": f"utter_ask_{name}"} if f"utter_ask_{name}" in known.responses else {}


def declared_intents(item: Item, key: str, known: Known, report: Report) -> list[str]:
    found = []
    for intent, where in shapes.entries(item, key):
        if str(intent) in known.intents:
            found.append(known.intents[str(intent)])
        else:
            report.left_out(where, tr("The intent `{name}` is not in the domain.", name=intent))
    return found


def _mapping(item: Item, is_in_form: bool, known: Known, report: Report) -> Json:
    if (kind := str(item.get("type"))) not in SOURCES:
        raise _Unusable(tr("has the unknown type {type}", type=kind))
    source, own_keys = SOURCES[kind]
    shapes.only(item, ("type", "intent", "not_intent", "conditions", *own_keys), report)
    mapping = {"source": source} | {key: str(item[key]) for key in own_keys if item.get(key) is not None}
    intents = declared_intents(item, "intent", known, report)
    if item.get("intent") and not intents:
        raise _Unusable(tr("names no intent of the domain"))
    if source == "entity":
        if (entity := str(item.get("entity"))) not in known.entities:
            raise _Unusable(tr("needs the entity `{name}`, which the domain lacks", name=entity))
        mapping["entity"] = known.entities[entity]
    elif "value" in own_keys:
        if item.get("value") is None:
            raise _Unusable(tr("has no value"))
        mapping["value"] = as_written(item["value"])
    elif mapping.get("action", "") not in (*known.actions, ""):
        raise _Unusable(tr("needs the action `{name}`, which the domain lacks", name=mapping["action"]))
    not_intents = [] if intents else declared_intents(item, "not_intent", known, report)
    when = _when(item, source, known, report)
    # Without a condition, a form would use it only for the field that it asks for.
    if (is_in_form and source in ("text", "intent")) or ("value" in mapping and not (intents or not_intents)):
        when = when or "true"
    keys = {"intents": intents, "not_intents": not_intents, "when": when}
    return mapping | {key: value for key, value in keys.items() if value}


def _when(mapping: Item, source: str, known: Known, report: Report) -> str:
    ways, conditions = [], shapes.items(mapping, "conditions", report)
    for condition in conditions:
        shapes.only(condition, ("active_loop", "requested_slot"), report)
        form, slot = condition.get("active_loop"), condition.get("requested_slot")
        slot = None if source == "trigger_intent" else slot
        if not form:
            ways.append("not active_form")
        elif str(form) not in known.forms:
            report.left_out(condition.where, tr("The form `{name}` is not in the domain.", name=form))
        elif slot and str(slot) not in known.slots:
            report.left_out(condition.where, tr("The slot `{name}` is not in the domain.", name=slot))
        else:
            asked = f" and requested_slot == {literal(known.slots[str(slot)].name)}" if slot else ""
            ways.append(f"active_form == {literal(str(form))}{asked}")
    if conditions and not ways:
        raise _Unusable(tr("has no condition that can hold"))
    return " or ".join(f"({way})" if len(ways) > 1 and " and " in way else way for way in dict.fromkeys(ways))
