"""Talks to the engine itself, with real workers and a real connection to the scripted model."""

import asyncio
from dataclasses import dataclass

from runtime.engine.memory import MemoryConversation
from runtime.engine.ports import Listener
from runtime.engine.state import State


@dataclass
class Reply:
    events: list
    deltas: list
    slots: dict
    requested: str | None

    def payloads(self, kind):
        return [event.payload for event in self.events if event.type == kind]

    def only(self, kind):
        (payload,) = self.payloads(kind)
        return payload

    @property
    def texts(self):
        return [message.text for message in self.payloads("BotMessageEvent")]

    @property
    def buttons(self):
        return {button.title: button.payload for button in self.payloads("BotMessageEvent")[-1].buttons}

    @property
    def failure(self):
        return self.only("FailureEvent")


class Chat(Listener):
    def __init__(self, bot, services):
        self.conversation = MemoryConversation(bot, services, self)
        self.deltas, self.partials, self.first_delta = [], [], asyncio.Event()

    def on_delta(self, text):
        self.deltas.append(text)
        self.first_delta.set()

    def on_partial_data(self, data):
        self.partials.append(data)

    async def send(self, *messages, **options):
        """The reply to the last message."""
        for message in messages:
            self.deltas = []
            turn = await self.conversation.send(message, **options)
            # As storage does, so that every test also shows that the state survives it.
            self.conversation.state = State.model_validate_json(turn.state.model_dump_json())
        slots = dict(self.conversation.state.slots)
        return Reply(turn.events, self.deltas, slots, slots.pop("requested_slot", None))
