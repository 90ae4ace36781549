"""Sets a step's turn off: by a message, or by what an author can do in the dev chat."""

import json
from datetime import datetime

from runtime.bot.conversation_tests import Step
from runtime.engine.events import Event
from runtime.engine.handover import rehearsal
from runtime.engine.interventions import SetSlot, StartAt
from runtime.engine.memory import MemoryConversation
from runtime.engine.reminders import Remind
from runtime.testing.given import as_json
from runtime.testing.naming import nodes_named


async def take_step(conversation: MemoryConversation, step: Step, now: datetime) -> list[Event]:
    """Raises Impossible."""
    if step.start_at is not None:
        return (await conversation.send(StartAt(*nodes_named(conversation.bot, step.start_at)[0]), now)).events
    if step.handover is not None:
        return (await conversation.send(rehearsal(step.handover), now)).events
    if step.reminder:
        return (await conversation.send(Remind(early=True), now)).events
    if step.set_slots is None:
        return (await conversation.send(step.user, now)).events
    happened = []
    for name, value in as_json(step.set_slots).items():
        text = None if value is None else json.dumps(value, ensure_ascii=False)
        happened += (await conversation.send(SetSlot(name, text), now)).events
    return happened
