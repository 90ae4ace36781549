"""Whom a slot's name means, where two forms, or a form and the bot, had a slot of that name."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from flows_editor.renaming.results import Place, Renaming
from runtime.bot.documents import SETTINGS_PATH, flow_id_of, flow_path
from runtime.bot.model import Bot, Flow
from runtime.bot.remembering import remembered
from runtime.bot.uses import script_uses

Meaning = Literal["renamed", "namesake", "unclear"]


def _agreed(meanings: Iterable[Meaning]) -> Meaning:
    distinct = set(meanings)
    return distinct.pop() if len(distinct) == 1 else "unclear"


class Namesakes:
    def __init__(self, bot: Bot, renaming: Renaming) -> None:
        self._bot, self._renaming = bot, renaming
        self._forms: dict[str, dict[str, Meaning]] = defaultdict(dict)
        self.names = [SETTINGS_PATH] if renaming.old in bot.declared_slots else []
        if renaming.flow and renaming.form:
            self._forms[renaming.flow][renaming.form] = "renamed"
        for flow_id, flow in bot.flows.items():
            for form in flow.forms:
                if form.field(renaming.old):
                    self._forms[flow_id][form.id] = "namesake"
                    self.names.append(f"{flow_id}/{form.id}")

    def at(self, place: Place) -> Meaning:
        """A node means the field of the form that leads to it, or else of the forms in its flow."""
        if not self.names:
            return "renamed"
        if place.file == SETTINGS_PATH:
            return self._in_settings(place)
        flow = flow_id_of(place.file) or ""
        forms = self._forms.get(flow, {})
        if place.node in forms:
            return forms[place.node]
        if len(forms) < 2 or place.node is None or flow not in self._bot.flows:
            return _agreed(forms.values())
        return _agreed(forms[form] for form in _forms_before(self._bot.flows[flow], place.node, forms))

    def in_flow(self, flow: str) -> Meaning:
        return self.at(Place(file=flow_path(flow)))

    def in_script(self, script: str) -> Meaning:
        if not self.names:
            return "renamed"
        return _agreed(map(self.at, self._places_of_scripts.get(script, ())))

    @cached_property
    def _places_of_scripts(self) -> dict[str, list[Place]]:
        places = defaultdict(list)
        for use in script_uses(self._bot):
            file, node = flow_path(use.flow) if use.flow else SETTINGS_PATH, use.node.id if use.node else None
            places[use.script].append(Place(file=file, node=node, location=use.location))
        return places

    def _in_settings(self, place: Place) -> Meaning:
        match place.location:
            case ("slots", int(index), *_):
                name = self._bot.settings.slots[index].name
                if name == self._renaming.old:
                    return "namesake"
                if name == self._renaming.new and not self._renaming.form:
                    return "renamed"
        return "unclear"


def _forms_before(flow: Flow, node: str, forms: Iterable[str]) -> set[str]:
    """Those of the forms that can be the last before this node."""
    sources, stops, reached, waiting = _sources(flow), set(forms), {node}, [node]
    while waiting:
        earlier = sources.get(waiting.pop(), set()) - reached
        reached |= earlier
        waiting += earlier - stops
    return reached & stops


@remembered
def _sources(flow: Flow) -> dict[str | None, set[str]]:
    """The nodes that lead to each node."""
    sources = defaultdict(set)
    for node in flow.nodes:
        for _, part in node.with_inner_parts():
            for reference in part.references():
                if reference.kind == "node":
                    sources[reference.name].add(node.id)
    return sources
