"""`tracker_api`: a script's view of its conversation."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from runtime.sdk.call import Call
from runtime.sdk.protocol import Utter
from runtime.sdk.values import clean_text, decode_slots, encode


class ModelError(Exception):
    """No model is connected, or it gave no reply."""


@dataclass(frozen=True, slots=True)
class HistoryItem:
    role: Literal["user", "assistant"]
    content: str


class RemoteLLMTrackerApi:
    def __init__(self, call: Call) -> None:
        self._call = call
        self.slots: dict[str, Any] = decode_slots(call.start.slots)
        """All slots by name."""
        self.conversation_id: str = call.start.conversation_id
        self.idempotency_key: str = call.start.idempotency_key
        """The same when this step of this message is retried; pass it to services that must act only once."""

    def get_slot(self, name: str, default: Any = None) -> Any:
        """The slot's value, or `default` if it is empty."""
        value = self.slots.get(name)
        return default if value is None else value

    def set_slot(self, name: str, value: Any) -> None:
        if not isinstance(name, str):
            raise TypeError(f"a slot's name is text, not {name!r}")
        encode(value)  # so that a value which cannot be stored fails on the script's own line
        self.slots[name] = value

    def get_latest_user_message(self) -> str:
        return self._call.start.latest_user_message

    def get_history(self) -> list[HistoryItem]:
        """Every message of the conversation so far, the oldest first."""
        return [HistoryItem(**item) for item in self._call.ask_blocking("history").value]

    async def a_call_llm(self, messages: Iterable[Mapping[str, Any] | HistoryItem]) -> str:
        """The model's reply to these messages. The user does not see it."""
        plain = [asdict(item) if isinstance(item, HistoryItem) else encode(dict(item)) for item in messages]
        with self._call.waiting_for_model():
            answer = await self._call.ask("model", plain)
        if answer.error is not None:
            raise ModelError(answer.error)
        return str(answer.value)

    async def utter(self, text: str) -> None:
        """Sends a message to the user, as it is written."""
        self._call.channel.send(Utter(call=self._call.id, text=clean_text(str(text))))
