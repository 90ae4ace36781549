"""Tells of each difference on purpose once, at the first place where the project meets it."""

from collections.abc import Iterator

from runtime.rasa import shapes
from runtime.rasa.domain import Domain
from runtime.rasa.known import Known
from runtime.rasa.report import Report
from runtime.rasa.source import Item, Where
from runtime.translation import tr


def note_differences(domain: Domain, known: Known, report: Report) -> None:
    noted = set[str]()
    for where, message in _met(domain, known):
        if message not in noted:
            noted.add(message)
            report.changed(where, message)


def _keeps(mapping: Item, known: Known) -> bool:
    return mapping.get("type") != "custom" and "action_default_fallback" not in known.actions


def _met(domain: Domain, known: Known) -> Iterator[tuple[Where, str]]:
    for name, section in domain.responses.items():
        variations = [item for item, _ in shapes.entries(section, name) if isinstance(item, Item)]
        if sum(not (item.get("condition") or item.get("channel")) for item in variations) > 1:
            yield section.at(name), tr("A response's variations take turns. Rasa draws one by chance.")
    for slot in domain.slots.values():
        for mapping, where in shapes.entries(slot, "mappings"):
            if isinstance(mapping, Item) and mapping.get("type") == "from_trigger_intent":
                yield (
                    where,
                    tr("A mapping from the trigger intent applies as a form begins, and not on its later turns."),
                )
            elif isinstance(mapping, Item) and not mapping.get("conditions") and _keeps(mapping, known):
                yield where, tr("What a message has put into a slot stays after the fallback. Rasa takes it back.")
    for name, item in domain.actions.items():
        if name in known.actions:
            message = tr(
                "If an action fails, the user is told so, and no unchecked value stays. Rasa goes on in silence."
            )
            yield item.where, message
