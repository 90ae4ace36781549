"""One run of an action, or of one of a form's hooks."""

from typing import Any

from runtime.bot.nodes import ActionNode, FormNode
from runtime.engine.events import Record
from runtime.engine.forms.hooks import compute_required_fields, fetch_choices
from runtime.engine.forms.offer import Offer
from runtime.engine.forms.open_form import OpenForm
from runtime.engine.mappings import Situation, mapped_value
from runtime.engine.nodes.step import Visit
from runtime.engine.nodes.work import act
from runtime.engine.ports import Declined
from runtime.engine.state import Answer, FormState
from runtime.testing.trials.bench import Bench, Run, TrialReport


class OnceResult(Record):
    returned: Any
    """An extractor's value, the choices' values by label, or the names of the required fields."""
    declined: bool
    report: TrialReport


async def try_once(bench: Bench) -> OnceResult:
    returned, declined = None, False
    async with bench.run() as run:
        try:
            returned = await _call(run)
        except Declined:
            declined = True
    role = bench.trial.role
    name = role.field if role.kind == "extractor" and role.field else ""
    run.turn.mask.learn_from({name: returned})
    run.turn.finish()  # again, as the value may be sensitive
    return OnceResult(returned=run.shown({name: returned})[name], declined=declined, report=run.report())


async def _call(run: Run) -> object:
    turn, node, slots = run.turn, run.node, run.turn.state.slots
    if isinstance(node, ActionNode):
        return await act(Visit(turn, turn.state.stack[-1], Offer()), node)
    assert isinstance(node, FormNode)
    field = node.fields[0]
    if field.mappings:
        return await mapped_value(turn, field, field.mappings, Situation(slots))
    if field.choices_from:
        form = OpenForm(turn, node, FormState())
        await fetch_choices(form, field)
        return form.choices(field)
    # An open form shows scripts its own answers, not the slots of the same names.
    answers = {name: Answer(type="text", given=value, value=value) for name, value in slots.items()}
    form = OpenForm(turn, node, FormState(answers=answers))
    await compute_required_fields(form)
    return form.state.required
