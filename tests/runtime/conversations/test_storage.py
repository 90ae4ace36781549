import asyncio
import json
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from django.db import IntegrityError
from django.utils import timezone

from flows_editor.bots import import_and_deploy
from runtime.conversations import store
from runtime.conversations.deployments import roll_back_to
from runtime.conversations.keys import create_key
from runtime.conversations.models import Conversation, Turn
from runtime.conversations.turns import Message, start_turn
from runtime.engine.ports import Listener
from tests.support.bots import bot_files, flow, form, text

pytestmark = pytest.mark.django_db(transaction=True)
ADDRESS = store.Address("bot", "live", "one")


@sync_to_async
def deploy(word):
    files = bot_files({"go": flow(form({"a": "integer", "b": "integer"}), text(word + " {{ a }}"))})
    return import_and_deploy("bot", files, "ada")


async def reply_to(message):
    outcome = await start_turn(ADDRESS, Message(message), Listener())
    return [event.payload.text for event in outcome.events if event.type == "BotMessageEvent"]


async def empty_turn(address):
    at = await store.load((address, None))
    return store.NewTurn(address, at, None, "api", False, [], at.state, [], 0)


async def test_a_rollback_moves_an_open_conversation_at_once_with_its_answers():
    good = await deploy("good")
    await deploy("bad")
    await reply_to('/go{"a": 7}')
    await sync_to_async(roll_back_to)(good)
    assert await reply_to("1") == ["good 7"]


async def test_a_deployment_never_changes():
    with pytest.raises(TypeError, match="never changes"):
        await (await deploy("x")).asave()


async def test_a_turn_that_cannot_be_stored_fails_alone():
    await deploy("x")
    twice, other = await empty_turn(ADDRESS), await empty_turn(ADDRESS._replace(conversation="two"))
    await reply_to("/go")
    failed, stored = await asyncio.gather(store.append(twice), store.append(other), return_exceptions=True)
    assert (type(failed), stored) == (IntegrityError, None)
    assert (await store.load((other.address, None))).turns == 1


async def test_the_route_that_openapi_describes_answers_like_the_direct_one(async_client):
    await deploy("x")
    url = "/api/v1/bots/bot/conversations/one/messages"
    options = {
        "content_type": "application/json",
        "headers": {"Authorization": f"Bearer {await sync_to_async(create_key)('ada')}"},
    }
    whole = await async_client.post(url, {"text": "/go"}, **options)
    assert whole.json()["messages"] == [{"text": "a?", "buttons": []}]
    streamed = await async_client.post(url, {"text": "1", "stream": True}, **options)
    frames = b"".join([part async for part in streamed.streaming_content]).split(b"data:")[1:]
    assert [json.loads(frame)["type"] for frame in frames] == ["delta", "message", "done"]


async def test_only_idle_dev_chats_are_deleted():
    await deploy("x")
    names = {"idle": "draft", "resumed": "draft", "open": "draft", "customer": "live"}
    turns = [await empty_turn(store.Address("bot", stage, name)) for name, stage in names.items()]
    await asyncio.gather(*map(store.append, turns))
    await Turn.objects.aupdate(created_at=timezone.now() - timedelta(days=2))
    await store.append(await empty_turn(turns[1].address))
    await sync_to_async(store.delete_idle_drafts)("bot", timezone.now() - timedelta(days=1), spared="open")
    assert {kept.name async for kept in Conversation.objects.all()} == {"resumed", "open", "customer"}
    assert await Turn.objects.acount() == 4
