"""All that a domain declares: as a bot's settings, and as `Known` for the other parts of a conversion."""

from dataclasses import dataclass

from runtime.engine.forms.open_form import REQUESTED_SLOT
from runtime.rasa import shapes
from runtime.rasa.domain import Domain
from runtime.rasa.forms import form_of
from runtime.rasa.known import Json, Known, KnownSlot
from runtime.rasa.names import as_name, as_slot_name, renamed
from runtime.rasa.report import Report
from runtime.rasa.responses import responses_of
from runtime.rasa.slots import slots_of
from runtime.rasa.source import Item
from runtime.rasa.templates import Templates
from runtime.translation import tr

BUILT_IN_SLOTS = (REQUESTED_SLOT, "session_started_metadata")
SESSION_MINUTES = 60


@dataclass
class Declarations:
    known: Known
    settings: Json
    slot_names: dict[str, str]
    """Rasa's by the bot's, where they differ."""


def declarations_of(domain: Domain, report: Report) -> Declarations:
    known = _names_in(domain, report)
    templates = Templates(known)
    responses = responses_of(domain, known, templates, report)
    known.responses = {name for r in responses for name in (r["name"], r["name"].partition("/")[0])}
    known.forms = {name: form_of(name, item, domain, known, report) for name, item in domain.forms.items()}
    settings = {"session": _session(domain, report), "slots": slots_of(domain, known, report), "responses": responses}
    if responses:
        settings["response_values"] = "python"
    if "action_validate_slot_mappings" in known.actions:
        settings["slot_validation_action"] = "action_validate_slot_mappings"
    return Declarations(known, settings, {ours: theirs for theirs, ours in templates.names.items() if ours != theirs})


def _names_in(domain: Domain, report: Report) -> Known:
    slots = renamed(dict.fromkeys([*domain.slots, *BUILT_IN_SLOTS]), as_slot_name)
    known = Known(
        slots={name: _slot(ours, domain.slots.get(name)) for name, ours in slots.items()},
        intents=renamed(domain.intents, as_name),
        entities=renamed(domain.entities, as_name),
        actions={name for name in domain.actions if not name.startswith("utter_")},
    )
    for name, item in domain.slots.items():
        if slots[name] != name:
            message = tr(
                "The slot `{name}` is `{ours}` here. Actions keep their name for it.", name=name, ours=slots[name]
            )
            report.changed(item.where, message)
        for mapping in (entry for entry, _ in shapes.entries(item, "mappings") if isinstance(entry, Item)):
            if mapping.keys() == {"type", "entity"}:
                known.slots_of_entity.setdefault(str(mapping["entity"]), []).append(name)
    for declared, names in ((domain.intents, known.intents), (domain.entities, known.entities)):
        for name in (name for name, ours in names.items() if ours != name):
            report.changed(declared[name].where, tr("`{name}` is `{ours}` here.", name=name, ours=names[name]))
    for item in domain.actions.values():
        shapes.only(item, ("send_domain",), report)
    _note_intents_and_entities(domain, known, report)
    return known


def _note_intents_and_entities(domain: Domain, known: Known, report: Report) -> None:
    for item in domain.entities.values():
        shapes.only(item, ("roles", "groups", "influence_conversation"), report)
    without_influence = {name for name, item in domain.entities.items() if item.get("influence_conversation") is False}
    for name, item in domain.intents.items():
        shapes.only(item, ("use_entities", "ignore_entities"), report)
        if unused := _unused_entities(item, set(domain.entities), without_influence):
            known.unused_entities[name] = unused


def _slot(name: str, item: Item | None) -> KnownSlot:
    if item is None:
        return KnownSlot(name, "any", False)
    kind, least, most = str(item.get("type")), item.get("min_value", 0), item.get("max_value", 1)
    values = tuple(str(value).lower() for value, _ in shapes.entries(item, "values") if value != "__other__")
    bounds = (least, most) if isinstance(least, int | float) and isinstance(most, int | float) else (0, 1)
    return KnownSlot(name, kind, kind != "any" and item.get("influence_conversation") is not False, values, bounds)


def _unused_entities(intent: Item, entities: set[str], without_influence: set[str]) -> set[str]:
    used, ignored = (
        {str(name) for name, _ in shapes.entries(intent, key)} for key in ("use_entities", "ignore_entities")
    )
    return (ignored & entities) | (without_influence if intent.get("use_entities", True) is True else entities - used)


def _session(domain: Domain, report: Report) -> Json:
    session: Json = {"expires_after_minutes": SESSION_MINUTES, "carry_over_slots": True}
    if written := domain.session:
        shapes.only(written, ("session_expiration_time", "carry_over_slots_to_new_session"), report)
        if isinstance(minutes := written.get("session_expiration_time", SESSION_MINUTES), int | float):
            session["expires_after_minutes"] = max(minutes, 0)
        else:
            shapes.misshapen(written.at("session_expiration_time"), "session_expiration_time", report)
        session["carry_over_slots"] = bool(written.get("carry_over_slots_to_new_session", True))
    return session
