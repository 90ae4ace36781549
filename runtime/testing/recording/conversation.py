"""Turns the turns of a conversation into steps, and says what they cannot repeat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from typing import Any

from runtime.bot.conversation_tests import ConversationTest
from runtime.bot.model import Bot
from runtime.bot.slots import USER
from runtime.engine import events
from runtime.engine.masking import MASK
from runtime.engine.state import State
from runtime.testing.expectations import buttons_of, said
from runtime.testing.given import as_written
from runtime.testing.naming import full_name
from runtime.testing.playing import changed_slots
from runtime.testing.recording.clock import clock_of
from runtime.testing.recording.outside import action_stand_ins, http_stand_ins
from runtime.testing.recording.replies import model_replies
from runtime.testing.showing import Display
from runtime.translation import tr

MAX_STEPS = 200
_GIVEN = ("user", "set_slots", "model", "stand_ins")


@dataclass(frozen=True)
class PastTurn:
    events: list[events.Event]
    state: State
    """After the turn."""
    at: datetime


class NothingToRecord(Exception):
    pass


def record(bot: Bot, turns: Sequence[PastTurn], *, actions: bool = False) -> tuple[ConversationTest, list[str]]:
    """The test, and notes for its author. With `actions`, those get stand-ins too. Raises NothingToRecord."""
    whole = list(takewhile(lambda turn: not _was_stopped(turn), turns[:MAX_STEPS]))
    if not whole:
        raise NothingToRecord(tr("This chat has no finished turn yet. Talk to the bot first."))
    # Over all turns, since a later one can reveal that a value in an earlier one is sensitive.
    show = Display(bot, [turn.state.slots for turn in turns], also_sensitive=turns[-1].state.sensitive)
    now, pauses = clock_of([turn.at for turn in whole], bot.settings)
    steps, notes = list[dict[str, Any]](), list[str]()
    for number, (turn, pause) in enumerate(zip(whole, pauses, strict=True), 1):
        masked = show.events(turn.events)
        stand_ins, remarks = _stand_ins(bot, masked, turn.state.slots, actions)
        changed = changed_slots(whole[number - 2].state.slots if steps else {}, turn.state.slots)
        slots = show.expectable({name: turn.state.slots.get(name) for name in changed})
        given = {
            "after": pause,
            **_happening(masked, number > 1 and bool(whole[number - 2].state.handover)),
            "model": model_replies(masked),
            "stand_ins": stand_ins,
        }
        steps.append({key: value for key, value in given.items() if value} | _expectations(masked, slots))
        notes += (tr("Step {number}: {note}", number=number, note=note) for note in remarks)
    if hidden := [
        str(number) for number, step in enumerate(steps, 1) if MASK in repr([step.get(key) for key in _GIVEN])
    ]:
        notes.insert(
            0,
            tr(
                "Sensitive values are not recorded. Replace {mask} with a made-up value in step {numbers}.",
                mask=MASK,
                numbers=", ".join(hidden),
            ),
        )
    if len(whole) == MAX_STEPS < len(turns):
        notes.append(tr("Only the first {most} turns are recorded.", most=MAX_STEPS))
    elif len(whole) < len(turns):
        notes.append(tr("The test ends before the reply that you stopped, since no test can stop one."))
    user = next(filter(None, (turn.state.user for turn in whole)), None)
    is_vouched = user and not any(USER in done.slots for turn in whole for done in _interventions(turn.events))
    slots = {USER: as_written(user)} if is_vouched else {}
    return ConversationTest.model_validate({"now": now, "slots": slots, "steps": steps}), notes


def _interventions(happened: list[events.Event]) -> Iterator[events.Intervention]:
    return (event.payload for event in happened if isinstance(event, events.AuthorEvent))


def _was_stopped(turn: PastTurn) -> bool:
    return any(done.did == "stop" for done in _interventions(turn.events))


def _happening(happened: list[events.Event], during_handover: bool) -> dict[str, Any]:
    if message := next((event for event in happened if isinstance(event, events.UserMessageEvent)), None):
        return {"user": message.payload.text}
    if done := next(_interventions(happened), None):
        return {"start_at": full_name(done.place)} if done.did == "start_at" else {"set_slots": as_written(done.slots)}
    if any(isinstance(event, events.ReminderEvent) and event.payload.did == "due" for event in happened):
        return {"reminder": True}
    if during_handover:  # what the person wrote is no part of the bot's behaviour
        return {"handover": next((e.payload.did for e in happened if isinstance(e, events.HandoverEvent)), "joined")}
    return {"open": True}


def _stand_ins(
    bot: Bot, happened: list[events.Event], slots: dict[str, Any], actions: bool
) -> tuple[dict[str, Any], list[str]]:
    stand_ins, notes = http_stand_ins(bot, happened), []
    if any(isinstance(event, events.HttpCallEvent) and event.payload.truncated for event in happened):
        notes.append(tr("A server's answer was too long to be recorded whole. Complete it, or write a shorter one."))
    for name, stand_in in action_stand_ins(bot, happened, slots).items() if actions else ():
        if stand_in is None:
            notes.append(tr("{node} does more than a stand-in can, so its script runs in the test.", node=name))
        else:
            stand_ins[name] = stand_in
    return stand_ins, notes


def _expectations(happened: list[events.Event], slots: dict[str, Any]) -> dict[str, Any]:
    failures = (event.payload for event in happened if isinstance(event, events.FailureEvent))
    others = {
        "buttons": [button.title for button in buttons_of(happened)],
        "slots": slots,
        "events": [{"type": "FailureEvent", "payload": {"cause": failure.cause}} for failure in failures],
    }
    return {"bot": said(happened)} | {key: value for key, value in others.items() if value}
