"""Fills the bot's own slots from a message."""

from contextlib import suppress

from runtime.bot.expressions import slots_in
from runtime.bot.model import Bot
from runtime.bot.remembering import remembered
from runtime.bot.slots import Mapping, Slot
from runtime.engine import slot_values
from runtime.engine.action_server import effects
from runtime.engine.action_server.calling import call
from runtime.engine.forms.open_form import OpenForm, latest_form
from runtime.engine.forms.understanding import mapped_values
from runtime.engine.mappings import Situation, applies, mapped_value
from runtime.engine.ports import Declined, Rejection, StepFailed
from runtime.engine.turn import Turn


@remembered
def _mapped_slots(bot: Bot) -> list[Slot]:
    return [slot for slot in bot.settings.slots if slot.mappings]


async def extract_slots(turn: Turn, form: OpenForm | None = None, *, form_begins: bool = False) -> dict[str, object]:
    """An open form sees to its fields itself. For `form`, which follows its mappings, their values are returned.

    When it begins, the message is read again, by the mappings that depend on a form.
    """
    judge, mapped_slots = turn.bot.settings.slot_validation_action, _mapped_slots(turn.bot)
    if not (form or judge or mapped_slots):
        return {}
    open_form = latest_form(turn)
    is_ignored, actions = bool(open_form and open_form.ignores_message), dict[str, None]()
    found = await mapped_values(form, form_begins=form_begins) if form else {}
    fields = {field.name for field in form.node.fields} if form else set()
    for slot in mapped_slots:
        mappings = [mapping for mapping in slot.mappings if not form_begins or _depends_on_form(mapping)]
        situation = Situation(turn.state.slots | found, form_begins=form_begins, is_ignored=is_ignored)
        actions |= {
            m.action: None for m in mappings if m.source == "action" and m.action and applies(turn, m, situation)
        }
        is_field = open_form and open_form.node.field(slot.name)
        if mappings and not is_field and (value := await _value_of(turn, slot, mappings, situation)) is not None:
            found[slot.name] = value
    for action in actions:
        found |= await _from_server(turn, action, found, None)
    # Nothing is stored before the server has agreed, so that no unchecked value stays if it is down.
    if judge and (found or not form_begins):
        found |= await _from_server(turn, judge, found, found)
    own = {name: value for name, value in found.items() if name in fields and value is not None}
    turn.assign_slots({name: value for name, value in found.items() if name not in own})
    return own


def _depends_on_form(mapping: Mapping) -> bool:
    return mapping.source == "trigger_intent" or bool(mapping.when and "active_form" in slots_in(mapping.when))


async def _value_of(turn: Turn, slot: Slot, mappings: list[Mapping], situation: Situation) -> object:
    slots = situation.slots
    with suppress(Declined):
        try:
            if (offered := await mapped_value(turn, slot, mappings, situation)) is not None:
                choices = slot_values.written_choices(slot)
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
