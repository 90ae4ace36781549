"""What a script can be tried as: each of its uses or, if it has none, what its shape allows."""

from collections.abc import Iterator
from typing import get_args

from runtime.bot.model import Bot
from runtime.bot.nodes import FormNode, LlmNode
from runtime.bot.parts import Part
from runtime.bot.slots import FieldType, FormField, Slot
from runtime.bot.uses import Use, script_uses
from runtime.sdk.kinds import ScriptKind, kind_by_shape
from runtime.translation import tr

FORM_KINDS: tuple[ScriptKind, ...] = ("form_validator", "required_fields")


class NotTriable(Exception):
    """Its message is for the author."""


class Role(Part):
    kind: ScriptKind
    flow: str | None = None
    node: str | None = None
    field: str | None = None
    """Of the node or, without a node, a slot of the settings."""
    type: FieldType | None = None
    """Of the value, for a field validator that no field uses."""


def roles_of(bot: Bot, script: str) -> list[Role]:
    uses = sorted((use for use in script_uses(bot) if use.script == script), key=lambda use: not use.active)
    roles = [*(_role(bot, use) for use in uses), *_other_modes(bot, script)]
    return list(dict.fromkeys(roles or _by_shape(bot, kind_by_shape(bot.scripts[script]))))


def _role(bot: Bot, use: Use) -> Role:
    field = None
    match use.location:
        case ("fields", int(index), *_) if isinstance(use.node, FormNode):
            field = use.node.fields[index].name
        case ("slots", int(index), *_) if use.node is None:
            field = bot.settings.slots[index].name
    return Role(kind=use.kind, flow=use.flow, node=use.node.id if use.node else None, field=field)


def _other_modes(bot: Bot, script: str) -> Iterator[Role]:
    for flow_id, flow in bot.flows.items():
        for node in flow.nodes:
            kept = node.post_processing.other_modes if isinstance(node, LlmNode) and node.post_processing else {}
            yield from (Role(kind=mode, flow=flow_id, node=node.id) for mode, path in kept.items() if path == script)


def _by_shape(bot: Bot, kind: ScriptKind | None) -> list[Role]:
    if kind == "field_validator":
        return [Role(kind=kind, type=name) for name in get_args(FieldType) if name != "choice"]
    if kind in FORM_KINDS:
        return [Role(kind=kind, flow=name, node=form.id) for name, flow in bot.flows.items() for form in flow.forms]
    return [Role(kind=kind)] if kind else []


def fields_of(bot: Bot, role: Role) -> list[FormField]:
    """Those that the script is about: all of its form, its own, or none."""
    if role.kind in FORM_KINDS:
        return form_of(bot, role).fields
    if role.kind not in ("field_validator", "choices"):
        return []
    if role.field is None:
        return [FormField(name="value", type=role.type or "text")]
    slot: Slot | None = (
        bot.declared_slots.get(role.field) if role.node is None else form_of(bot, role).field(role.field)
    )
    if slot is None:
        raise NotTriable(tr("The field {name} no longer exists.", name=role.field))
    return [FormField.model_validate(dict(slot))]


def form_of(bot: Bot, role: Role) -> FormNode:
    forms = bot.flows[role.flow].forms if role.flow in bot.flows else []
    if form := next((form for form in forms if form.id == role.node), None):
        return form
    raise NotTriable(tr("The form {name} no longer exists.", name=role.node))
