"""Compiles rules and stories into ordinary flows.

They are read into a graph of steps, followed all at once by subset construction, merged, and cut into flows.
"""

from runtime.rasa.dialogue.actions import FALLBACK, Actions
from runtime.rasa.dialogue.automaton import Automaton
from runtime.rasa.dialogue.cutting import Cutter
from runtime.rasa.dialogue.entries import condensed, entries_of
from runtime.rasa.dialogue.findings import note_losses
from runtime.rasa.dialogue.generalising import Guesses, guessed, with_retrieval_rules
from runtime.rasa.dialogue.merging import merged
from runtime.rasa.dialogue.reading import read
from runtime.rasa.dialogue.walking import Walker
from runtime.rasa.known import Json, Known
from runtime.rasa.report import Report
from runtime.rasa.source import Item
from runtime.translation import tr

_LITERAL_POLICIES = ("RulePolicy", "MemoizationPolicy", "AugmentedMemoizationPolicy", "UnexpecTEDIntentPolicy")


def flows_of(
    rules: list[Item], stories: list[Item], policies: list[Item], known: Known, report: Report
) -> tuple[dict[str, Json], dict[str, str]]:
    """The flows by id, and the settings that name flows."""
    actions = Actions(known, report)
    steps = with_retrieval_rules(read(rules, stories, actions, known, report), known, report)
    walker = Walker(steps, known.forms)
    learns = not policies or any(policy.get("name") not in _LITERAL_POLICIES for policy in policies)
    guesses = guessed(walker, steps, known, report) if learns else Guesses()
    automaton = Automaton(walker, guesses, actions, known, _fallback_action(policies, actions, known, report))
    entries = entries_of(automaton, walker, actions, known)
    usual_runs = {form: automaton.usual_run(form) for form in known.forms}
    automaton.complete()
    note_losses(steps.stories, automaton, walker, known, report)
    nodes, numbers = merged(automaton.nodes)
    entries = condensed(entries, nodes, numbers, known)
    cut = Cutter(nodes, entries, {form: numbers[run] for form, run in usual_runs.items()}, known)
    return cut.flows, cut.settings


def _fallback_action(policies: list[Item], actions: Actions, known: Known, report: Report) -> str:
    for policy in policies:
        if policy.get("enable_fallback_prediction") is False:
            change = tr("Where no rule or story fits, the fallback flow runs all the same.")
            report.changed(policy.at("enable_fallback_prediction"), change)
        if name := str(policy.get("core_fallback_action_name") or ""):
            if name in known.forms:
                report.left_out(policy.at("core_fallback_action_name"), tr("A form cannot be the fallback action."))
            elif actions.admit(name, policy.at("core_fallback_action_name")):
                return name
    return FALLBACK
