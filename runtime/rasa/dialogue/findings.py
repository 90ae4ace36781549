"""Reports the steps that the flows do not follow."""

from runtime.rasa.dialogue.automaton import Automaton
from runtime.rasa.dialogue.entries import FIXED_INTENTS
from runtime.rasa.dialogue.steps import NLU_FALLBACK, Step, Story
from runtime.rasa.dialogue.walking import Walker
from runtime.rasa.known import Known
from runtime.rasa.report import Report
from runtime.translation import tr


def note_losses(stories: list[Story], automaton: Automaton, walker: Walker, known: Known, report: Report) -> None:
    for step in filter(None, [automaton.first_simplified, *walker.too_many_ways[:1]]):
        message = tr("The stories overlap in too many ways. From about here on, only some of those are followed.")
        report.changed(step.where, message)
    for story in stories:
        for step in story.steps:
            if message := _loss(step, automaton, known):
                report.left_out(step.where, message)
                break


def _loss(step: Step, automaton: Automaton, known: Known) -> str:
    if step.kind == "user" and step.name == NLU_FALLBACK and step.depth and not _follows_form(step, known):
        return tr("A message that is not understood goes to the fallback flow, so nothing leads past this step.")
    if step.kind not in ("action", "text", "end") or step in automaton.taken or _is_premise(step):
        return ""
    if (winner := automaton.overruled.get(step)) and winner.story is not step.story:
        place = f"{winner.where.file}:{winner.where.line}"
        if step.kind == "end":
            return tr("The bot does not stop after this step, since {place} goes on in the same case.", place=place)
        return tr("This step never runs, since {place} goes another way in the same case.", place=place)
    if step.kind == "end" or step.name in (*known.forms, *FIXED_INTENTS.values()):
        return ""
    return tr("No conversation reaches this step.")


def _is_premise(step: Step) -> bool:
    """A first action says when its story applies."""
    return step.depth == 0 and not any(earlier.kind == "checkpoint" for earlier in step.story.steps)


def _follows_form(step: Step, known: Known) -> bool:
    return any(other.depth == step.depth - 1 and other.name in known.forms for other in step.story.steps)
