"""Cuts the graph into flows. What several of them share is copied if it is short, and else is a flow of its own."""

import re
from functools import cache
from itertools import islice, takewhile

from runtime.bot.language import COMMANDS
from runtime.rasa.dialogue.actions import builtin
from runtime.rasa.dialogue.entries import Entry
from runtime.rasa.dialogue.graph import END, Node, reachable
from runtime.rasa.dialogue.layout import lay_out
from runtime.rasa.dialogue.names import Ids
from runtime.rasa.known import Json, Known

MAX_COPIED = 3
LARGE_FLOW = 30
"""In nodes. A larger one gives up its longest branches."""
SMALLEST_PART = 6


class Cutter:
    def __init__(self, nodes: list[Node], entries: list[Entry], usual_runs: dict[str, int], known: Known) -> None:
        self._nodes, self._known = nodes, known
        self.flows: dict[str, Json] = {}
        self.settings: dict[str, str] = {}
        # A flow's id is an intent's name too, and the action server's follow-ups look for flows by name.
        self._ids = Ids([*COMMANDS, *known.intents.values(), *known.actions, *known.responses])
        self._starts: dict[str, int] = {}
        self._homes: dict[int, str] = {}
        """The flows that others may lead to, by their first node."""
        self._questions: dict[str, str] = {}
        """The flows that hold nothing but a form, since different things follow it."""
        self._is_short = cache(self._measure)
        self._place_forms(usual_runs, [entry.node for entry in entries])
        for entry in entries:
            self._place(entry)
        self._place_shared()
        for flow_id in list(self._starts):
            self._split_if_large(flow_id)
        for flow_id, start in self._starts.items():
            self.flows[flow_id]["nodes"] = self._written(flow_id, start)
        for flow in self.flows.values():
            lay_out(flow["nodes"])

    def _open(self, flow_id: str, start: int) -> str:
        self.flows[flow_id], self._starts[flow_id] = {}, start
        self._homes.setdefault(start, flow_id)
        return flow_id

    def _runs_from(self, starts: list[int]) -> dict[str, list[int]]:
        runs: dict[str, list[int]] = {form: [] for form in self._known.forms}
        for number in reachable(self._nodes, starts):
            if self._nodes[number].kind == "form":
                runs[self._nodes[number].form].append(number)
        return runs

    def _place_forms(self, usual_runs: dict[str, int], starts: list[int]) -> None:
        for form, runs in self._runs_from(starts).items():
            usual = usual_runs[form] if usual_runs[form] in runs or not runs else runs[0]
            self._open(self._ids.claim(form, own=[form]), usual)
        for form, runs in self._runs_from([*starts, *self._starts.values()]).items():
            if len(runs) > 1:
                self._questions[form] = self._ids.claim(f"{form}_questions")
                self.flows[self._questions[form]] = {"nodes": [dict(self._known.forms[form])]}

    def _place(self, entry: Entry) -> None:
        intents = [self._known.intents[intent] for intent in entry.intents if intent in self._known.intents]
        flow_id = self._homes.get(entry.node, "")
        is_form = self._nodes[entry.node].kind == "form" and self._starts.get(flow_id) == entry.node
        takes_an_intent = flow_id in self._known.intents.values() and flow_id not in intents
        if not is_form or entry.form or entry.setting or takes_an_intent or "trigger" in self.flows[flow_id]:
            own = [] if entry.form else [intent for intent in intents if intent.lower() not in COMMANDS]
            flow_id = self._open(self._ids.claim(entry.name, own=own), entry.node)
        if entry.setting:
            self.settings[entry.setting] = flow_id
        if entry.intents:
            narrowing = {"form": entry.form, "field": entry.asked, "when": entry.when}
            self.flows[flow_id]["trigger"] = {"intents": intents, **{k: v for k, v in narrowing.items() if v}}

    def _is_elsewhere(self, number: int) -> bool:
        return number in self._homes and not self._is_short(number)

    def _holds_form(self, number: int) -> bool:
        return self._nodes[number].kind == "form" and number in self._homes

    def _measure(self, start: int) -> bool:
        reached = [start]
        for number in reached:
            if len(reached) > MAX_COPIED or self._nodes[number].kind == "wait":
                return False
            if not self._holds_form(number):
                reached += [target for target in set(self._nodes[number].targets) if target not in reached]
        return self._nodes[start].kind != "form"

    def _members(self, start: int) -> list[int]:
        """The nodes of the flow that begins there, in reading order."""
        members: dict[int, None] = {}
        pending = [start]
        while pending:
            if (number := pending.pop()) not in members:
                members[number] = None
                if number == start or not self._is_elsewhere(number):
                    node = self._nodes[number]
                    pending += [to for to in (node.next, *(to for _, to in reversed(node.ways))) if to != END]
        return list(members)

    def _place_shared(self) -> None:
        placed = -1
        while placed < len(self._homes):
            placed, owners = len(self._homes), dict[int, int]()
            for start in list(self._homes):
                pending = list(self._nodes[start].targets)
                for number in pending:
                    if number in self._homes or self._is_short(number) or owners.get(number) == start:
                        continue
                    if owners.setdefault(number, start) == start:
                        pending += self._nodes[number].targets
                    else:
                        self._open(self._ids.claim(self._shared_name(number)), number)

    def _shared_name(self, number: int) -> str:
        if (node := self._nodes[number]).kind == "wait":
            return "on_" + "_or_".join(self._known.intents[intent] for intent, _ in node.ways[:3])
        near = list(islice(reachable(self._nodes, [number]), 1, SMALLEST_PART))
        forms = [member for member in near if self._nodes[member].kind == "form"]
        deeds = list(takewhile(lambda member: self._nodes[member].kind == "do", near))
        return "_then_".join(map(self._name_of, [number, *(forms[:1] or deeds[-1:])]))

    def _split_if_large(self, flow_id: str) -> None:
        while self._homes[start := self._starts[flow_id]] == flow_id and (option := self._separable_option(start)):
            intent, target = option
            self._split_if_large(self._open(self._ids.claim(f"{flow_id}_{intent}"), target))

    def _separable_option(self, start: int) -> tuple[str, int] | None:
        """Of a large flow: one that alone leads to all that follows it."""
        if len(members := self._members(start)) <= LARGE_FLOW:
            return None
        own = [number for number in members if number == start or not self._is_elsewhere(number)]
        for intent, target in (way for n in own if self._nodes[n].kind == "wait" for way in self._nodes[n].ways):
            if target != END and target not in self._homes:
                part = {n for n in self._members(target) if not (self._is_elsewhere(n) or self._is_short(n))}
                if SMALLEST_PART <= len(part) <= len(own) - SMALLEST_PART:
                    entered = {to for n in own if n not in part for to in self._nodes[n].targets} & part
                    if entered == {target}:
                        return intent, target
        return None

    def _name_of(self, number: int) -> str:
        if (node := self._nodes[number]).kind == "condition":
            return "_".join(["check", *re.findall(r"\w+", node.ways[0][0].removeprefix("not "))[:1]])
        if node.kind != "do":
            return "reply" if node.kind == "wait" else node.form
        name = node.does.get("response") or node.does.get("action") or node.does.get("do") or "say"
        return str(name).removeprefix("utter_").removeprefix("action_")

    def _written(self, flow_id: str, start: int) -> list[Json]:
        form = self.flows[flow_id].get("trigger", {}).get("form")
        if start == END:
            return [{"id": "back_to_form", "type": "condition"} if form else {"id": "listen", **builtin("listen")}]
        if self._is_elsewhere(start) and self._homes[start] != flow_id:
            return [{"id": self._homes[start], **self._link(start, bool(form))}]
        members, names, ids = self._members(start), Ids(), dict[int, str]()
        links = {number for number in members[1:] if self._is_elsewhere(number)}
        for number in members:
            ids[number] = names.claim(f"to_{self._homes[number]}" if number in links else self._name_of(number))
        if self._holds_form(start):
            ids[start] = self._nodes[start].form
        return [
            {"id": ids[n], **(self._link(n, bool(form)) if n in links else self._node(self._nodes[n], ids))}
            for n in members
        ]

    def _link(self, number: int, is_handler: bool) -> Json:
        """Only a handler's waits hold up a form, and a jump would end the handler."""
        later = reachable(self._nodes, [number]) if is_handler and not self._holds_form(number) else ()
        stays = any(self._nodes[n].kind == "wait" and self._nodes[n].form for n in later)
        return {"type": "call" if stays else "jump", "flow": self._homes[number]}

    def _node(self, node: Node, ids: dict[int, str]) -> Json:
        def edge(target: int) -> Json:
            return {} if target == END else {"next": ids[target]}

        if node.kind == "wait":
            options = [{"intent": self._known.intents[intent], **edge(target)} for intent, target in node.ways]
            return {"type": "wait", "optional": True, "options": options}
        if node.kind == "condition":
            branches = [{"when": when, **edge(target)} for when, target in _joined(node.ways)]
            return {"type": "condition", "branches": branches, **edge(node.next)}
        if node.form in self._questions:
            return {"type": "call", "flow": self._questions[node.form], **edge(node.next)}
        return (node.does or self._known.forms[node.form]) | edge(node.next)


def _joined(branches: list[tuple[str, int]]) -> list[tuple[str, int]]:
    joined: list[tuple[str, int]] = []
    for when, target in branches:
        is_alike = joined and joined[-1][1] == target and len(joined[-1][0]) < 200
        joined.append((f"{joined.pop()[0]} or {when}" if is_alike else when, target))
    return joined
