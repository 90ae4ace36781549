"""A conversation that lives in memory alone."""

import uuid
from datetime import UTC, datetime

from runtime.bot.model import Bot
from runtime.engine.interventions import Intervention
from runtime.engine.loop import run_turn
from runtime.engine.ports import Listener, Said, Services
from runtime.engine.state import State
from runtime.engine.turn import Incoming, Turn


class MemoryConversation:
    def __init__(self, bot: Bot, services: Services, listener: Listener) -> None:
        self.bot, self.state, self.id = bot, State(), uuid.uuid4().hex
        self.services, self._listener = services, listener
        self._turns: list[list[Said]] = []

    async def send(self, what: str | Intervention | None, sent_at: datetime | None = None) -> Turn:
        """None opens the chat."""
        intervention = what if isinstance(what, Intervention) else None
        text = what if isinstance(what, str) else None
        message = Incoming(self.id, text, uuid.uuid4().hex, sent_at or datetime.now(UTC))
        turn = await run_turn(
            Turn(self.bot, self.state, message, self.services, self._history, self._listener), intervention
        )
        if turn.restarted:
            self._turns.clear()
        self._turns.append(turn.said)
        return turn

    async def _history(self, turns: int | None) -> list[Said]:
        return [said for turn in self._turns[-turns if turns else 0 :] for said in turn]
