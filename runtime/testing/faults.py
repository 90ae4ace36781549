"""Decides whether a test can run against a bot. It runs nothing."""

from datetime import date, datetime, time
from difflib import get_close_matches
from typing import Any, get_args

from runtime.bot.conversation_tests import ConversationTest, ExpectedEvent, StandIn, StandIns, Step
from runtime.bot.model import Bot
from runtime.bot.parts import Faults, Location
from runtime.bot.problems import FaultyBot, Problem
from runtime.engine.events import Event
from runtime.engine.turn import MAX_MESSAGE_CHARACTERS
from runtime.testing.given import as_slots, declared_types

PAYLOAD_KEYS = {
    kind.__name__: list(kind.model_fields["payload"].annotation.model_fields) for kind in get_args(get_args(Event)[0])
}
STAND_IN_KEYS = {"action": ("slots", "says", "fails"), "http": ("status", "json", "text", "request", "fails")}
SPELLINGS: dict[str, tuple[tuple[type, ...], str]] = {
    "integer": ((int,), "4"),
    "number": ((int, float), "2.5"),
    "boolean": ((bool,), "true"),
    "date": ((date,), "2031-06-01"),
    "time": ((time,), "19:30"),
    "datetime": ((datetime,), "2031-06-01 19:30"),
}
MAX_DAYS = 100_000


def problems_of(bot: Bot, path: str, test: ConversationTest | FaultyBot) -> list[Problem]:
    if isinstance(test, FaultyBot):
        return test.problems
    return [Problem(file=path, location=location, message=message) for location, message in _faults(bot, test)]


def nodes_named(bot: Bot, name: str) -> list[tuple[str, str]]:
    """The flows and nodes that `flow/node`, or a node's id, can mean."""
    flow, _, node = name.partition("/")
    if flow in bot.flows and node in bot.flows[flow].by_id:
        return [(flow, node)]
    return [(flow_id, name) for flow_id, content in bot.flows.items() if name in content.by_id]


def _faults(bot: Bot, test: ConversationTest) -> Faults:
    yield from _given_slot_faults(bot, test.slots)
    yield from _under(("stand_ins",), _stand_in_faults(bot, test.stand_ins))
    stand_ins = [*test.stand_ins.values()]
    for index, step in enumerate(test.steps):
        yield from _under(("steps", index), _step_faults(bot, step, is_first=index == 0))
        stand_ins += step.stand_ins.values()
        if step.model and not test.has_model:
            yield ("steps", index, "model"), "`with_model` is false, so nothing can use this reply"
    if sum(step.pause.days for step in test.steps) > MAX_DAYS:
        yield ("steps",), f"at most {MAX_DAYS:,} days can pass in a test"
    if not any(step.expects_something for step in test.steps) and not any(one.request for one in stand_ins):
        yield (), "the test expects nothing; give a step `bot`, `contains`, `buttons`, `slots` or `events`"


def _under(outer: Location, faults: Faults) -> Faults:
    return (((*outer, *inner), message) for inner, message in faults)


def _given_slot_faults(bot: Bot, slots: dict[str, Any]) -> Faults:
    types = declared_types(bot)
    for name, value in as_slots(bot, slots).items():
        if value is not None and (spelling := SPELLINGS.get(types.get(name, ""))) and type(value) not in spelling[0]:
            yield ("slots", name), f"this slot has the type {types[name]}; write it like {spelling[1]}"


def _step_faults(bot: Bot, step: Step, *, is_first: bool) -> Faults:
    if step.user is None:
        if not (is_first or step.open):
            yield (), "add `user` or `open: true`; what a message is to bring stands in its own step, without a new `-`"
    elif step.open:
        yield ("open",), "a step either opens the chat or sends a message"
    elif not step.user.strip() or len(step.user) > MAX_MESSAGE_CHARACTERS:
        yield ("user",), f"a message holds 1 to {MAX_MESSAGE_CHARACTERS:,} characters"
    for index, reply in enumerate(step.model):
        if reply.is_call and reply.fails:
            yield ("model", index), "a reply either calls a function or fails"
    yield from _under(("stand_ins",), _stand_in_faults(bot, step.stand_ins))
    for index, event in enumerate(step.events):
        yield from _under(("events", index), _event_faults(event))


def _event_faults(event: ExpectedEvent) -> Faults:
    if (keys := PAYLOAD_KEYS.get(event.type)) is None:
        similar = get_close_matches(event.type, PAYLOAD_KEYS, n=1) or PAYLOAD_KEYS
        yield (), f"there is no event {event.type!r}; use {', '.join(similar)}"
    else:
        for key in (key for key in event.payload if key not in keys):
            yield ("payload", key), f"the payload of {event.type} has only {', '.join(keys)}"


def _stand_in_faults(bot: Bot, stand_ins: StandIns) -> Faults:
    seen = set()
    for name, stand_in in stand_ins.items():
        match nodes_named(bot, name):
            case []:
                yield (name,), f"there is no node {name!r}; {_candidates(bot)}"
            case [place] if place in seen:
                yield (name,), "this node has a stand-in already"
            case [(flow, node)]:
                seen.add((flow, node))
                yield from _under((name,), _misfits(bot, bot.flows[flow].by_id[node].type, stand_in))
            case several:
                yield (name,), f"several flows have this node; write {' or '.join(map('/'.join, several))}"


def _misfits(bot: Bot, node_type: str, stand_in: StandIn) -> Faults:
    if (keys := STAND_IN_KEYS.get(node_type)) is None:
        yield (), f"a {node_type} node takes no stand-in; {_candidates(bot)}"
        return
    for key in stand_in.model_dump(by_alias=True, exclude_defaults=True):
        if key not in keys:
            yield (key,), f"the stand-in of an {node_type} node has only {', '.join(keys)}"
    yield from _given_slot_faults(bot, stand_in.slots)
    if stand_in.data is not None and stand_in.text is not None:
        yield (), "an answer is either `json` or `text`"


def _candidates(bot: Bot) -> str:
    nodes = ((flow_id, node) for flow_id, flow in bot.flows.items() for node in flow.nodes)
    names = ", ".join(f"{flow_id}/{node.id}" for flow_id, node in nodes if node.type in STAND_IN_KEYS)
    return f"the action and HTTP nodes are {names}" if names else "this bot has no action or HTTP node"
