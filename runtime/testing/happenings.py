"""Sets a step's turn off: by a message, or by what an author can do in the dev chat."""

import json
import uuid
from datetime import datetime

from runtime.bot.conversation_tests import Step
from runtime.engine.events import Event
from runtime.engine.interventions import Intervention, SetSlot, StartAt
from runtime.engine.loop import run_turn
from runtime.engine.memory import MemoryConversation
from runtime.engine.turn import Incoming, Turn
from runtime.testing.faults import nodes_named
from runtime.testing.given import as_json


class SteppedConversation(MemoryConversation):
    async def take(self, step: Step, now: datetime) -> list[Event]:
        """Raises Impossible."""
        if step.start_at is not None:
            return (await self.intervene(StartAt(*nodes_named(self.bot, step.start_at)[0]), now)).events
        if step.set_slots is None:
            return (await self.send(step.user, now)).events
        happened = []
        for name, value in as_json(step.set_slots).items():
            text = None if value is None else json.dumps(value, ensure_ascii=False)
            happened += (await self.intervene(SetSlot(name, text), now)).events
        return happened

    async def intervene(self, intervention: Intervention, now: datetime) -> Turn:
        message = Incoming(self.id, None, uuid.uuid4().hex, now)
        turn = Turn(self.bot, self.state, message, self.services, self._history, self._listener)
        self._turns.append((await run_turn(turn, intervention)).said)
        return turn
