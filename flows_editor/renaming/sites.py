"""The texts of a bot and its tests in which a name can occur."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from flows_editor.renaming.results import Place
from runtime.bot.conversation_tests import ConversationTest, Step
from runtime.bot.documents import SETTINGS_PATH, flow_path
from runtime.bot.model import Bot
from runtime.bot.nodes import SetNode, WaitNode
from runtime.bot.nodes.http import Saving
from runtime.bot.parts import Button, Location, Referring
from runtime.bot.responses import Variation
from runtime.bot.slots import ChoicesFrom
from runtime.testing.document import TestDocument

Role = Literal[
    "template",
    "json_template",
    "condition",
    "message",
    "slot",
    "slot_key",
    "node",
    "stand_in_key",
    "function",
    "event_slots",
    "event_value",
    "free",
]
_NAMING_KEYS = ("flow", "node", "form_name")
_IN_JSON = (("attachment",), ("data",))
_Texts = Iterator[tuple[Location, Role, str | None]]


class Site(NamedTuple):
    place: Place
    role: Role
    text: str


def sites_of(bot: Bot, tests: Mapping[str, TestDocument], name: str) -> Iterator[Site]:
    """Those that hold `name`, and all keys. `tests` are by their path."""
    wholes: list[tuple[str, str | None, _Texts]] = [(SETTINGS_PATH, None, _in_parts(bot.settings))]
    for flow_id, flow in bot.flows.items():
        if flow.trigger:
            wholes.append((flow_path(flow_id), None, _in_parts(flow.trigger, ("trigger",))))
        wholes += [(flow_path(flow_id), node.id, _in_parts(node)) for node in flow.nodes]
    wholes += [(path, None, _in_test(test)) for path, test in tests.items()]
    for file, node, texts in wholes:
        for location, role, text in texts:
            if text and (name in text or role.endswith("_key")):
                yield Site(Place(file=file, node=node, location=location), role, text)


def _in_parts(whole: Referring, under: Location = ()) -> _Texts:
    for outer, part in whole.with_inner_parts(under):
        yield from (((*outer, *inner), role, text) for inner, role, text in _in_part(part))


def _in_part(part: Referring) -> _Texts:
    yield from ((location, "template", text) for location, text in part.templates() if location not in _IN_JSON)
    yield from ((location, "condition", text) for location, text in part.conditions())
    match part:
        case Variation():
            yield from ((location, "json_template", getattr(part, location[0])) for location in _IN_JSON)
        case Button():
            yield ("payload",), "message", part.payload
        case WaitNode() | Saving() | ChoicesFrom():
            yield ("slot",), "slot", part.slot
        case SetNode():
            yield from ((("slots", index, "name"), "slot", value.name) for index, value in enumerate(part.slots))


def _in_test(test: TestDocument) -> _Texts:
    yield ("unreadable",), "free", test.unreadable
    yield from _slots_and_stand_ins(test)
    for index, step in enumerate(test.steps):
        yield from ((("steps", index, *inner), role, text) for inner, role, text in _in_step(step))


def _slots_and_stand_ins(holder: ConversationTest | Step) -> _Texts:
    yield from ((("slots",), "slot_key", slot) for slot in holder.slots)
    for node, stand_in in holder.stand_ins.items():
        yield ("stand_ins",), "stand_in_key", node
        yield from ((("stand_ins", node, "slots"), "slot_key", slot) for slot in stand_in.slots)
        for index, later in enumerate(stand_in.then):
            yield from ((("stand_ins", node, "then", index, "slots"), "slot_key", slot) for slot in later.slots)


def _in_step(step: Step) -> _Texts:
    yield ("user",), "message", step.user
    yield from _slots_and_stand_ins(step)
    yield ("start_at",), "node", step.start_at
    yield from ((("set_slots",), "slot_key", slot) for slot in step.set_slots or ())
    for index, reply in enumerate(step.model):
        further = ((("model", index, "also", number), call) for number, call in enumerate(reply.also))
        for at, call in [(("model", index), reply), *further]:
            yield (*at, "call"), "function", call.call
            yield from (((*at, "arguments"), "slot_key", slot) for slot in call.arguments or ())
    for index, button in enumerate(step.buttons or ()):
        yield ("buttons", index, "payload"), "message", button.payload
    for index, event in enumerate(step.events):
        for key, value in event.payload.items():
            role: Role = "event_slots" if key.endswith("slots") else "event_value" if key in _NAMING_KEYS else "free"
            yield ("events", index, "payload", key), role, str(value)
