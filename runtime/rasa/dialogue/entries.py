"""The ways into the graph: by an intent, by an intent while a form is open, and in place of a default."""

from dataclasses import dataclass, field, replace

from runtime.rasa.dialogue.actions import BACK, EXTRACT_SLOTS, RESTART, SESSION_START, Actions
from runtime.rasa.dialogue.automaton import Automaton
from runtime.rasa.dialogue.graph import END, Node
from runtime.rasa.dialogue.guards import asking_for
from runtime.rasa.dialogue.steps import DEACTIVATE, NLU_FALLBACK
from runtime.rasa.dialogue.walking import Walker
from runtime.rasa.known import Known
from runtime.rasa.templates import literal

FIXED_INTENTS = {"restart": RESTART, "session_start": SESSION_START, "back": BACK}
"""No rule can change what these do."""
_OVERRIDES = {DEACTIVATE: "deactivate_form", EXTRACT_SLOTS: "extract_slots", "action_listen": "listen"}


@dataclass
class Entry:
    """Each becomes a flow."""

    name: str
    node: int
    intents: list[str] = field(default_factory=list)
    form: str = ""
    when: str = ""
    asked: str = ""
    setting: str = ""
    otherwise: int | None = None
    """What its intents would lead to without it."""


def entries_of(automaton: Automaton, walker: Walker, actions: Actions, known: Known) -> list[Entry]:
    intents = [intent for intent in known.intents if intent not in (*FIXED_INTENTS, NLU_FALLBACK)]
    entries = [Entry(name, automaton.start(name), [name], otherwise=automaton.fallback) for name in intents]
    for form, interruptions in walker.interruptions.items():
        # A rule for the form that begins with an action may come to apply after any intent.
        concerns_all = any(one.form == form != action for action, some in walker.sequels.items() for one in some)
        for intent in (intent for intent in intents if concerns_all or intent in interruptions):
            node, usual = automaton.interruption(intent, form), automaton.start(intent, form)
            entries.append(Entry(f"{intent}_in_{form}", node, [intent], form, otherwise=usual))
    return [*entries, _fallback(automaton, walker, known), *_defaults(automaton, actions, known)]


def _fallback(automaton: Automaton, walker: Walker, known: Known) -> Entry:
    """A message without an intent is what Rasa calls `nlu_fallback`."""
    in_forms = [
        (f"active_form == {literal(form)}", automaton.interruption(NLU_FALLBACK, form))
        for form, interruptions in walker.interruptions.items()
        if NLU_FALLBACK in interruptions
    ]
    unclear = automaton.add(Node("condition", automaton.start(NLU_FALLBACK), in_forms))
    test = f"latest_intent in [none, '{NLU_FALLBACK}']" if NLU_FALLBACK in known.intents else "not latest_intent"
    node = automaton.add(Node("condition", automaton.fallback, [(test, unclear)]))
    return Entry("fallback", node, setting="fallback_flow")


def _defaults(automaton: Automaton, actions: Actions, known: Known) -> list[Entry]:
    entries = [Entry("start_over", automaton.chain(actions.nodes(RESTART)), setting="restart_flow")]
    for intent in ("session_start", "back"):
        if deeds := actions.nodes(action := FIXED_INTENTS[intent]):
            setting = "session_start_flow" if action == SESSION_START and action in known.actions else ""
            entries.append(Entry(intent, automaton.chain(deeds), [intent], setting=setting))
    for action, name in _OVERRIDES.items():
        if action in known.actions:
            entries.append(Entry(name, automaton.chain(actions.nodes(action)), setting=f"{name}_flow"))
    return entries


def condensed(entries: list[Entry], nodes: list[Node], numbers: list[int], known: Known) -> list[Entry]:
    """For the merged graph: without those that change nothing, and with one for all intents that do the same."""
    kept: dict[object, Entry] = {}
    for entry in entries:
        entry = replace(entry, node=numbers[entry.node])
        if entry.otherwise is None:
            kept[entry.name] = entry
        elif entry.node != numbers[entry.otherwise]:
            first = nodes[entry.node]
            if first.kind == "condition" and len(first.ways) == 1 and first.next == numbers[entry.otherwise]:
                entry.when, entry.node = first.ways[0]
            for asked in known.forms[entry.form]["fields"] if entry.form else ():
                if entry.when == asking_for(asked["name"]).test:
                    entry.when, entry.asked = "", asked["name"]
            if (same := kept.setdefault((entry.node, entry.form, entry.when, entry.asked), entry)) is not entry:
                same.intents += entry.intents
    return sorted(kept.values(), key=lambda entry: (bool(entry.form), entry.node == END))
