"""Completion and hover for the name of a field or slot, which stands in a string."""

import re
from dataclasses import dataclass

from runtime.translation import tr
from scripts_store.assist.messages import Explanation, KnownSlot, ScriptContext, Suggestion
from scripts_store.assist.roles import Roles
from scripts_store.assist.source import Source

_LOOK_UP = r"(?:\[|\.(?:get|pop|setdefault)\()"
_NEARBY = 200


@dataclass(frozen=True)
class Names:
    """Those that fit into one string."""

    known: dict[str, KnownSlot]
    are_fields: bool

    def suggestions(self) -> list[Suggestion]:
        return [Suggestion(label=name, kind="slot", detail=self._detail(slot)) for name, slot in self.known.items()]

    def explain(self, name: str) -> Explanation | None:
        if not (slot := self.known.get(name)):
            return None
        choices = ", ".join(f"`{choice}`" for choice in slot.choices)
        paragraphs = [self._presence(slot), choices and tr("Choices: {choices}", choices=choices), slot.about]
        return Explanation(code=f"{name}: {slot.type}", text="\n\n".join(filter(None, paragraphs)))

    def _detail(self, slot: KnownSlot) -> str:
        if slot.optional or slot.when:
            return tr("{type}, optional", type=slot.type)
        return "" if slot.type == "Any" else slot.type

    def _presence(self, slot: KnownSlot) -> str:
        if not self.are_fields:
            return tr("A slot. It is empty until something fills it.")
        if slot.optional:
            return tr("An optional field. Without a value it is absent, so read it with `.get()`.")
        if slot.when:
            return tr("A field that is there only when `{condition}`.", condition=slot.when)
        return tr("A required field.")


def names_at(source: Source, roles: Roles, context: ScriptContext, offset: int) -> Names | None:
    start, end = source.word_at(offset)
    before, after = source.text[max(start - _NEARBY, 0) : start], source.text[end : end + _NEARBY]

    def follows(opening: str) -> bool:
        return bool(re.search(rf"""(?:{opening})\s*["']\Z""", before))

    def is_sought_in(receiver: str) -> bool:
        return follows("") and bool(re.match(rf"""["'] +(?:not +)?in +{receiver}\b""", after))

    answers, slots = roles.answers_pattern, roles.slots_pattern
    if follows(rf"{answers}{_LOOK_UP}|\bFieldError\((?:\s*field *=)?") or is_sought_in(answers):
        return Names(context.fields or {}, are_fields=True)
    if follows(rf"{slots}{_LOOK_UP}|\.[gs]et_slot\((?:\s*name *=)?") or is_sought_in(slots):
        return Names(context.slots, are_fields=False)
    return None
