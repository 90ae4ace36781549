"""Fills the bot's own slots from a message."""

from contextlib import suppress

from runtime.bot.slots import Slot
from runtime.engine import slot_values
from runtime.engine.action_server import effects
from runtime.engine.action_server.calling import call
from runtime.engine.forms.open_form import waiting_form
from runtime.engine.mappings import Situation, applies, mapped_value
from runtime.engine.ports import Declined, Rejection, StepFailed
from runtime.engine.turn import Turn


async def extract_slots(turn: Turn) -> None:
    """An open form sees to its fields itself."""
    form = next(filter(None, (waiting_form(turn, frame) for frame in reversed(turn.state.stack))), None)
    judge, found = turn.bot.settings.slot_validation_action, dict[str, object]()
    for slot in turn.bot.settings.slots:
        if slot.mappings and not (form and form.node.field(slot.name)):
            value = await _value_of(turn, slot, turn.state.slots | found)
            found |= {} if value is None else {slot.name: value}
    mappings = (mapping for slot in turn.bot.settings.slots for mapping in slot.mappings if mapping.action)
    situation = Situation(turn.state.slots)
    for action in dict.fromkeys(
        m.action or "" for m in mappings if m.source == "action" and applies(turn, m, situation)
    ):
        found |= await _from_server(turn, action, found, None)
    # Nothing is stored before the server has agreed, so that no unchecked value stays if it is down.
    turn.assign_slots(found | await _from_server(turn, judge, found, found) if judge else found)


async def _value_of(turn: Turn, slot: Slot, slots: dict[str, object]) -> object:
    choices = slot_values.written_choices(slot)
    with suppress(Declined):
        try:
            if (offered := await mapped_value(turn, slot, slot.mappings, Situation(slots))) is not None:
                given = slot_values.typed(
                    turn, slot, offered, choices, slot_values.expected(turn, slot, choices, slots)
                )
                return await slot_values.accepted(turn, slot, given, choices, slots)
        except Rejection as rejection:
            turn.say(rejection.message)
        except StepFailed as error:
            turn.record_failure(error.failure)  # or one broken extractor would stop every message
    return None


async def _from_server(
    turn: Turn, action: str, found: dict[str, object], candidates: dict[str, object] | None
) -> dict[str, object]:
    slots = turn.state.slots | found
    answer = await call(turn, action, slots, candidates)
    effects.say_all(turn, [*answer.messages, *answer.later_messages], slots)
    return answer.slots
