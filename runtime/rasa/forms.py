"""The domain's forms as form nodes."""

from runtime.engine.forms.open_form import REQUESTED_SLOT
from runtime.rasa import shapes
from runtime.rasa.domain import Domain
from runtime.rasa.known import Json, Known
from runtime.rasa.report import Report
from runtime.rasa.slots import declared_intents, question_of, type_of
from runtime.rasa.source import Item
from runtime.translation import tr


def form_of(name: str, item: Item, domain: Domain, known: Known, report: Report) -> Json:
    shapes.only(item, ("required_slots", "ignored_intents"), report)
    is_overridden, fields = name in known.actions, {}
    for slot, where in shapes.entries(item, "required_slots"):
        if str(slot) in domain.slots and slot != REQUESTED_SLOT:
            fields[str(slot)] = _field(str(slot), name, domain, known)
            if not (is_overridden or question_of(f"{name}_{slot}", known) or question_of(str(slot), known)):
                message = tr(
                    "Nothing asks for `{name}`. Rasa waits in silence; this bot asks for it by name.", name=slot
                )
                report.changed(where, message)
        else:
            report.left_out(where, tr("The slot `{name}` is not in the domain.", name=slot))
    for slot in domain.slots:  # a validator may ask for these too
        if slot not in fields and question_of(f"{name}_{slot}", known):
            fields[slot] = _field(slot, name, domain, known) | {"required": False}
    if is_overridden:
        message = tr("The action `{name}` runs after each message of its form, as its `validation_action`.", name=name)
        report.changed(domain.actions[name].where, message)
    judge = next((action for action in (name, f"validate_{name}") if action in known.actions), None)
    keys = {"ignored_intents": declared_intents(item, "ignored_intents", known, report), "validation_action": judge}
    return {
        "id": name,
        "type": "form",
        "fields": list(fields.values()),
        **{key: value for key, value in keys.items() if value},
        "follows_mappings": True,
        "keeps_answers": True,
        "closes_other_forms": True,
        "max_attempts": 0,
    }


def _field(slot: str, form: str, domain: Domain, known: Known) -> Json:
    question = question_of(f"{form}_{slot}", known)
    return {"name": known.slots[slot].name, **type_of(domain.slots[slot]), **question, "prefill": True}
