"""The stored conversations of the dev chat."""

import uuid

from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError
from pydantic import Field

from flows_editor.api.bots import existing_bot
from flows_editor.api.schemas import Schema
from flows_editor.dev_chat.views import DevConversation
from runtime.conversations import store
from runtime.translation import tr
from talkloom.teams.guards import Needs

router = Router(tags=["dev chats"], auth=Needs("author"))
DEV_CHAT_TURNS = 200


class Rewind(Schema):
    turns: int = Field(ge=0, lt=2**31)
    """How many to keep."""


class Rewound(Schema):
    conversation: str


@router.get("/bots/{bot}/dev-chats/{conversation}", response=DevConversation)
def read_dev_chat(request: HttpRequest, bot: str, conversation: str) -> DevConversation:
    turns = store.latest_turns(store.Address(existing_bot(bot).id, "draft", conversation), DEV_CHAT_TURNS)
    return DevConversation.of(turns)


@router.post("/bots/{bot}/dev-chats/{conversation}/rewind", response=Rewound)
def rewind_dev_chat(request: HttpRequest, bot: str, conversation: str, body: Rewind) -> Rewound:
    """Makes a new conversation of this one's first turns. This one stays as it is."""
    name = uuid.uuid4().hex
    if not store.copy_beginning(store.Address(existing_bot(bot).id, "draft", conversation), body.turns, name):
        raise HttpError(404, tr("This conversation has no turn {number}.", number=body.turns))
    return Rewound(conversation=name)
