"""The stored conversations of the dev chat."""

from typing import Any

from django.http import HttpRequest
from ninja import Router

from flows_editor.api.bots import existing_bot
from flows_editor.api.schemas import Schema
from runtime.conversations import store
from runtime.engine.events import Event
from runtime.engine.masking import shown_slots

router = Router(tags=["dev chats"])
DEV_CHAT_TURNS = 200


class DevTurn(Schema):
    number: int
    events: list[Event]


class DevConversation(Schema):
    turns: list[DevTurn]
    slots: dict[str, Any]


@router.get("/bots/{bot}/dev-chats/{conversation}", response=DevConversation)
def read_dev_chat(request: HttpRequest, bot: str, conversation: str) -> DevConversation:
    turns = store.latest_turns(store.Address(existing_bot(bot).id, "draft", conversation), DEV_CHAT_TURNS)
    return DevConversation(
        turns=[DevTurn(number=number, events=outcome.events) for number, outcome in turns],
        slots=shown_slots(turns[-1][1].state) if turns else {},
    )
