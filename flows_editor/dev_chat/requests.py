"""What the browser sends over the dev chat's socket."""

import uuid
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from runtime.bot.nodes.handover import Rehearsed
from runtime.conversations.api.schemas import MAX_NAME_CHARACTERS, MessageId, MessageText
from runtime.conversations.turns import Message
from runtime.engine.handover import rehearsal
from runtime.engine.interventions import SetSlot, StartAt
from runtime.engine.reminders import Remind

Name = Annotated[str, Field(max_length=MAX_NAME_CHARACTERS)]


class Request(BaseModel):
    id: MessageId = Field(default_factory=lambda: uuid.uuid4().hex)
    """A request that is sent again runs nothing, and gets the whole of its reply again."""


class Open(Request):
    type: Literal["open"]

    def message(self) -> Message:
        return Message(None, self.id)


class Say(Request):
    type: Literal["message"]
    text: MessageText

    def message(self) -> Message:
        return Message(self.text, self.id)


class EditSlot(Request):
    type: Literal["set_slot"]
    name: Name
    text: MessageText | None

    def message(self) -> Message:
        return Message(None, self.id, intervention=SetSlot(self.name, self.text))


class Start(Request):
    type: Literal["start_at"]
    flow: Name
    node: Name

    def message(self) -> Message:
        return Message(None, self.id, intervention=StartAt(self.flow, self.node))


class Rehearse(Request):
    type: Literal["handover"]
    did: Rehearsed

    def message(self) -> Message:
        return Message(None, self.id, intervention=rehearsal(self.did))


class RemindNow(Request):
    type: Literal["reminder"]

    def message(self) -> Message:
        return Message(None, self.id, intervention=Remind(early=True))


class Stop(Request):
    """Its id is that of the request whose reply is to end."""

    type: Literal["stop"]


AnyRequest = Open | Say | EditSlot | Start | Rehearse | RemindNow | Stop
REQUEST: TypeAdapter[AnyRequest] = TypeAdapter(Annotated[AnyRequest, Field(discriminator="type")])
