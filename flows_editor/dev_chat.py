"""The dev chat's websocket: runs the draft and shows its author every event."""

import asyncio
import logging
from typing import Any, Literal, cast

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.contrib.auth.models import User
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from flows_editor.drafts import runnable_draft
from runtime.bot.model import Bot
from runtime.bot.problems import FaultyBot, Problem
from runtime.conversations.api.json_api import explain, not_json
from runtime.conversations.api.messages import NOT_STORED
from runtime.conversations.api.schemas import MessageId, MessageText
from runtime.conversations.outbox import Outbox
from runtime.conversations.store import Address
from runtime.conversations.turns import Message, start_turn
from runtime.engine.events import Event
from runtime.engine.masking import shown_slots
from runtime.engine.ports import Json
from runtime.sdk.values import json_object

log = logging.getLogger(__name__)
SIGNED_OUT = 4401


class Sent(BaseModel):
    type: Literal["open", "message"]
    text: MessageText = ""
    id: MessageId | None = None


class _AuthorOutbox(Outbox):
    def on_event(self, event: Event) -> None:
        self.put({"type": "event", "event": event})


class DevChat(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        route = self.scope["url_route"]["kwargs"]
        self.address = Address(route["bot"], "draft", route["conversation"])
        self.one_at_a_time = asyncio.Lock()
        self.replies: set[asyncio.Task[None]] = set()
        self.user = cast(User, self.scope["user"])
        await (self.accept() if self.user.is_authenticated else self.close())

    async def disconnect(self, code: int) -> None:
        for reply in self.replies:
            reply.cancel()  # a turn that has begun goes on, and is stored

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            sent = Sent.model_validate(json_object(text_data or bytes_data or ""))
        except ValueError as error:
            await self._refuse(explain(error.errors()) if isinstance(error, ValidationError) else not_json(error))
            return
        # A task, or the consumer would not hear of a disconnect until the turn is over.
        reply = asyncio.create_task(self._reply(Message(sent.text if sent.type == "message" else None, sent.id)))
        self.replies.add(reply)
        reply.add_done_callback(self.replies.discard)

    async def _reply(self, message: Message) -> None:
        async with self.one_at_a_time:
            try:
                draft = await self._draft_if_signed_in()
                await (self._run(message, draft) if draft else self.close(SIGNED_OUT))
            except FaultyBot as fault:
                await self._refuse("The draft cannot run until its problems are mended.", fault.problems)
            except Exception:
                log.exception(NOT_STORED)
                await self._refuse(NOT_STORED)

    async def _run(self, message: Message, draft: Bot) -> None:
        outbox = _AuthorOutbox()
        turn = start_turn(self.address, message, outbox, draft)
        async for frames in outbox.until_end_of(turn):
            for frame in frames:
                await self._send(frame)
        await self._send({"type": "done", "slots": shown_slots(turn.result().state)})

    @database_sync_to_async
    def _draft_if_signed_in(self) -> Bot | None:
        """Asks anew for each message, since a socket can outlive its login."""
        session: Any = self.scope["session"]
        if not (session.load() and User.objects.filter(pk=self.user.pk, is_active=True).exists()):
            return None
        return runnable_draft(self.address.bot)

    async def _refuse(self, detail: str, problems: list[Problem] | None = None) -> None:
        await self._send({"type": "refused", "detail": detail, "problems": problems or []})

    async def _send(self, frame: Json) -> None:
        await self.send(text_data=to_json(frame).decode())
