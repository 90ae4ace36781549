"""Holds a test's conversation with the bot, and notes what happens."""

import asyncio
from copy import deepcopy
from dataclasses import dataclass, replace
from datetime import UTC
from typing import Any
from zoneinfo import ZoneInfo

from runtime.bot.conversation_tests import ConversationTest, Step
from runtime.bot.model import Bot
from runtime.engine.events import Event
from runtime.engine.forms.open_form import ATTEMPTS_SLOT, REJECTED_SLOT, REQUESTED_SLOT
from runtime.engine.memory import MemoryConversation
from runtime.engine.ports import Impossible, Listener, Services
from runtime.testing.given import as_slots, user_of
from runtime.testing.happenings import take_step
from runtime.testing.recorded_model import RecordedModel
from runtime.testing.server_values import values_for
from runtime.testing.stand_ins import StandInPorts, by_full_name

_BOOKKEEPING = {REQUESTED_SLOT, ATTEMPTS_SLOT, REJECTED_SLOT}


@dataclass(frozen=True)
class PlayedStep:
    """Not for showing: it holds sensitive values."""

    step: Step
    events: list[Event]
    slots: dict[str, Any]
    changed: list[str]
    model: RecordedModel
    ports: StandInPorts
    unused_stand_ins: list[str]
    refusals: list[str]
    """Why its slots could not be set, or there was no handover or reminder."""

    @property
    def complaints(self) -> dict[str, list[str]]:
        """By the step's key that they are about."""
        refused = "handover" if self.step.handover else "reminder" if self.step.reminder else "set_slots"
        return {refused: self.refusals, "model": self.model.complaints, "stand_ins": self.ports.complaints}


async def play(bot: Bot, test: ConversationTest, services: Services) -> list[PlayedStep]:
    services = replace(services, values=values_for(bot, test, services.values))
    conversation = MemoryConversation(bot, services, Listener())
    conversation.state.slots.update(as_slots(bot, test.slots))
    conversation.state.user = user_of(test.slots)
    # In UTC, where an hour is an hour even as the clocks change.
    now = test.beginning.replace(tzinfo=test.beginning.tzinfo or ZoneInfo(bot.settings.timezone)).astimezone(UTC)
    file_wide, played, slots = by_full_name(bot, test.stand_ins), [], deepcopy(conversation.state.slots)
    # A file-wide stand-in may be a mere precaution, unless it expects a request.
    awaited = {name for name, stand_in in file_wide.items() if stand_in.expects_request}
    for number, step in enumerate(test.steps, 1):
        own = by_full_name(bot, step.stand_ins)
        model, ports = RecordedModel(step.model), StandInPorts(bot, file_wide | own, services)
        conversation.services = replace(services, model=model if test.has_model else None, scripts=ports, web=ports)
        now += step.pause
        try:
            events, refusals = await take_step(conversation, step, now), []
        except Impossible as refusal:
            events, refusals = [], [str(refusal)]
        await asyncio.sleep(0)  # a turn without scripts never waits, and the server has others to answer
        awaited -= ports.calls.keys()
        unused = (own.keys() - ports.calls.keys()) | (awaited if number == len(test.steps) else set())
        before, slots = slots, deepcopy(conversation.state.slots)
        changed = changed_slots(before, slots)
        played.append(PlayedStep(step, events, slots, changed, model, ports, sorted(unused), refusals))
    return played


def changed_slots(before: dict[str, Any], after: dict[str, Any]) -> list[str]:
    """Without those in which the engine keeps its own books."""
    return [name for name in after | before if name not in _BOOKKEEPING and before.get(name) != after.get(name)]
