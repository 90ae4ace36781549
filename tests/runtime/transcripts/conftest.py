import pytest
from asgiref.sync import sync_to_async
from django.contrib.auth.models import User
from django.test import AsyncClient

from flows_editor.bots import import_and_deploy
from runtime.conversations.models import Conversation
from runtime.conversations.store import Address
from runtime.conversations.turns import Message, start_turn
from runtime.engine.ports import Listener
from talkloom.teams.models import Membership
from tests.support.bots import bot_files, flow, form, llm, text

FLOWS = {
    "order": flow(form({"item": "text", "pin": {"type": "text", "sensitive": True}}), text("Ordered {{ item }}.")),
    "person": flow({"type": "handover"}),
    "fail": flow(llm()),
    "other": flow(text("Pardon?"), examples=None),
}


class Live:
    """A deployed bot, and the editor's API for it."""

    def __init__(self):
        self.client = AsyncClient()

    async def deploy(self, bot="bot", scripts=None, **flows):
        files = bot_files(FLOWS | flows, scripts, fallback_flow="other", understanding="rules", timezone="Asia/Tokyo")
        await sync_to_async(import_and_deploy)(bot, files, "ada")

    async def sign_in(self, role):
        user = await User.objects.acreate(username=role)
        await Membership.objects.acreate(user=user, bot_id="bot", role=role)
        await self.client.aforce_login(user)

    async def say(self, name, *messages, bot="bot", stage="live", channel="api", user=None):
        """Gives the conversation's id."""
        for message in messages:
            sent = Message(message, channel=channel, user=user and {"id": user})
            await start_turn(Address(bot, stage, name), sent, Listener())
        return (await Conversation.objects.aget(bot=bot, stage=stage, name=name)).id

    async def call(self, method, path, status=200, /, **query):
        response = await getattr(self.client, method)(f"/api/editor/bots/bot{path}", query_params=query)
        assert response.status_code == status, response.content
        return b"".join([part async for part in response]) if response.streaming else response.json()

    async def get(self, path, status=200, /, **query):
        return await self.call("get", path, status, **query)

    async def names(self, **query):
        return [row["name"] for row in (await self.get("/conversations", **query))["conversations"]]


@pytest.fixture
async def live(transactional_db):
    await (made := Live()).deploy()
    await made.sign_in("publisher")
    return made
