"""The answers of a form that is being filled in, and the slots that mirror them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from runtime.bot import expressions
from runtime.bot.nodes import FormNode
from runtime.bot.slots import FormField
from runtime.engine import slot_values
from runtime.engine.answers import Expected
from runtime.engine.slot_values import Choices
from runtime.engine.stack import errands, node_of
from runtime.engine.state import FormState, Frame
from runtime.engine.turn import Turn

REQUESTED_SLOT = "requested_slot"
REJECTED_SLOT = "__form__"
ATTEMPTS_SLOT = "form_failed_attempts"


@dataclass(slots=True)
class OpenForm:
    turn: Turn
    node: FormNode
    state: FormState

    def __post_init__(self) -> None:
        for name in self.state.added:
            self.add_field(name)

    def add_field(self, name: str) -> None:
        """Its question and mappings are those of the bot's slot."""
        if not self.node.field(name):
            slot = self.turn.bot.declared_slots.get(name)
            typed = slot.model_dump(include={"type", "choices"}) if slot else {}
            field = FormField.model_validate({"name": name, "required": False, **typed})
            self.node = self.node.with_field(field)
            self.state.added = list(dict.fromkeys([*self.state.added, name]))

    @classmethod
    def begin(cls, turn: Turn, node: FormNode) -> "OpenForm":
        slots = turn.state.slots
        prefills = {f.name: slots[f.name] for f in node.fields if f.prefill and slots.get(f.name) is not None}
        for frame in (frame for errand in errands(turn.state.stack)[:-1] for frame in errand):
            theirs = (f.name for form in turn.bot.flows[frame.flow].forms for f in form.fields if node.field(f.name))
            frame.shadowed = {name: slots[name] for name in theirs if name in slots} | frame.shadowed
        return cls(turn, node, FormState(prefills=prefills, parked=dict(prefills)))

    @property
    def uses_model(self) -> bool:
        understanding = self.node.understanding or self.turn.bot.settings.understanding
        return self.turn.model is not None and understanding == "auto"

    @property
    def asked(self) -> FormField | None:
        return self.node.field(self.state.asked)

    @property
    def ignores_message(self) -> bool:
        return self.node.follows_mappings and self.turn.intent in self.node.ignored_intents

    @property
    def asks_by_script(self) -> bool:
        return bool(
            self.asked and any(self.setting(self.asked, key) for key in ("ask_script", "ask_response", "ask_action"))
        )

    @property
    def is_refused(self) -> bool:
        return self.state.phase in ("rejected", "failed")

    @property
    def values(self) -> dict[str, object]:
        answers = self.state.answers
        return {name: answers[name].value for name in self.node.fields_by_name if name in answers}

    @property
    def slots(self) -> dict[str, object]:
        """What conditions and scripts see, also while a rejection has emptied the form's slots."""
        return {**self.turn.state.slots, **dict.fromkeys(self.node.fields_by_name), **self.values}

    def setting(self, field: FormField, key: str) -> Any:
        """The field's own, or else that of the bot's slot of the same name."""
        return getattr(field, key) or getattr(self.turn.bot.declared_slots.get(field.name), key, None)

    def is_read_by_type(self, field: FormField) -> bool:
        """Mappings replace that, except in a form that follows them: it comes to be read only if it has a model."""
        return self.node.follows_mappings or not self.setting(field, "mappings")

    def choices(self, field: FormField) -> Choices:
        if field.choices_from is None:
            return slot_values.written_choices(field) if field.choices else {}
        return fetched.values if (fetched := self.state.choices.get(field.name)) else {}

    def expected(self, field: FormField) -> Expected:
        if field.type != "date":
            return slot_values.expected(self.turn, field, self.choices(field), {})
        # A date is most likely near the one that it corrects, or the one asked before it.
        earlier = self.node.fields[: self.node.fields.index(field) + 1]
        dates = [self.state.answers[f.name].given for f in earlier if f.type == "date" and f.name in self.state.answers]
        return slot_values.expected(self.turn, field, {}, self.slots, dates[-1] if dates else None)

    def counts(self, field: FormField) -> bool:
        return not field.when or self.turn.holds(field.when, self.slots)

    def counting_fields(self) -> list[FormField]:
        return [field for field in self.node.fields if self.counts(field)]

    def is_required(self, field: FormField) -> bool:
        return field.required if self.state.required is None else field.name in self.state.required

    def awaits_other_answers(self, field: FormField) -> bool:
        """Whether it is too early to say if the field counts, or what its choices are."""
        if not (field.when or field.choices_from):
            return False
        names = set(expressions.slots_in(field.when)) if field.when and not self.counts(field) else set()
        names.update(field.choices_from.depends_on if field.choices_from else ())
        others = (other for other in self.node.fields if other.name in names - self.state.answers.keys())
        return any(
            self.is_required(other) and other is not field for other in others if self.counts(other) or other.when
        )

    def missing_fields(self) -> Iterator[FormField]:
        """In the order in which they are asked."""
        required, answers = self.state.required, self.state.answers
        for field in self.node.fields if required is None else filter(None, map(self.node.field, required)):
            if field.name not in answers and self.is_required(field) and self.counts(field):
                yield field

    def next_field(self) -> FormField | None:
        for name in self.state.reopened:
            if (field := self.node.field(name)) and self.counts(field):
                return field
        return next(self.missing_fields(), None) if self.state.phase == "asking" else None

    def reopen(self, name: str) -> None:
        """Its choices are fetched anew, since one that has gone may be the reason."""
        self.state.reopened = [name, *(other for other in self.state.reopened if other != name)]
        if fetched := self.state.choices.get(name):
            fetched.outdated = True

    def basis_of_choices(self, field: FormField) -> list[object]:
        return [self.values.get(name) for name in (field.choices_from.depends_on if field.choices_from else ())]

    def drop_stale_answers(self) -> None:
        """Those whose `when` or choices have changed, and those that a changed bot no longer asks for."""
        answers = self.state.answers
        while stale := [name for name in answers if not self._still_fits(name)]:
            for name in stale:
                del answers[name]

    def _still_fits(self, name: str) -> bool:
        field, answer = self.node.field(name), self.state.answers[name]
        if field is None or field.type != answer.type or not self.counts(field):
            return False
        if (fetched := self.state.choices.get(name)) and fetched.basis != self.basis_of_choices(field):
            return False
        if not (field.choices or field.choices_from) or slot_values.as_given(self.turn, field):
            return True
        choices = self.choices(field)
        return all(label in choices for label in (answer.given if field.type == "list" else [answer.given]))

    def mirror(self) -> None:
        shown: dict[str, object] = {REJECTED_SLOT: self.values} if self.is_refused else self.values
        if self.state.rejections or ATTEMPTS_SLOT in self.turn.state.slots:
            shown[ATTEMPTS_SLOT] = self.state.rejections
        self.store(shown)

    def store(self, values: dict[str, object]) -> None:
        """Sets these slots and empties the form's others."""
        stale = [REJECTED_SLOT] if REJECTED_SLOT in self.turn.state.slots else []
        self.turn.set_slots(dict.fromkeys([*self.node.fields_by_name, *stale]) | values)


def latest_form(turn: Turn) -> OpenForm | None:
    return waiting_form(turn, frame) if (frame := turn.state.form_frame) else None


def waiting_form(turn: Turn, frame: Frame) -> OpenForm | None:
    node = node_of(turn.bot, frame)
    return OpenForm(turn, node, frame.form) if frame.form and isinstance(node, FormNode) else None


def clear_requested_slot(turn: Turn) -> None:
    if turn.state.slots.get(REQUESTED_SLOT):
        turn.set_slots({REQUESTED_SLOT: None})


def forget_request(turn: Turn) -> None:
    """Of a form that has been left."""
    if not turn.state.form_frame:
        clear_requested_slot(turn)
