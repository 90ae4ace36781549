"""Live conversations of the bot `bot`, through the real engine and store, and what the insights say of them."""

import uuid

from asgiref.sync import sync_to_async

from flows_editor.bots import import_and_deploy
from runtime.conversations.store import Address
from runtime.conversations.turns import Message, start_turn
from runtime.engine.ports import Listener
from tests.support.bots import bot_files


@sync_to_async
def deploy(flows, scripts=None, **settings):
    return import_and_deploy("bot", bot_files(flows, scripts, understanding="rules", **settings), "ada")


async def talk(*steps, name=None, **options):
    """Each step is a text or an intervention. Returns the outcomes."""
    address, outcomes = Address("bot", "live", name or uuid.uuid4().hex), []
    for step in steps:
        message = Message(step, channel="api", **options) if isinstance(step, str) else Message(None, intervention=step)
        outcomes.append(await start_turn(address, message, Listener()))
    return outcomes


def reader_for(client):
    @sync_to_async
    def read(path="", status=200, method="get", body=None, **query):
        url = f"/api/editor/bots/bot/insights{path}"
        response = getattr(client, method)(url, body, content_type="application/json", query_params=query)
        assert response.status_code == status, response.content
        return response.content and response.json()

    return read
