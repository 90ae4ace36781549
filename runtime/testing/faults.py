"""Decides whether a test can run against a bot. It runs nothing."""

from collections.abc import Iterable
from datetime import date, datetime, time
from difflib import get_close_matches
from typing import Any, get_args

from runtime.bot.conversation_tests import DURATION, ConversationTest, ExpectedEvent, StandInAnswer, StandIns, Step
from runtime.bot.model import Bot
from runtime.bot.parts import Faults, Location
from runtime.bot.problems import FaultyBot, Problem
from runtime.bot.slots import USER
from runtime.engine.events import Event
from runtime.engine.masking import MASK
from runtime.engine.turn import MAX_MESSAGE_CHARACTERS
from runtime.testing.given import as_slots, declared_types, user_of
from runtime.testing.naming import SERVER_ACTION, STAND_IN_KEYS, nodes_named, stood_in_for
from runtime.translation import tr

PAYLOAD_KEYS = {
    kind.__name__: list(kind.model_fields["payload"].annotation.model_fields) for kind in get_args(get_args(Event)[0])
}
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


def expects_nothing(test: ConversationTest) -> bool:
    stand_ins = [*test.stand_ins.values(), *(one for step in test.steps for one in step.stand_ins.values())]
    return not any(step.expects_something for step in test.steps) and not any(one.expects_request for one in stand_ins)


def _faults(bot: Bot, test: ConversationTest) -> Faults:
    yield from _clock_faults(test)
    yield from _under(("slots",), _given_slot_faults(bot, test.slots))
    try:
        user_of(test.slots)
    except ValueError as error:
        yield ("slots", USER), str(error)
    yield from _under(("stand_ins",), _stand_in_faults(bot, test.stand_ins))
    for index, step in enumerate(test.steps):
        yield from _under(("steps", index), _opening_faults(bot, step, is_first=index == 0))
        yield from _under(("steps", index), _step_faults(bot, step))
        if step.model and not test.has_model:
            yield ("steps", index, "model"), tr("`with_model` is false, so nothing can use this reply")
    if expects_nothing(test):
        yield (), tr("the test expects nothing; have a step expect a reply, buttons, slots or events")


def _under(outer: Location, faults: Faults) -> Faults:
    return (((*outer, *inner), message) for inner, message in faults)


def _clock_faults(test: ConversationTest) -> Faults:
    try:
        if not 1900 <= test.beginning.year < 3000:
            yield ("now",), tr("the year must be from 1900 to 2999")
    except ValueError:
        yield ("now",), tr("{text!r:.60} is no date and time; write it like 2031-06-01 09:30", text=test.now)
    if sum(step.pause.days for step in test.steps) > MAX_DAYS:
        yield ("steps",), tr("at most {days:,} days can pass in a test", days=MAX_DAYS)


def _given_slot_faults(bot: Bot, slots: dict[str, Any]) -> Faults:
    if not slots:
        return
    if "" in slots:
        yield ("",), tr("name a slot")
    types = declared_types(bot)
    for name, value in as_slots(bot, slots).items():
        if value is not None and (spelling := SPELLINGS.get(types.get(name, ""))) and type(value) not in spelling[0]:
            yield (name,), tr("this slot has the type {type}; write it like {like}", type=types[name], like=spelling[1])


def _opening_faults(bot: Bot, step: Step, *, is_first: bool) -> Faults:
    """Of what sets the turn off."""
    happenings = (
        step.open
        + step.reminder
        + sum(value is not None for value in (step.user, step.set_slots, step.start_at, step.handover))
    )
    if not (happenings or is_first):
        yield (), tr("add `user` or `open: true`; what a message is to bring stands in its step, without a new `-`")
    elif happenings > 1:
        yield (), tr("a step has only one of `user`, `open`, `set_slots`, `start_at`, `handover` and `reminder`")
    if step.user is not None and not (step.user.strip() and len(step.user) <= MAX_MESSAGE_CHARACTERS):
        yield ("user",), tr("a message holds 1 to {most:,} characters", most=MAX_MESSAGE_CHARACTERS)
    elif bot.sensitive_slots and MASK in (step.user or ""):
        yield ("user",), tr("{mask} stands for a sensitive value; write a made-up one in its place", mask=MASK)
    if step.set_slots == {}:
        yield ("set_slots",), tr("name a slot")
    if step.start_at is not None and len(places := nodes_named(bot, step.start_at)) != 1:
        yield (
            ("start_at",),
            _ambiguous(map("/".join, places)) if places else tr("there is no node {name!r}", name=step.start_at),
        )


def _step_faults(bot: Bot, step: Step) -> Faults:
    if step.after is not None and not DURATION.fullmatch(step.after):
        like = "30 seconds, 90 minutes, 2 hours, 3 days"
        yield ("after",), tr("{text!r:.60} is no length of time; write it like {like}", text=step.after, like=like)
    for index, reply in enumerate(step.model):
        if reply.calls and reply.failure:
            yield ("model", index), tr("a reply either calls a function or fails")
    yield from _under(("stand_ins",), _stand_in_faults(bot, step.stand_ins))
    for key, phrases in (("contains", step.contains), ("not_contains", step.not_contains)):
        if "" in phrases:
            yield (key, phrases.index("")), tr("the text to look for is empty")
    for key, slots in (("slots", step.slots), ("set_slots", step.set_slots or {})):
        if "" in slots:
            yield (key, ""), tr("name a slot")
    for index, event in enumerate(step.events):
        yield from _under(("events", index), _event_faults(event))


def _event_faults(event: ExpectedEvent) -> Faults:
    if (keys := PAYLOAD_KEYS.get(event.type)) is None:
        similar = get_close_matches(event.type, PAYLOAD_KEYS, n=1) or PAYLOAD_KEYS
        yield (), tr("there is no event {type!r}; use {others}", type=event.type, others=", ".join(similar))
    else:
        for key in (key for key in event.payload if key not in keys):
            yield ("payload", key), tr("the payload of {type} has only {keys}", type=event.type, keys=", ".join(keys))


def _stand_in_faults(bot: Bot, stand_ins: StandIns) -> Faults:
    seen = set()
    for name, stand_in in stand_ins.items():
        match list((meant := stood_in_for(bot, name)).items()):
            case []:
                yield (name,), f"{tr('there is no node {name!r}', name=name)}; {_candidates(bot)}"
            case [(full_name, _)] if full_name in seen:
                yield (name,), tr("this node has a stand-in already")
            case [(full_name, kind)]:
                seen.add(full_name)
                yield from _under((name,), _misfits(bot, kind, stand_in))
                for index, later in enumerate(stand_in.then):
                    yield from _under((name, "then", index), _misfits(bot, kind, later))
            case _:
                yield (name,), _ambiguous(meant)


def _ambiguous(names: Iterable[str]) -> str:
    return tr("several flows have this node; write one of {names}", names=", ".join(names))


def _misfits(bot: Bot, node_type: str, stand_in: StandInAnswer) -> Faults:
    if (keys := STAND_IN_KEYS.get(node_type)) is None:
        yield (), f"{tr('a {type} node takes no stand-in', type=node_type)}; {_candidates(bot)}"
        return
    for key in ("json" if key == "data" else key for key in stand_in.model_dump(exclude_defaults=True)):
        if key not in keys:
            yield (key,), tr("the stand-in of an {type} node has only {keys}", type=node_type, keys=", ".join(keys))
    yield from _under(("slots",), _given_slot_faults(bot, stand_in.slots))
    if not 100 <= stand_in.status < 600:
        yield ("status",), tr("a status is a number from 100 to 599")
    if stand_in.data is not None and stand_in.text is not None:
        yield (), tr("an answer is either `json` or `text`")
    if node_type == SERVER_ACTION and (stand_in.slots or stand_in.says) and stand_in.written_out is not None:
        yield (), tr("an answer is either written out, or made of `slots` and `says`")
    if isinstance(stand_in.data, str) and stand_in.data.startswith(("{", "[")):
        yield ("json",), tr("this is text, not JSON; look for a missing bracket, comma or quote")


def _candidates(bot: Bot) -> str:
    nodes = ((flow_id, node) for flow_id, flow in bot.flows.items() for node in flow.nodes)
    if names := ", ".join(f"{flow_id}/{node.id}" for flow_id, node in nodes if node.type in STAND_IN_KEYS):
        return tr("the action and HTTP nodes are {names}", names=names)
    return tr("this bot has no action or HTTP node")
