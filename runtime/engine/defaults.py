"""What a bot does unless one of its flows overrides it. A `builtin` node does the same from inside a flow."""

from contextlib import suppress

from runtime.engine import slot_values, stack
from runtime.engine.forms.open_form import waiting_form
from runtime.engine.intents import intents_of
from runtime.engine.mappings import Situation, mapped_value
from runtime.engine.ports import Declined, Rejection, StepFailed
from runtime.engine.routing import intent_buttons
from runtime.engine.state import Frame
from runtime.engine.turn import Turn

SUGGESTIONS = 5


def restart(turn: Turn, running: Frame | None = None) -> None:
    _leave_behind(turn, running, slots_too=True)
    turn.state.last_active = None


def start_session(turn: Turn, running: Frame | None = None) -> None:
    _leave_behind(turn, running, slots_too=not turn.bot.settings.session.carry_over_slots)


def _leave_behind(turn: Turn, running: Frame | None, *, slots_too: bool) -> None:
    for errand in stack.errands(turn.state.stack):
        if errand[-1] is not running:
            stack.remove(turn, errand)
    turn.restarted = True
    if slots_too:
        turn.set_slots(dict.fromkeys(turn.state.slots))
        turn.state.slots.clear()


def deactivate_form(turn: Turn, running: Frame | None = None) -> bool:
    """Leaves the latest errand that waits for the user, if there is one."""
    errand = next((errand for errand in reversed(stack.errands(turn.state.stack)) if errand[-1] is not running), None)
    if errand:
        if form := waiting_form(turn, errand[-1]):
            form.store(form.state.prefills)
        stack.remove(turn, errand)
    return errand is not None


def fall_back(turn: Turn) -> None:
    intents = intents_of(turn.bot)
    startable = [intent for intent in intents.by_name if intents.flow_for(turn, intent)]
    suggested = intents.sharing_most_words(turn.text, startable, SUGGESTIONS)
    turn.say(turn.phrases.not_understood, intent_buttons(turn, suggested))


async def extract_slots(turn: Turn) -> None:
    """Fills the bot's own slots from the message. An open form sees to its fields itself."""
    form = next(filter(None, (waiting_form(turn, frame) for frame in reversed(turn.state.stack))), None)
    for slot in turn.bot.settings.slots:
        if not slot.mappings or (form and form.node.field(slot.name)):
            continue
        slots, choices = turn.state.slots, slot_values.written_choices(slot)
        with suppress(Declined):
            try:
                if (offered := await mapped_value(turn, slot, slot.mappings, Situation(slots))) is not None:
                    given = slot_values.typed(
                        turn, slot, offered, choices, slot_values.expected(turn, slot, choices, slots)
                    )
                    turn.assign_slots({slot.name: await slot_values.accepted(turn, slot, given, choices, slots)})
            except Rejection as rejection:
                turn.say(rejection.message)
            except StepFailed as error:
                turn.record_failure(error.failure)  # or one broken extractor would stop every message
