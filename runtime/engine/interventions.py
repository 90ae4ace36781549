"""What someone does to a conversation in place of sending a message."""

from dataclasses import dataclass
from datetime import date, datetime, time

from pydantic_core import to_jsonable_python

from runtime.bot.slots import USER, FieldType, Slot, slot_name_faults
from runtime.engine import events, slot_values
from runtime.engine.forms.open_form import waiting_form
from runtime.engine.handover import Attend, HandBack, TimeOut
from runtime.engine.masking import MASK
from runtime.engine.ports import Impossible, Rejection
from runtime.engine.reminders import Remind
from runtime.engine.slot_values import Choices
from runtime.engine.state import Frame
from runtime.engine.turn import Turn
from runtime.engine.users import vouched
from runtime.sdk.values import json_object
from runtime.translation import tr

TEXT_TYPES = ("text", "email", "phone", "choice")
MOMENT_TYPES: dict[type, FieldType] = {date: "date", time: "time", datetime: "datetime"}


@dataclass(frozen=True, slots=True)
class SetSlot:
    name: str
    text: str | None
    """None clears the slot."""

    def apply(self, turn: Turn) -> bool:
        """Says whether the flow goes on, as it does when the form that waits has this field."""
        if self.name == USER:
            return self._sign_in(turn)
        if self.name not in turn.state.slots:
            for _, fault in slot_name_faults("name", self.name):
                raise Impossible(fault)
        value = None if self.text is None else _read(turn, self.name, self.text)
        turn.mask.learn_from({self.name: value})
        done = events.Intervention(did="set_slots", slots={self.name: to_jsonable_python(value)})
        turn.record(events.AuthorEvent(payload=done))
        turn.assign_slots({self.name: value})
        form = waiting_form(turn, turn.state.stack[-1]) if turn.state.stack else None
        return bool(form and form.node.field(self.name) and not turn.state.handover)

    def _sign_in(self, turn: Turn) -> bool:
        try:
            turn.state.user = None if self.text is None else vouched(json_object(self.text))
        except ValueError as error:
            raise Impossible(tr("`user` is an object in JSON, with an `id`: {error}", error=error)) from None
        turn.record(events.AuthorEvent(payload=events.Intervention(did="set_slots", slots={USER: turn.state.user})))
        return False


@dataclass(frozen=True, slots=True)
class StartAt:
    flow: str
    node: str

    def apply(self, turn: Turn) -> bool:
        """Leaves the open flows. The slots and the history stay."""
        if self.flow not in turn.bot.flows or self.node not in turn.bot.flows[self.flow].by_id:
            raise Impossible(tr("The flow {flow} has no node {node}.", flow=self.flow, node=self.node))
        turn.state.stack[:], turn.state.handover = [Frame(flow=self.flow, node=self.node)], None
        turn.record(events.AuthorEvent(payload=events.Intervention(did="start_at", place=turn.place)))
        return True


Intervention = SetSlot | StartAt | Attend | HandBack | TimeOut | Remind


def _read(turn: Turn, name: str, text: str) -> object:
    """By the slot's type. A slot without one takes JSON, or else the text."""
    if MASK in text:
        raise Impossible(tr("{mask} stands for a masked value. Write the value itself.", mask=MASK))
    try:
        written = slot_values.from_json_text(text)
    except ValueError:
        written = text
    slot, choices = _definition(turn, name)
    if slot is None or (slot.type == "choice" and not choices):  # a script has yet to say what there is to choose
        return written
    if slot.type in TEXT_TYPES and not isinstance(written, str):
        written = text
    try:
        given = slot_values.typed(turn, slot, written, choices, slot_values.expected(turn, slot, choices, {}))
    except Rejection:
        if choices:
            raise Impossible(tr("{name} takes these: {choices}.", name=name, choices=", ".join(choices))) from None
        reason = tr("{name} has the type {type}, and this is no clear value of that type.", name=name, type=slot.type)
        raise Impossible(reason) from None
    return slot_values.chosen(turn, slot, given, choices)


def _definition(turn: Turn, name: str) -> tuple[Slot | None, Choices]:
    """An open form's comes first, since two forms may give one name different types."""
    for frame in reversed(turn.state.stack):
        if (form := waiting_form(turn, frame)) and (field := form.node.field(name)):
            return field, form.choices(field)
    fields = (form.field(name) for flow in turn.bot.flows.values() for form in flow.forms)
    if slot := turn.bot.declared_slots.get(name) or next(filter(None, fields), None):
        return slot, slot_values.written_choices(slot)
    held = MOMENT_TYPES.get(type(turn.state.slots.get(name)))
    return Slot(name=name, type=held) if held else None, {}
