"""Gathers what a bot says about one of its scripts. The bot may have problems."""

import re
from collections.abc import Iterable, Iterator

from runtime.bot.model import Bot
from runtime.bot.nodes import FormNode, HttpNode, SetNode
from runtime.bot.slots import FieldType, FormField, Slot
from runtime.bot.uses import script_uses
from runtime.engine.forms.open_form import ATTEMPTS_SLOT, REQUESTED_SLOT
from runtime.engine.nodes.http import STATUS_SLOT
from scripts_store.assist.messages import KnownSlot, ScriptContext

PYTHON_TYPES: dict[FieldType, str] = {
    "text": "str", "email": "str", "phone": "str", "choice": "str", "list": "list[str]",
    "integer": "int", "number": "float", "boolean": "bool", "date": "date", "time": "time", "datetime": "datetime",
}  # fmt: skip
_SET_SLOT = re.compile(r"""set_slot\(\s*["'](\w+)["']""")
_STORED_KEY = re.compile(r"""slots\[["'](\w+)["']\]\s*=(?!=)""")
_RETURNED_DICT = re.compile(r"return \{[^{}]*")
_DICT_KEY = re.compile(r"""["'](\w+)["']\s*:""")

Named = tuple[str, KnownSlot]


def script_context(bot: Bot, script: str) -> ScriptContext:
    """It does not depend on the script's own text, so it lasts while that is typed. See `with_text`."""
    all_uses = list(script_uses(bot))
    uses = sorted((use for use in all_uses if use.script == script), key=lambda use: not use.active)
    forms = [use.node for use in uses if use.kind == "form_validator" and isinstance(use.node, FormNode)]
    validated = [use.part for use in uses if use.kind == "field_validator" and isinstance(use.part, Slot)]
    own_fields = [field for use in uses if isinstance(use.node, FormNode) for field in use.node.fields]
    validators = {use.script for use in all_uses if use.kind == "form_validator"}
    set_by_others = (
        slot for name in bot.scripts if name != script for slot in _set_by(bot.scripts[name], name in validators)
    )
    return ScriptContext(
        bot=bot.id,
        script=script,
        kinds=list(dict.fromkeys(use.kind for use in uses)),
        value_types=list(dict.fromkeys(map(_python_type, validated))),
        fields=_fields_of(forms) if forms else None,
        slots=_first_of_each([*map(_declared, own_fields), *_slots_of(bot), *set_by_others]),
        scripts=bot.scripts,
    )


def with_text(context: ScriptContext, text: str) -> ScriptContext:
    own = _first_of_each(_set_by(text, "form_validator" in context.kinds))
    slots = context.slots | {name: slot for name, slot in own.items() if name not in context.slots}
    return context.model_copy(update={"slots": slots, "scripts": context.scripts if "scripts" in text else {}})


def _first_of_each(slots: Iterable[Named]) -> dict[str, KnownSlot]:
    first: dict[str, KnownSlot] = {}
    for name, slot in slots:
        if name.isidentifier():
            first.setdefault(name, slot)
    return first


def _python_type(slot: Slot) -> str:
    if isinstance(slot, FormField) and slot.choices_from:  # a computed choice can be any value
        return "list" if slot.type == "list" else "Any"
    return PYTHON_TYPES[slot.type]


def _declared(slot: Slot) -> Named:
    choices = tuple(choice if isinstance(choice, str) else choice.value for choice in slot.choices)
    return slot.name, KnownSlot(type=_python_type(slot), about=slot.description or slot.ask or "", choices=choices)


def _fields_of(forms: list[FormNode]) -> dict[str, KnownSlot]:
    """A field of a script that validates several forms is optional unless all of them require it."""
    fields = _first_of_each(_declared(field) for form in forms for field in form.fields)
    for form in forms:
        for name, known in fields.items():
            field = form.field(name)
            known.optional |= not (field and field.required)
            if field is None or form.required_fields_script:
                known.decided_by = tuple(fields)
            elif field.when:
                known.when = field.when
                known.decided_by = tuple(re.findall(r"\w+", field.when)) if field.required else ()
    return fields


def _slots_of(bot: Bot) -> Iterator[Named]:
    yield from map(_declared, bot.settings.slots)
    for flow in bot.flows.values():
        yield from (_declared(field) for form in flow.forms for field in form.fields)
    for node in (node for flow in bot.flows.values() for node in flow.nodes):
        if isinstance(node, SetNode):
            yield from ((v.name, KnownSlot(type=PYTHON_TYPES[v.type] if v.type else "Any")) for v in node.slots)
        elif isinstance(node, HttpNode):
            yield from ((saving.slot, KnownSlot()) for saving in node.save)
            yield STATUS_SLOT, KnownSlot(type="int")
    if bot.field_names:
        yield REQUESTED_SLOT, KnownSlot(type="str")
        yield ATTEMPTS_SLOT, KnownSlot(type="int")


def _set_by(source: str, validates_a_form: bool) -> Iterator[Named]:
    names = _SET_SLOT.findall(source) + _STORED_KEY.findall(source)
    if validates_a_form:
        names += _DICT_KEY.findall("".join(_RETURNED_DICT.findall(source)))
    return ((name, KnownSlot()) for name in dict.fromkeys(names))
