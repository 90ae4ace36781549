"""Refuses projects for other releases of Rasa, which would convert into a bot that behaves otherwise."""

from typing import NoReturn

from runtime.bot.problems import FaultyBot, Problem
from runtime.rasa.domain import Domain
from runtime.rasa.project import Project
from runtime.rasa.report import Report
from runtime.rasa.source import Item, Where
from runtime.translation import tr


def check_version(project: Project, domain: Domain, report: Report) -> None:
    older = [form.where for form in domain.forms.values() if _holds_mappings(form)]
    for document in project.documents:
        if "templates" in document:
            older.append(document.at("templates"))
        if str(document.get("version")).startswith("2") and isinstance(slots := document.get("slots"), Item):
            older += [
                slots.at(name) for name, slot in slots.items() if isinstance(slot, Item) and "mappings" not in slot
            ]
    if older:
        _refuse(older[0], tr("this is written for Rasa 2 or older; run `rasa data migrate` of Rasa 3 first"))
    for document in (document for document in project.documents if "flows" in document):
        if not any(other.get("rules") or other.get("stories") for other in project.documents):
            _refuse(document.at("flows"), tr("these are flows of Rasa Pro; only rules and stories can be converted"))
        report.left_out(document.at("flows"), tr("Flows of Rasa Pro are not converted; rules and stories are."))


def _holds_mappings(form: Item) -> bool:
    listed = (value for key, value in form.items() if key not in ("required_slots", "ignored_intents"))
    has_own = any(isinstance(value, list) and value and isinstance(value[0], Item) for value in listed)
    return has_own or bool(isinstance(slots := form.get("required_slots"), Item) and slots)


def _refuse(where: Where, message: str) -> NoReturn:
    raise FaultyBot([Problem(file=where.file, line=where.line, message=message)])
