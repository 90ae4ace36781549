"""The bot as an action server expects it described."""

import re

from pydantic_core import to_json

from runtime.bot.model import Bot
from runtime.bot.nodes import ServerActionNode
from runtime.bot.remembering import remembered
from runtime.bot.responses import Variation, json_or_text
from runtime.bot.slots import BotSlot, Mapping
from runtime.engine.action_server.names import SlotNames, slot_names_of
from runtime.engine.ports import Json

TYPES = {"boolean": "bool", "integer": "float", "number": "float", "choice": "categorical", "list": "list"}
_NAMED_FORM = re.compile(r"""active_form == ['"](.*?)['"](?: and requested_slot == ['"](.*?)['"])?""")
_SLOT_IN_TEXT = re.compile(r"\{\{ *(\w+)(?: \| default\('[^']*'\))? *\}\}")


@remembered
def domain_of(bot: Bot) -> bytes:
    """As JSON, since every call carries it."""
    return to_json(_domain(bot, slot_names_of(bot)))


def _domain(bot: Bot, names: SlotNames) -> Json:
    settings, nodes = bot.settings, [node for flow in bot.flows.values() for node in flow.nodes]
    forms = {
        form.id: {
            "required_slots": [names.theirs(field.name) for field in form.fields if field.required],
            "ignored_intents": form.ignored_intents,
        }
        for flow in bot.flows.values()
        for form in flow.forms
    }
    return {
        "version": "3.1",
        "intents": [intent.name for intent in settings.intents if "/" not in intent.name],
        "entities": [entity.name for entity in settings.entities],
        "slots": {names.theirs(slot.name): _slot(slot, names) for slot in settings.slots},
        "responses": {r.name: [_variation(v, names) for v in r.variations] for r in settings.responses},
        "forms": forms,
        "actions": sorted({node.action for node in nodes if isinstance(node, ServerActionNode)}),
        "config": {},
        "session_config": {
            "session_expiration_time": settings.session.expires_after_minutes,
            "carry_over_slots_to_new_session": settings.session.carry_over_slots,
        },
    }


def _slot(slot: BotSlot, names: SlotNames) -> Json:
    values = [choice if isinstance(choice, str) else choice.value for choice in slot.choices]
    return {
        "type": TYPES.get(slot.type, "text"),
        "initial_value": json_or_text(slot.initial),
        "mappings": [_mapping(mapping, names) for mapping in slot.mappings],
    } | ({"values": values} if values else {})


def _mapping(mapping: Mapping, names: SlotNames) -> Json:
    """By its conditions, the SDK tells a form's slots from the bot's own."""
    kind = "custom" if mapping.source in ("action", "script") else f"from_{mapping.source}"
    conditions = [
        {"active_loop": form} | ({"requested_slot": names.theirs(slot)} if slot else {})
        for form, slot in _NAMED_FORM.findall(mapping.when or "")
    ]
    keys = {"entity": mapping.entity, "intent": mapping.intents, "action": mapping.action, "conditions": conditions}
    keys |= {"role": mapping.role, "group": mapping.group, "not_intent": mapping.not_intents}
    constant = {} if mapping.value is None else {"value": json_or_text(mapping.value)}
    return {"type": kind} | {key: value for key, value in keys.items() if value} | constant


def _variation(variation: Variation, names: SlotNames) -> Json:
    def in_braces(text: str | None) -> str | None:
        return text and _SLOT_IN_TEXT.sub(lambda slot: f"{{{names.theirs(slot[1])}}}", text)

    buttons = [{"title": in_braces(b.title), "payload": in_braces(b.payload or b.title)} for b in variation.buttons]
    keys = {"text": in_braces(variation.text), "image": variation.image, "custom": json_or_text(variation.data)}
    return {key: value for key, value in (keys | {"buttons": buttons}).items() if value}
