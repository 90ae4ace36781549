"""What a bot does unless one of its flows overrides it. A `builtin` node does the same from inside a flow."""

from runtime.engine import reminders, stack
from runtime.engine.forms.open_form import waiting_form
from runtime.engine.intents import intents_of
from runtime.engine.routing import intent_buttons
from runtime.engine.state import Frame
from runtime.engine.turn import Turn

SUGGESTIONS = 5


def restart(turn: Turn, running: Frame | None = None) -> None:
    leave_behind(turn, running, slots_too=True)
    turn.state.last_active = None
    reminders.cancel(turn)


def start_session(turn: Turn, running: Frame | None = None) -> None:
    leave_behind(turn, running, slots_too=not turn.bot.settings.session.carry_over_slots)


def leave_behind(turn: Turn, running: Frame | None, *, slots_too: bool) -> None:
    for errand in stack.errands(turn.state.stack):
        if errand[-1] is not running:
            stack.remove(turn, errand)
    turn.restarted = True
    if slots_too:
        turn.set_slots(dict.fromkeys(turn.state.slots))
        turn.state.slots.clear()
        turn.set_slots(turn.bot.initial_slots())


def deactivate_form(turn: Turn, running: Frame | None = None) -> bool:
    """Leaves the latest errand that waits for the user, if there is one."""
    errand = next((errand for errand in reversed(stack.errands(turn.state.stack)) if errand[-1] is not running), None)
    if errand:
        _leave(turn, errand)
    return errand is not None


def close_forms(turn: Turn) -> None:
    for errand in stack.errands(turn.state.stack):
        if errand[-1].form:
            _leave(turn, errand)


def _leave(turn: Turn, errand: list[Frame]) -> None:
    if (form := waiting_form(turn, errand[-1])) and not form.node.keeps_answers:
        form.store(form.state.prefills)
    stack.remove(turn, errand)


def fall_back(turn: Turn) -> None:
    intents = intents_of(turn.bot)
    suggested = intents.sharing_most_words(turn.text, intents.startable(turn), SUGGESTIONS)
    turn.say(turn.phrases.not_understood, intent_buttons(turn, suggested))
