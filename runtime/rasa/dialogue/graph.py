"""All that a bot does, as one graph, before it is cut into flows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from runtime.rasa.known import Json

END = 0
"""The node at which a flow ends, so that an open form asks again."""


@dataclass
class Node:
    kind: Literal["do", "form", "wait", "condition"]
    next: int = END
    ways: list[tuple[str, int]] = field(default_factory=list)
    """A wait's options by intent, or a condition's branches."""
    does: Json = field(default_factory=dict)
    form: str = ""
    """The one that it runs, or that it holds up by waiting."""
    usual: dict[str, int] = field(default_factory=dict)
    """Where a wait's intents would lead without it."""

    @property
    def targets(self) -> list[int]:
        return [target for target in (self.next, *(target for _, target in self.ways)) if target != END]


def reachable(nodes: list[Node], starts: list[int]) -> Iterator[int]:
    """The nearest first."""
    reached = list(dict.fromkeys(start for start in starts if start != END))
    seen = set(reached)
    for number in reached:
        yield number
        for target in nodes[number].targets:
            if target not in seen:
                seen.add(target)
                reached.append(target)
