"""Finds the flows and nodes of one version in another, under whatever names they have there."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from runtime.bot.model import Bot, Flow
from runtime.bot.nodes import FormNode, Node
from runtime.engine.events import Place
from runtime.engine.model_calls import function_name
from runtime.engine.state import State

Named = TypeVar("Named")


class Renames:
    def __init__(self, old: Bot, new: Bot) -> None:
        self._flows = _paired(old.flows, new.flows, [lambda flow: [_content(node) for node in flow.nodes], _ids])
        self._nodes: dict[tuple[str, str], str] = {}
        self.functions: dict[str, str] = {}
        """A form's function is named after it. These are the new names, by the old."""
        for name, flow in old.flows.items():
            if counterpart := new.flows.get(self._flows.get(name, name)):
                for before, after in _paired(flow.by_id, counterpart.by_id, [_content, lambda n: n.type]).items():
                    self._nodes[name, before] = after
                    if isinstance(flow.by_id[before], FormNode):
                        self.functions[function_name("fill", before)] = function_name("fill", after)

    def place(self, old: Place) -> Place:
        return Place(flow=self._flows.get(old.flow, old.flow), node=self._nodes.get((old.flow, old.node), old.node))

    def state(self, old: State) -> State:
        """A copy, made as storage makes it."""
        state = State.model_validate_json(old.model_dump_json())
        for frame in state.stack:
            frame.finished = {self._nodes.get((frame.flow, at), at): form for at, form in frame.finished.items()}
            place = self.place(Place(flow=frame.flow, node=frame.node))
            frame.flow, frame.node = place.flow, place.node
        return state


def _paired(
    old: Mapping[str, Named], new: Mapping[str, Named], likenesses: Sequence[Callable[[Named], object]]
) -> dict[str, str]:
    """Each name that has gone, with one that has come for something alike. The closest likeness comes first."""
    pairs: dict[str, str] = {}
    for likeness in likenesses:
        taken, come = set(pairs.values()), dict[str, list[str]]()
        for name in (name for name in new if name not in old and name not in taken):
            come.setdefault(repr(likeness(new[name])), []).append(name)
        for name in [name for name in old if name not in new and name not in pairs]:
            if alike := come.get(repr(likeness(old[name]))):
                pairs[name] = alike.pop(0)
    return pairs


def _ids(flow: Flow) -> list[str]:
    return list(flow.by_id)


def _content(node: Node) -> dict[str, Any]:
    """Without any name that a renaming changes."""
    content = node.model_dump(exclude={"id", "position"})
    for *outer, key in _references(node):
        inner: Any = content
        for step in outer:
            inner = inner[step]
        inner[key] = None
    return content


def _references(node: Node) -> Iterator[tuple[str | int, ...]]:
    for location, part in node.with_inner_parts():
        yield from ((*location, *found.location) for found in part.references() if found.kind != "intent")
