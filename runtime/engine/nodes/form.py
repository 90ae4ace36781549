"""The form node."""

from dataclasses import replace

from runtime.bot.nodes import FormNode
from runtime.engine.forms.open_form import OpenForm
from runtime.engine.forms.replies import answer_aside, ask_next
from runtime.engine.forms.understanding import Offer
from runtime.engine.forms.validation import decide
from runtime.engine.nodes.step import Step, Wait
from runtime.engine.state import Frame
from runtime.engine.turn import Turn


async def run_form(turn: Turn, node: FormNode, frame: Frame, pending: Offer) -> Step:
    """Begins, answers or resumes the form; the offer is empty when the message was about something else."""
    form = OpenForm(turn, node, frame.form) if frame.form else OpenForm.begin(turn, node)
    frame.form = form.state
    # Each value is used once, so that a flow which loops back to this form asks afresh.
    offer = replace(
        pending, values={f.name: pending.values.pop(f.name) for f in node.fields if f.name in pending.values}
    )
    verdict = await decide(form, offer)
    if verdict.complete:
        frame.form = None
    if not verdict.refusals:
        await answer_aside(form, offer)
    if verdict.complete:
        return node.next
    await ask_next(form, offer, verdict)
    return Wait.FOR_USER
