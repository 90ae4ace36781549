"""What scripts import as `shared`."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, AsyncIterator
from dataclasses import dataclass
from typing import Any

from runtime.sdk.tracker import HistoryItem, ModelError, RemoteLLMTrackerApi

__all__ = [
    "Action",
    "AdvancedStreamProcessor",
    "Choices",
    "Extractor",
    "FieldError",
    "FormValidator",
    "HistoryItem",
    "LLMStreamedUtteranceEvent",
    "LLMStreamedUtteranceFinishedEventPayload",
    "LLMStreamedUtteranceRunningEventPayload",
    "ModelError",
    "PostProcessingAgent",
    "Processor",
    "RejectMessage",
    "RemoteLLMTrackerApi",
    "RequiredFields",
    "StreamProcessor",
]


class FieldError(ValueError):
    """Raised by a form validator to ask again for one field and keep the others."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class RejectMessage(Exception):
    """Raised by a field validator or an extractor: this message is not for the form, and goes to another flow."""


@dataclass(slots=True)
class LLMStreamedUtteranceRunningEventPayload:
    """One chunk of the reply."""

    text: str | None = None
    """What is sent when the event is yielded. Assign to it to change that."""


@dataclass(slots=True)
class LLMStreamedUtteranceFinishedEventPayload:
    """The last event of a reply. It comes without text; put there whatever you still hold back."""

    text: str | None = None
    """`None`, until you assign what is still to be sent."""


@dataclass(slots=True)
class LLMStreamedUtteranceEvent:
    """One step of the model's reply. Yield it to send its text."""

    payload: LLMStreamedUtteranceRunningEventPayload | LLMStreamedUtteranceFinishedEventPayload
    """A chunk of the reply, or its end."""


class FormValidator(ABC):
    """Checks a form's answers together, once every required field has its value."""

    @abstractmethod
    async def run(self, tracker_api: RemoteLLMTrackerApi, validated_slots: dict[str, Any]) -> dict[str, Any]:
        """Returns the slots to store, or raises ValueError or FieldError to reject the answers."""


class Action(ABC):
    """The script of an action node."""

    @abstractmethod
    async def run(self, tracker_api: RemoteLLMTrackerApi) -> None:
        """Does the node's work."""


class Extractor(ABC):
    """Reads a slot's value from the user's message."""

    @abstractmethod
    async def run(self, tracker_api: RemoteLLMTrackerApi) -> Any:
        """Returns the value that the latest message holds for the slot, or None."""


class Choices(ABC):
    """Computes the choices of a field."""

    @abstractmethod
    async def run(self, tracker_api: RemoteLLMTrackerApi) -> list[Any]:
        """Returns the choices: each a value, a (label, value) pair, or a dict with `label` and `value`."""


class RequiredFields(ABC):
    """Decides which of a form's fields are asked."""

    @abstractmethod
    async def run(self, tracker_api: RemoteLLMTrackerApi, fields: list[str]) -> list[str]:
        """Gets the names of the fields marked as required, and returns those to ask for, in order."""


class Processor(ABC):
    """Post-processes the model's whole reply before it is sent."""

    @abstractmethod
    async def run(self, tracker_api: RemoteLLMTrackerApi, value: str) -> str | None:
        """Returns the text to send in place of the whole reply, or None to send it as it is."""


class StreamProcessor(ABC):
    """Post-processes the model's reply chunk by chunk. A chunk can end inside a word."""

    @abstractmethod
    async def run(self, tracker_api: RemoteLLMTrackerApi, chunk_text: str) -> str:
        """Returns the text to send in place of one chunk; "" sends nothing."""


class AdvancedStreamProcessor(ABC):
    """Post-processes the model's reply as a stream of events, and may hold text back."""

    @abstractmethod
    def run(
        self, tracker_api: RemoteLLMTrackerApi, event_stream: AsyncGenerator[LLMStreamedUtteranceEvent, None]
    ) -> AsyncIterator[LLMStreamedUtteranceEvent | str]:
        """An async generator. The text that an event holds at the moment it is yielded is sent."""


class PostProcessingAgent(ABC):
    """Checks every LLM reply of the bot, after the node's own post-processor."""

    @abstractmethod
    async def run(self, tracker_api: RemoteLLMTrackerApi, value: str) -> str | None:
        """Gets each LLM reply of the bot, whole. Returns the text to send in its place, or None to send it as it is."""
