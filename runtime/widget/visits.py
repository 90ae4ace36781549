"""What a visitor can do with their one conversation: read it, wait for news, and write."""

import asyncio
import logging
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace

from channels.db import database_sync_to_async
from pydantic import BaseModel, Field

from runtime.conversations import names, news, store, tally
from runtime.conversations.api.messages import NOT_STORED
from runtime.conversations.keys import digest_of
from runtime.conversations.store import Address, Outcome, Position
from runtime.conversations.turns import Message, Stopping, start_turn
from runtime.engine.events import FailureEvent
from runtime.engine.ports import Json
from runtime.engine.users import id_of
from runtime.widget import limits
from runtime.widget.asking import input_for
from runtime.widget.budget import Ration
from runtime.widget.models import Widget
from runtime.widget.refusals import Refused, no_such_chat
from runtime.widget.shown import VisitorsOutbox, shown_turn

log = logging.getLogger(__name__)

MAX_CHARACTERS = 4000
WAIT_SECONDS = 25  # under the time after which proxies hang up
CONSENT_ID = "widget:consent"  # no visitor's id has a colon


class Reading(BaseModel):
    after: int = Field(default=0, ge=0)
    """The number of the last turn that the visitor has."""
    wait: bool = False


class Writing(BaseModel):
    after: int = Field(default=0, ge=0)
    id: str = Field(pattern=r"^[A-Za-z0-9_.-]{1,64}$")
    text: str | None = Field(default=None, min_length=1, max_length=MAX_CHARACTERS)
    """Without one, the chat window has opened."""
    consent: str | None = None
    """The terms that the visitor has just agreed to."""


def name_for(token: str) -> str:
    """Staff and key holders see names, from which no token can be worked out."""
    return names.made_by("widget", digest_of(token))


@dataclass(frozen=True, slots=True)
class Visit:
    widget: Widget
    token: str
    user: Json | None
    client: str

    @property
    def address(self) -> Address:
        return Address(self.widget.bot_id, "live", name_for(self.token))

    async def read(self, asked: Reading) -> Json:
        at = await self._position()
        if asked.wait and at.turns == asked.after:
            with limits.place_to_wait(self.client) as may_wait:
                if may_wait and await news.turns_after(self.address, asked.after, WAIT_SECONDS):
                    at = await self._position()
        return await self._view_from(at, asked.after)

    async def write(self, sent: Writing) -> AsyncIterator[list[Json]]:
        """Starts the turn, and gives its frames."""
        await limits.count_message(self.client, self.address.conversation)
        at = await self._position()
        consent = self._consent_in(sent, at) if self._lacks_consent(at) else None
        if not at.turns:
            await limits.count_conversation(self.client)
        outbox, ration = VisitorsOutbox(), Ration(self.widget.bot_id)
        message_id = CONSENT_ID if consent else sent.id
        message = Message(sent.text, message_id, channel="widget", user=self.user, consent=consent, ration=ration)
        try:
            turn = start_turn(self.address, message, outbox)
        except Stopping:
            raise Refused(503, "away", "This server is stopping. Send the message again.") from None
        tally.follow(turn, self.address)
        return self._frames(turn, outbox, ration, at, min(sent.after, at.turns))

    async def _frames(
        self, turn: asyncio.Task[Outcome], outbox: VisitorsOutbox, ration: Ration, before: Position, after: int
    ) -> AsyncIterator[list[Json]]:
        """Without a last frame `done`, the visitor sends the message again."""
        async for frames in outbox.until_end_of(turn):
            yield frames
        if turn.cancelled():
            return
        try:
            events, view = turn.result().events, await self._view_after(turn.result(), before, after)
        except Refused:
            return
        except Exception:
            log.exception(NOT_STORED, extra=self.address._asdict())
            return
        causes = {event.payload.cause for event in events if isinstance(event, FailureEvent)}
        yield [{"type": "done", "view": view, "spent": ration.is_spent and bool(causes & {"model", "no_model"})}]

    async def _position(self) -> Position:
        at = await store.load((self.address, CONSENT_ID if self.widget.needs_consent else None))
        if at is None or at.snapshot is None:
            raise no_such_chat()
        if at.state.user is not None and (self.user is None or id_of(at.state.user) != id_of(self.user)):
            raise Refused(403, "other_user", "This conversation belongs to a user whose JWT the request lacks.")
        return at

    def _lacks_consent(self, at: Position) -> bool:
        return self.widget.needs_consent and at.earlier_answer is None

    def _consent_in(self, sent: Writing, at: Position) -> str:
        """It opens a conversation, and counts only for the terms that are in force."""
        if sent.consent != self.widget.terms or sent.text is not None or at.turns:
            detail = "A conversation must begin with consent to the privacy notice."
            raise Refused(403, "consent", detail, look=self.widget.look)
        return self.widget.terms

    async def _view_after(self, turn: Outcome, before: Position, known: int) -> Json:
        """As a rule the visitor lacks only this turn, and then nothing need be read."""
        if turn.number - 1 == before.turns == known and not self._lacks_consent(before):
            return self._view(replace(before, turns=turn.number, state=turn.state), known, [turn])
        return await self._view_from(await self._position(), known)

    async def _view_from(self, at: Position, known: int) -> Json:
        known = known if known <= at.turns else 0  # the conversation has been erased since
        first = max(known, at.history_from - 1, at.turns - news.MOST_TURNS)
        turns = []
        if at.turns > first:
            turns = await database_sync_to_async(store.turns_after)(self.address, first, at.turns - first)
        return self._view(at, known, turns)

    def _view(self, at: Position, known: int, turns: list[Outcome]) -> Json:
        handover = at.state.handover
        return {
            "after": known,
            "number": at.turns,
            "turns": [shown_turn(turn) for turn in turns],
            "input": input_for(at.snapshot, at.state),
            "handover": handover and ("joined" if handover.agent else "waiting"),
            "reminds": bool(at.state.reminders),
            "lacks_consent": self._lacks_consent(at),
        }
