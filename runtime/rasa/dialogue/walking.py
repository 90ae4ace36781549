"""Follows single rules and stories from one move to the next: past slots and checkpoints, and through forms."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from runtime.engine.forms.open_form import REQUESTED_SLOT
from runtime.rasa.dialogue.guards import NO_FORM, Guards, exclude_each_other, updated
from runtime.rasa.dialogue.steps import DEACTIVATE, Step, Steps

MAX_WAYS = 500
"""Between two moves. Each `or` of slots multiplies them."""


class Cursor(NamedTuple):
    """A rule or story that has come as far as a move: a message, an action, or its end."""

    step: int
    form: str = ""
    """The one that it takes to be active."""
    guards: Guards = ()
    """Of a story, all that it has assumed so far. Of a rule, what has yet to be tested."""
    recent: Guards = ()
    """Those that can only be from this turn: the entities, and what its actions have set."""


class Passage(NamedTuple):
    """How a story goes on from running a form."""

    finished: list[Cursor]
    finished_later: list[Cursor]
    """After interruptions."""


class Walker:
    def __init__(self, steps: Steps, forms: Collection[str]) -> None:
        self.steps, self._forms = steps.all, forms
        self._circling = steps.leading_to_cycles()
        self.too_many_ways: list[Step] = []
        self._after: dict[Cursor, list[Cursor]] = {}
        self._passages: dict[Cursor, Passage] = {}
        self.openings: dict[str, list[Cursor]] = defaultdict(list)
        """By the intent that they begin with. All these tables hold cursors that stand before their key."""
        self.sequels: dict[str, list[Cursor]] = defaultdict(list)
        """By the action that they begin with."""
        self.interruptions: dict[str, dict[str, list[Cursor]]] = {form: defaultdict(list) for form in forms}
        self.replies: dict[str, list[Cursor]] = defaultdict(list)
        """The later messages of stories, by intent."""
        self.form_runs: dict[str, list[Cursor]] = defaultdict(list)
        """Of stories, by form."""
        self._index([cursor for opening in steps.openings for cursor in self._first_moves(opening)])

    def is_rule(self, cursor: Cursor) -> bool:
        return self.steps[cursor.step].story.is_rule

    def _first_moves(self, opening: Step) -> Iterable[Cursor]:
        return self.past_listening(self._ahead(Cursor(opening.number, guards=opening.guards)))

    def past_listening(self, cursors: Iterable[Cursor]) -> Iterable[Cursor]:
        for cursor in cursors:
            yield from self.after(cursor) if self.steps[cursor.step].kind == "listen" else [cursor]

    def _index(self, first_moves: list[Cursor]) -> None:
        for cursor in first_moves:
            if (step := self.steps[cursor.step]).kind == "action":
                self.sequels[step.name].append(cursor)
            elif step.kind == "user":
                (self.interruptions[cursor.form] if cursor.form else self.openings)[step.name].append(cursor)
        reached, seen = list(first_moves), {cursor[:2] for cursor in first_moves}
        for cursor in reached:
            if self.runs_form(cursor) and not any(map(self.is_rule, self.after(cursor))):
                self.form_runs[self.steps[cursor.step].name].append(cursor)
            for later in self.after(cursor):
                if later[:2] not in seen:
                    seen.add(later[:2])
                    reached.append(later)
                    self._index_message(later, cursor)

    def _index_message(self, cursor: Cursor, previous: Cursor) -> None:
        if (step := self.steps[cursor.step]).kind == "user":
            if not step.story.is_rule:
                self.replies[step.name].append(cursor)
            if cursor.form and self.runs_form(previous):
                self.interruptions[cursor.form][step.name].append(cursor)

    def runs_form(self, cursor: Cursor) -> bool:
        return self.steps[cursor.step].kind == "action" and self.steps[cursor.step].name in self._forms

    def after(self, cursor: Cursor) -> list[Cursor]:
        """The moves that may follow this one."""
        if cursor not in self._after:
            self._after[cursor] = self._next_moves(cursor)
        return self._after[cursor]

    def _next_moves(self, cursor: Cursor) -> list[Cursor]:
        step = self.steps[cursor.step]
        if step.kind == "user":
            about_turn = ("slot", "turn") if step.depth == 0 else ("slot",)
            kept = tuple(guard for guard in cursor.guards if guard.about in about_turn)
            entities = tuple(guard for guard in step.guards if guard.about == "entity")
            moves = self._ahead(cursor._replace(guards=updated(kept, step.guards)))
            return [move._replace(recent=entities) for move in moves]
        if self.runs_form(cursor):
            kept = tuple(guard for guard in cursor.guards if guard.about == "slot" and guard.name != REQUESTED_SLOT)
            moves = self._ahead(Cursor(cursor.step, step.name, kept))
            return [self._once_form_has_run(move) for move in self.past_listening(moves)]
        return self._ahead(cursor._replace(form="") if step.name == DEACTIVATE else cursor)

    def _once_form_has_run(self, cursor: Cursor) -> Cursor:
        """Another action can follow only if the form is done."""
        step = self.steps[cursor.step]
        if cursor.form and (step.kind in ("user", "end") or step.name == cursor.form):
            return cursor
        kept = tuple(guard for guard in cursor.guards if guard.name != REQUESTED_SLOT and guard != NO_FORM)
        return Cursor(cursor.step, "", kept, tuple(guard for guard in cursor.recent if guard in kept))

    def _ahead(self, start: Cursor) -> list[Cursor]:
        moves: dict[Cursor, None] = {}
        passed, seen = [start], {start}
        for cursor in passed:
            for step in self.steps[cursor.step].next:
                later = cursor._replace(step=step.number)
                if step.kind not in ("slots", "loop", "checkpoint", "junction"):
                    moves[later] = None
                elif (known := self._knowing(later, step)) and known not in seen:
                    seen.add(known)
                    passed.append(known)
            if len(passed) > MAX_WAYS + len(self.steps):
                self.too_many_ways.append(self.steps[start.step])
                break
        return list(moves)

    def _knowing(self, cursor: Cursor, step: Step) -> Cursor | None:
        if step.kind == "loop":
            is_condition = step.story.is_rule and step.depth == 0 and not step.name
            return cursor._replace(form=step.name, guards=updated(cursor.guards, [NO_FORM] * is_condition))
        if step.kind == "checkpoint" and exclude_each_other(cursor.guards, step.guards):
            return None
        if step.kind == "junction" and step in self._circling:  # or each round would gather new combinations
            return cursor._replace(guards=cursor.recent)
        if not step.guards:
            return cursor
        return cursor._replace(guards=updated(cursor.guards, step.guards), recent=updated(cursor.recent, step.guards))

    def through_form(self, run: Cursor) -> Passage:
        if run not in self._passages:
            self._passages[run] = self._passage(run)
        return self._passages[run]

    def _passage(self, run: Cursor) -> Passage:
        form, passage = self.steps[run.step].name, Passage([], [])
        inside, seen = [(run, False)], {run.step}
        for cursor, was_interrupted in inside:
            for later in self.after(cursor):
                if not later.form and self.runs_form(cursor):
                    (passage.finished_later if was_interrupted else passage.finished).append(later)
                elif later.form == form and later.step not in seen:
                    seen.add(later.step)
                    if not self.runs_form(later):
                        inside.append((later, was_interrupted or self.steps[later.step].kind != "user"))
                    elif self.steps[later.step].name == form:
                        inside.append((later, was_interrupted))
        return passage
