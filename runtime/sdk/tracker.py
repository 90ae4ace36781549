"""`tracker_api`: a script's view of its conversation."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from pydantic import ValidationError

from runtime.sdk.call import Call
from runtime.sdk.partial import Model, field_names, json_part, partial_instance
from runtime.sdk.protocol import Answer, Partial, Utter
from runtime.sdk.values import clean_text, decode_slots, encode
from runtime.translation import tr


class ModelError(Exception):
    """No model is connected, or it gave no reply."""


class NotSet(LookupError):
    """This server has no such secret or variable for the bot."""


@dataclass(frozen=True, slots=True)
class HistoryItem:
    """One message of the conversation."""

    role: Literal["user", "assistant"]
    """Who wrote it: `"user"` or `"assistant"`."""
    content: str
    """Its text."""


Messages = Iterable[Mapping[str, Any] | HistoryItem]


class RemoteLLMTrackerApi:
    """The conversation: its slots and messages, and the ways to answer the user and to ask the model."""

    slots: dict[str, Any]
    """All slots by name. Changes are stored when the script ends."""
    conversation_id: str
    """The name that the caller gave the conversation."""
    idempotency_key: str
    """The same when this step of this message is retried; pass it to services that must act only once."""
    user: dict[str, Any] | None
    """The signed-in customer, as the site or the API's caller names them, or `None`. No message can set it."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._has_heard_model = False
        self._server_values: dict[tuple[str, str], Answer] = {}
        self.slots = decode_slots(call.start.slots)
        self.conversation_id = call.start.conversation_id
        self.idempotency_key = call.start.idempotency_key
        self.user = call.start.user

    def get_slot(self, name: str, default: Any = None) -> Any:
        """The slot's value, or `default` if it is empty."""
        value = self.user if name == "user" else self.slots.get(name)
        return default if value is None else value

    def set_slot(self, name: str, value: Any) -> None:
        """Stores a value: text, a number, a date or time, or a list or dict of these. `None` empties the slot."""
        if not isinstance(name, str):
            raise TypeError(tr("a slot's name is text, not {given!r}", given=name))
        encode(value)  # so that a value which cannot be stored fails on the script's own line
        self.slots[name] = value

    def get_latest_user_message(self) -> str:
        """The text that the user sent last."""
        return self._call.start.latest_user_message

    def get_history(self) -> list[HistoryItem]:
        """Every message of the conversation so far, the oldest first."""
        return [HistoryItem(**item) for item in self._call.ask_blocking("history").value]

    def get_latest_intent(self) -> str | None:
        """The intent of the latest message, or `None` if none was found."""
        return self._call.start.intent

    def get_entities(self) -> dict[str, list[Any]]:
        """The values found in the latest message, by the entity's name."""
        return decode_slots(self._call.start.entities)

    def secret(self, name: str) -> str:
        """The bot's secret on this server. It is masked in logs, slots and messages. Raises `NotSet`."""
        return self._server_value("secret", name)

    def variable(self, name: str) -> str:
        """The bot's variable on this server, such as a service's address. Raises `NotSet`."""
        return self._server_value("variable", name)

    def _server_value(self, kind: Literal["secret", "variable"], name: str) -> str:
        # Fetched when it is first asked for, so that a worker holds only what its scripts read.
        if (kind, name) not in self._server_values:
            self._server_values[kind, name] = self._call.ask_blocking(kind, clean_text(str(name)))
        if (answer := self._server_values[kind, name]).error is not None:
            raise NotSet(answer.error)
        return str(answer.value)

    async def utter(self, text: str, buttons: Iterable[str | Mapping[str, str]] = ()) -> None:
        """Sends a message through the bot's redaction. A button is a title, or a dict with `title` and `payload`.

        Once an action has had a reply from the model, its messages also pass the post-processor and the agent.
        """
        listed = [{"title": button} if isinstance(button, str) else button for button in buttons]
        pairs = [(clean_text(b["title"]), clean_text(b.get("payload") or b["title"])) for b in listed]
        message = Utter(call=self._call.id, text=clean_text(str(text)), buttons=pairs)
        if self._has_heard_model and self._call.start.kind == "action":
            await self._next(self._call.request("send_data", data={"text": message.text, "buttons": pairs}))
        else:
            self._call.channel.send(message)

    async def a_call_llm(self, messages: Messages) -> str:
        """The model's reply to these messages. The user does not see it. Raises `ModelError` if there is none.

        A message is a dict such as `{"role": "user", "content": "Hello"}`, or an item of `get_history()`.
        """
        answer = await self._next(self._call.request("ask_model", messages=_plain(messages)))
        self._has_heard_model = True
        return str(answer.value)

    async def stream_utter(self, messages: Messages) -> str:
        """Sends the model's reply to these messages through the node's post-processing, and returns what was sent."""
        return str((await self._next(self._call.request("say_model_reply", messages=_plain(messages)))).value)

    async def a_stream_call_response_model(
        self, response_model: type[Model], messages: Messages
    ) -> AsyncIterator[Model]:
        """Ever more complete instances. Until the last, which is validated, a field not yet written is None."""
        answers = self._call.request("structure", messages=_plain(messages), data=response_model.model_json_schema())

        async def instances() -> AsyncIterator[Model]:
            text, latest = "", None
            while (answer := await self._next(answers)).more:
                text, self._has_heard_model = text + answer.value, True
                if (partial := partial_instance(response_model, text)) and partial != latest:
                    yield (latest := partial)
            try:
                yield response_model.model_validate_json(json_part(text))
            except ValidationError as error:
                misfit = tr("The model's reply does not fit {name}: {error}", name=response_model.__name__, error=error)
                raise ModelError(misfit) from None

        return instances()

    async def stream_response_model(self, stream: AsyncIterable[Model]) -> Model | None:
        """Sends the instances to the client as data, and returns the last."""
        last = None
        async for last in stream:
            self._call.channel.send(Partial(call=self._call.id, data=last.model_dump(mode="json")))
        if last is not None:
            data = {"value": last.model_dump(mode="json"), "fields": sorted(set(field_names(last)))}
            await self._next(self._call.request("send_data", data=data))
        return last

    async def _next(self, answers: asyncio.Queue[Answer]) -> Answer:
        with self._call.waiting_for_model():
            answer = await answers.get()
        if answer.error is not None:
            raise ModelError(answer.error)
        return answer


def _plain(messages: Messages) -> list[dict[str, Any]]:
    return [asdict(item) if isinstance(item, HistoryItem) else encode(dict(item)) for item in messages]
