"""Follows each run of a form from step to step.

A run is counted on the day and the deployment on which it began, and at any time in exactly one place: as completed,
as stopped at a step, or as open at one. So the parts of a funnel add up in every period.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from django.db.backends.utils import CursorWrapper
from pydantic import TypeAdapter

from runtime.bot.model import Bot
from runtime.bot.nodes import FormNode
from runtime.conversations.statements import marks, write_rows
from runtime.conversations.store import NewTurn
from runtime.engine.events import Place
from runtime.engine.state import FormState, Frame
from runtime.insights.ledger import Cell, Ledger, name_of

Ending = Literal["silent", "cancelled", "attempts", "failed"]
Form = tuple[str, str]

# The steps that are no fields, whose names never start with _.
START, CORRECTING, CONFIRMING = "_start", "_correcting", "_confirming"
PATIENCE = timedelta(hours=1)
"""After so long without a turn, an open run counts as stopped, until its user comes back."""

_READ = "SELECT conversation_id, runs FROM insights_openforms WHERE conversation_id IN {}"
_WRITE = """
    INSERT INTO insights_openforms (conversation_id, bot_id, runs, in_progress_until) VALUES {}
    ON CONFLICT (conversation_id) DO UPDATE SET runs = excluded.runs, in_progress_until = excluded.in_progress_until
"""
_DELETE = "DELETE FROM insights_openforms WHERE conversation_id IN ({})"


@dataclass(slots=True, eq=False)
class Run:
    form: Form
    began: Cell
    step: str = START
    asked: list[str] = field(default_factory=list)

    def count(self, ledger: Ledger, what: Ending | Literal["open", "asked"], amount: int = 1) -> None:
        ledger.add(self.began, "step", name_of(*self.form, self.step, what), amount)

    def rest(self, ledger: Ledger, step: str, how: Ending | Literal["open"]) -> None:
        self.step = step
        self.count(ledger, how)
        if step not in self.asked:
            self.asked.append(step)
            self.count(ledger, "asked")


RUNS = TypeAdapter(list[Run])


class FormRuns:
    """The open runs of one batch's conversations, each in the order of its stack."""

    def __init__(self, cursor: CursorWrapper, turns: list[NewTurn], now: datetime) -> None:
        self._cursor, self._now = cursor, now
        self._open: dict[int, list[Run]] = {}
        self._latest: dict[int, NewTurn] = {}
        if waiting := [turn.conversation_id for turn in turns if _may_have_an_open_form(turn)]:
            cursor.execute(_READ.format(marks(len(waiting))), waiting)
            self._open = {conversation: RUNS.validate_json(runs) for conversation, runs in cursor.fetchall()}

    def follow(self, turn: NewTurn, bot: Bot, cell: Cell, ledger: Ledger) -> None:
        before = self._open.get(turn.conversation_id, [])
        after = _Following(turn, bot, cell, ledger, before).to_the_end()
        if before or after:
            self._open[turn.conversation_id], self._latest[turn.conversation_id] = after, turn

    def write(self) -> None:
        rows, ended = [], []
        for conversation, turn in self._latest.items():
            if runs := self._open[conversation]:
                until = max(self._now + PATIENCE, turn.state.handover.until if turn.state.handover else self._now)
                rows.append((conversation, turn.address.bot, RUNS.dump_json(runs).decode(), int(until.timestamp())))
            else:
                ended.append((conversation,))
        write_rows(self._cursor, _WRITE, rows)
        write_rows(self._cursor, _DELETE, ended)


def _may_have_an_open_form(turn: NewTurn) -> bool:
    """Parsing the state would take as long as the reading that this spares."""
    return '"form":{' in turn.at.stored_state


class _Following:
    """Takes the open runs out of the counts, and puts each back where this turn has left it."""

    def __init__(self, turn: NewTurn, bot: Bot, cell: Cell, ledger: Ledger, before: list[Run]) -> None:
        self._turn, self._bot, self._cell, self._ledger = turn, bot, cell, ledger
        self._before, self._runs = before, list(before)

    def to_the_end(self) -> list[Run]:
        for run in self._before:
            run.count(self._ledger, "open", -1)
        self._read_events()
        # Of two runs of one form, one just begun outlives an old one, and the upper of two old ones is left first.
        self._runs.sort(key=lambda run: run in self._before)
        waiting = [((frame.flow, frame.node), frame.form) for frame in self._turn.state.stack if frame.form]
        places, kept = [form for form, _ in waiting], []
        for run in self._runs:
            if run.form in places:
                places.remove(run.form)
                kept.append(run)
            else:
                run.rest(self._ledger, run.step, self._why_dropped(run))
        self._runs = sorted(kept, key=lambda run: run not in self._before)
        still_open = []
        for form, state in reversed(waiting):
            still_open.append(run := self._take(form))
            run.rest(self._ledger, _step_of(state), "open")
        return still_open[::-1]

    def _read_events(self) -> None:
        entered: Place | None = None
        is_refused = False
        for event in self._turn.events:
            if event.type == "NodeEnteredEvent":
                entered, is_refused = event.payload, False
            elif entered is None:
                continue
            elif event.type == "FormValidationErrorEvent":
                is_refused = True
            elif event.type == "FormValidationSuccessEvent":
                run = self._take((entered.flow, entered.node))
                self._ledger.add(run.began, "completed", name_of(*run.form))
            elif event.type == "FormEvent" and event.payload.did == "began":
                self._runs.append(self._begin((entered.flow, entered.node)))
            elif event.type == "FormEvent":
                run = self._take((entered.flow, entered.node))
                run.rest(self._ledger, event.payload.field or (CORRECTING if is_refused else run.step), "attempts")

    def _begin(self, form: Form) -> Run:
        self._ledger.add(self._cell, "begun", name_of(*form))
        return Run(form, self._cell)

    def _take(self, form: Form) -> Run:
        """The form's topmost run. Without one, a later node has gone back to the form, which begins another."""
        if not (run := next((run for run in reversed(self._runs) if run.form == form), None)):
            return self._begin(form)
        self._runs.remove(run)
        return run

    def _why_dropped(self, run: Run) -> Ending:
        before = self._turn.state_before
        failures = (event.payload for event in self._turn.events if event.type == "FailureEvent")
        has_failed = any(
            f.cause != "gave_up" and f.place and (f.place.flow, f.place.node) == run.form for f in failures
        )
        if has_failed or any(_is_gone(frame, self._bot) for frame in before.stack):
            return "failed"
        minutes, now = self._bot.settings.session.expires_after_minutes, self._turn.state.last_active
        away = (now - before.last_active) / timedelta(minutes=1) if now and before.last_active else 0
        return "silent" if 0 < minutes < away and run in self._before and not before.handover else "cancelled"


def _step_of(form: FormState) -> str:
    return form.asked or {"asking": START, "confirming": CONFIRMING}.get(form.phase, CORRECTING)


def _is_gone(frame: Frame, bot: Bot) -> bool:
    """As after a rollback."""
    node = flow.by_id.get(frame.node) if (flow := bot.flows.get(frame.flow)) else None
    return not isinstance(node, FormNode) if frame.form else node is None
