"""The answers of a form that is being filled in, and the slots that mirror them."""

from dataclasses import dataclass

from runtime.bot.nodes import FormField, FormNode
from runtime.engine.answers import Expected
from runtime.engine.state import FormState
from runtime.engine.turn import Turn

REJECTED_SLOT = "__form__"
ATTEMPTS_SLOT = "form_failed_attempts"


@dataclass(frozen=True, slots=True)
class OpenForm:
    turn: Turn
    node: FormNode
    state: FormState

    @classmethod
    def begin(cls, turn: Turn, node: FormNode) -> "OpenForm":
        slots = turn.state.slots
        prefills = {f.name: slots[f.name] for f in node.fields if f.prefill and slots.get(f.name) is not None}
        return cls(turn, node, FormState(prefills=prefills))

    @property
    def uses_model(self) -> bool:
        return (
            self.turn.model is not None and (self.node.understanding or self.turn.bot.settings.understanding) == "auto"
        )

    @property
    def values(self) -> dict[str, object]:
        answers = self.state.answers
        return {field.name: answers[field.name].value for field in self.node.fields if field.name in answers}

    @property
    def own_slots(self) -> dict[str, object]:
        return {field.name: None for field in self.node.fields} | self.values

    @property
    def slots(self) -> dict[str, object]:
        """What conditions and validators see, also while a rejection has emptied the form's slots."""
        return self.turn.state.slots | self.own_slots

    def expected(self, field: FormField) -> Expected:
        return Expected(field.type, self.turn.bot.settings.language, self.turn.now, field.choices)

    def counts(self, field: FormField) -> bool:
        return not field.when or self.turn.holds(field.when, self.slots)

    def counting_fields(self) -> list[FormField]:
        return [field for field in self.node.fields if self.counts(field)]

    def next_field(self) -> FormField | None:
        if (reopened := self.node.field(self.state.reopened)) and self.counts(reopened):
            return reopened
        missing = (field for field in self.node.fields if field.required and field.name not in self.state.answers)
        return next(filter(self.counts, missing), None)

    def drop_stale_answers(self) -> None:
        """Those whose `when` has turned false, and those that a changed draft or a rollback no longer asks for."""
        answers = self.state.answers
        while stale := [name for name in answers if not self._still_fits(name)]:
            for name in stale:
                del answers[name]

    def _still_fits(self, name: str) -> bool:
        field, answer = self.node.field(name), self.state.answers[name]
        if field is None or field.type != answer.type:
            return False
        return (field.type != "choice" or answer.given in field.choices) and self.counts(field)

    def mirror(self) -> None:
        shown: dict[str, object] = {REJECTED_SLOT: self.values} if self.state.rejected else self.values
        if self.state.failed_attempts or ATTEMPTS_SLOT in self.turn.state.slots:
            shown[ATTEMPTS_SLOT] = self.state.failed_attempts
        self.store(shown)

    def store(self, values: dict[str, object]) -> None:
        """Sets these slots and empties the form's others."""
        stale = [REJECTED_SLOT] if REJECTED_SLOT in self.turn.state.slots else []
        self.turn.set_slots(dict.fromkeys([*self.own_slots, *stale]) | values)
