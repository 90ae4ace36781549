"""A validator on a table of answers: each row fills in the form as a user would."""

import re
from typing import Any, Literal

from runtime.bot.slots import FormField
from runtime.engine.answers import Unreadable, read_answer
from runtime.engine.events import Record
from runtime.engine.forms.hooks import fetch_choices
from runtime.engine.forms.offer import Offer
from runtime.engine.forms.open_form import REJECTED_SLOT, OpenForm
from runtime.engine.forms.validation import Verdict, decide, take_in_passing
from runtime.engine.ports import Declined
from runtime.testing.trials.bench import Bench, Run, Stop, TrialReport, check_length
from runtime.testing.trials.roles import NotTriable
from runtime.translation import tr

MAX_ROWS = 200
_NTH_CHOICE = re.compile(r"#([1-9]\d{0,3})")


class RowResult(Record):
    outcome: Literal["accepted", "changed", "rejected", "declined", "incomplete", "crashed"]
    reached: bool
    """Whether the row got as far as the tried script."""
    given: dict[str, Any]
    """What the script got, by field."""
    changes: dict[str, Any]
    """What it made of that. A value that it has removed is null."""
    message: str | None
    """Of a rejection."""
    fields: list[str]
    """The one that is refused, or those that are missing."""
    report: TrialReport


class RowResults(Record):
    rows: list[RowResult]
    stopped: Stop | None


async def try_rows(bench: Bench, rows: list[dict[str, str]]) -> RowResults:
    if len(rows) > MAX_ROWS:
        raise NotTriable(tr("A table holds at most {limit} rows, not {count}.", limit=MAX_ROWS, count=len(rows)))
    for row in rows:
        for text in row.values():
            check_length(text)
    results = [await _try_row(bench, row) for row in rows if not bench.stopped]
    return RowResults(rows=results, stopped=bench.stopped if len(results) < len(rows) else None)


async def _try_row(bench: Bench, row: dict[str, str]) -> RowResult:
    verdict: Verdict | None = Verdict()
    async with bench.run() as run:
        form = run.open_form()
        try:
            verdict = await _fill_in(form, row)
        except Declined:
            verdict = None
    return _result(run, form, verdict)


async def _fill_in(form: OpenForm, row: dict[str, str]) -> Verdict:
    for field in form.node.fields:
        if text := row.get(field.name, "").strip():
            verdict = await take_in_passing(form, {field.name: await _read(form, field, text)})
            if verdict.refusals:
                return verdict
    return await decide(form, Offer())


async def _read(form: OpenForm, field: FormField, text: str) -> object:
    if not form.counts(field) or form.awaits_other_answers(field):
        return text  # the form drops it, or reads it when it can
    await fetch_choices(form, field)
    if (nth := _NTH_CHOICE.fullmatch(text)) and (fetched := form.state.choices.get(field.name)) and fetched.values:
        text = list(fetched.values)[: int(nth[1])][-1]
    try:
        return read_answer(text, form.expected(field))
    except Unreadable as unreadable:
        return unreadable


def _result(run: Run, form: OpenForm, verdict: Verdict | None) -> RowResult:
    report, given = run.report(), _by_field(run, form, run.scripts.given)
    result = RowResult(
        outcome="accepted",
        reached=run.scripts.reached,
        given=run.shown(given),
        changes={},
        message=None,
        fields=[],
        report=report,
    )
    if report.failure:
        result.outcome = "crashed"
    elif verdict is None:
        result.outcome = "declined"
    elif verdict.refusals:
        name, rejection = next(iter(verdict.refusals.items()))
        result.outcome, result.message = "rejected", run.turn.mask.text(rejection.message)
        result.fields = [] if name == REJECTED_SLOT else [name]
    elif not verdict.complete:
        result.outcome, result.fields = "incomplete", [field.name for field in form.missing_fields()]
    else:
        returned = _by_field(run, form, run.scripts.returned)
        # By repr, since 1 == 1.0 == True.
        changed = [name for name in given | returned if repr(given.get(name)) != repr(returned.get(name))]
        result.changes = run.shown({name: returned.get(name) for name in changed})
        report.slots = {name: value for name, value in report.slots.items() if name not in changed}
        result.outcome = "changed" if changed else "accepted"
    return result


def _by_field(run: Run, form: OpenForm, value: Any) -> dict[str, object]:
    """A form validator deals in all fields, and a field validator in one."""
    if not run.scripts.reached:
        return {}
    return dict(value or {}) if form.node.validator else {form.node.fields[0].name: value}
