"""A project's domain, gathered from all the files that hold a part of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from runtime.rasa import shapes
from runtime.rasa.report import Report
from runtime.rasa.source import Item, Where
from runtime.translation import tr

KEYS = ("intents", "entities", "slots", "forms", "actions", "responses", "session_config", "config")


@dataclass
class Domain:
    intents: dict[str, Item] = field(default_factory=dict)
    entities: dict[str, Item] = field(default_factory=dict)
    slots: dict[str, Item] = field(default_factory=dict)
    forms: dict[str, Item] = field(default_factory=dict)
    actions: dict[str, Item] = field(default_factory=dict)
    responses: dict[str, Item] = field(default_factory=dict)
    """Each one's Item is the section in which it stands."""
    session: Item | None = None


def domain_of(documents: Iterable[Item], report: Report) -> Domain:
    domain = Domain()
    for document in documents:
        for key in ("intents", "entities", "slots", "forms", "actions"):
            for name, item in shapes.named(document, key, report):
                _add(getattr(domain, key), name, item, item.where, report)
        for name in (responses := shapes.section(document, "responses", report)):
            _add(domain.responses, name, responses, responses.at(name), report, inside=True)
        domain.session = shapes.section(document, "session_config", report) or domain.session
        shapes.only(shapes.section(document, "config", report), ["store_entities_as_slots"], report)
    return domain


def _add(known: dict[str, Item], name: str, item: Item, where: Where, report: Report, inside: bool = False) -> None:
    def content(holder: Item) -> Any:
        return holder[name] if inside else holder

    if name not in known or not content(known[name]):
        known[name] = item
    elif content(item) and content(item) != content(known[name]):
        message = tr("`{name}` is also in {file}, which counts.", name=name, file=known[name].where.file)
        report.left_out(where, message)
