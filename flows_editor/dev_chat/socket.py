"""The dev chat's websocket."""

import asyncio
from contextlib import aclosing
from datetime import timedelta

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import timezone
from pydantic import ValidationError
from pydantic_core import to_json

from flows_editor.dev_chat.replies import Reply, refusal, reply_to, stop
from flows_editor.dev_chat.requests import REQUEST, Stop
from flows_editor.threads import in_thread
from runtime.conversations.api.json_api import explain, not_json
from runtime.conversations.store import Address, delete_idle_drafts
from runtime.engine.ports import Json
from runtime.engine.turn import MAX_MESSAGE_CHARACTERS
from runtime.sdk.values import json_object
from runtime.translation import tr
from talkloom.teams.roles import has_role
from talkloom.teams.sign_in import user_of_session

SIGNED_OUT = 4401
MOST_UNANSWERED = 16
KEPT_FOR = timedelta(days=30)


class DevChat(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        route = self.scope["url_route"]["kwargs"]
        self.address = Address(route["bot"], "draft", route["conversation"])
        self.one_at_a_time = asyncio.Lock()
        self.relays: set[asyncio.Task[None]] = set()
        if not await self._is_author():
            return await self.close()
        bot, _, conversation = self.address
        await in_thread(delete_idle_drafts)(bot, timezone.now() - KEPT_FOR, spared=conversation)
        return await self.accept()

    async def disconnect(self, code: int) -> None:
        for relay in self.relays:
            relay.cancel()  # the reply goes on, and is stored

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not await self._is_author():
            return await self.close(SIGNED_OUT)
        try:
            request = REQUEST.validate_python(json_object(text_data or bytes_data or ""))
        except ValueError as error:
            return await self._send(refusal(_fault(error)))
        if isinstance(request, Stop):
            return await stop(self.address, request.id)
        if len(self.relays) >= MOST_UNANSWERED:
            return await self._send(refusal(tr("Too many messages are waiting for their answer.")))
        # A task, or the consumer would hear of neither a stop nor a disconnect until the turn is over.
        relay = asyncio.create_task(self._relay(reply_to(self.address, request.message())))
        self.relays.add(relay)
        relay.add_done_callback(self.relays.discard)
        return None

    async def _relay(self, reply: Reply) -> None:
        async with self.one_at_a_time, aclosing(reply.frames()) as frames:
            async for frame in frames:
                await self._send(frame)

    @in_thread
    def _is_author(self) -> bool:
        """Asks anew for each request, since a socket can outlive its login, its password and its role."""
        user = user_of_session(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        return has_role(user, self.address.bot, "author")

    async def _send(self, frame: Json) -> None:
        await self.send(text_data=to_json(frame).decode())


def _fault(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return not_json(error)
    if any(fault["type"] == "string_too_long" and fault["loc"][-1] == "text" for fault in error.errors()):
        return tr("A message holds at most {most} characters.", most=MAX_MESSAGE_CHARACTERS)
    return explain(error.errors(), skip=1)
