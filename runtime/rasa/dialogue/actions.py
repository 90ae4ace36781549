"""The nodes that do what an action does. A default action that the project overrides runs on the action server."""

from runtime.rasa.dialogue.steps import DEACTIVATE
from runtime.rasa.known import Json, Known
from runtime.rasa.report import Report
from runtime.rasa.source import Where
from runtime.rasa.templates import Templates
from runtime.translation import tr

FALLBACK = "action_default_fallback"
TWO_STAGE = "action_two_stage_fallback"
RESTART = "action_restart"
SESSION_START = "action_session_start"
EXTRACT_SLOTS = "action_extract_slots"
BACK = "action_back"
_REPHRASE = "action_default_ask_rephrase"
_BUILT_IN = {DEACTIVATE: "deactivate_form", SESSION_START: "session_start", EXTRACT_SLOTS: "extract_slots"}


def builtin(what: str) -> Json:
    return {"type": "builtin", "do": what}


class Actions:
    def __init__(self, known: Known, report: Report) -> None:
        self._known, self._report = known, report

    def admit(self, name: str, where: Where) -> bool:
        """Says whether there is such an action, and reports it if it does less than in Rasa."""
        if name in self._known.forms or name in self._known.actions:
            return True
        if name == BACK:
            self._report.left_out(where, tr("action_back does not undo the previous turn."))
        elif name == TWO_STAGE:
            change = tr("The two-stage fallback has one stage here: it asks the user to rephrase.")
            self._report.changed(where, change)
        elif not self.nodes(name):
            self._report.left_out(where, tr("The domain has no action {name!r}, so this step is skipped.", name=name))
        return bool(self.nodes(name))

    def saying(self, text: str) -> Json:
        return {"type": "response", "text": Templates(self._known).of_text(text)}

    def nodes(self, name: str) -> list[Json]:
        """Of any action but a form."""
        if name in self._known.responses:
            return [{"type": "response", "response": name}]
        if name in self._known.actions:
            return [{"type": "server_action", "action": name}]
        if name in _BUILT_IN:
            return [builtin(_BUILT_IN[name])]
        if name == RESTART:
            return [*self.nodes("utter_restart"), builtin("restart")]
        if name == FALLBACK:
            return self.nodes("utter_default") or [builtin("fallback")]
        if name == TWO_STAGE:
            return self.nodes(_REPHRASE) or self.nodes(FALLBACK)
        if name in (_REPHRASE, BACK):
            return self.nodes("utter_back" if name == BACK else "utter_ask_rephrase")
        return []
