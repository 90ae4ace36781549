"""Rules and stories as one graph of steps, which `or` forks and checkpoints join."""

from contextlib import suppress
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from runtime.rasa.dialogue.guards import Guards
from runtime.rasa.source import Where

Kind = Literal["user", "action", "text", "listen", "end", "slots", "loop", "checkpoint", "junction"]
"""Stories lead into a checkpoint's `junction`, and on from it through a `checkpoint` step with their conditions."""

NLU_FALLBACK = "nlu_fallback"
DEACTIVATE = "action_deactivate_loop"


@dataclass(eq=False)
class Story:
    """Or a rule."""

    where: Where
    is_rule: bool
    steps: list["Step"] = field(default_factory=list)
    assumptions: int = 0


@dataclass(eq=False)
class Step:
    kind: Kind
    where: Where
    story: Story
    name: str = ""
    """The intent, action, text or form. A `loop` step without one says that no form is active."""
    guards: Guards = ()
    depth: int = 0
    """How many messages and actions of its story come before it."""
    number: int = 0
    next: list["Step"] = field(default_factory=list)


@dataclass
class Steps:
    all: list[Step] = field(default_factory=list)
    stories: list[Story] = field(default_factory=list)
    openings: list[Step] = field(default_factory=list)
    """One empty step before each story that needs no checkpoint to begin."""

    def add(self, step: Step, after: list[Step]) -> Step:
        step.number = len(self.all)
        self.all.append(step)
        step.story.steps.append(step)
        for earlier in after:
            earlier.next.append(step)
        return step

    def leading_to_cycles(self) -> set[Step]:
        sorter, left = TopologicalSorter({step: step.next for step in self.all}), set(self.all)
        with suppress(CycleError):
            sorter.prepare()
        while ready := sorter.get_ready():
            sorter.done(*ready)
            left.difference_update(ready)
        return left
