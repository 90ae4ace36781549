"""What scripts import as `shared`."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator, Iterable
from dataclasses import dataclass
from typing import Any

from runtime.sdk.redaction import PRESETS, Redaction, Rule, redactor_for
from runtime.sdk.sentences import Sentences
from runtime.sdk.tracker import HistoryItem, ModelError, NotSet, RemoteLLMTrackerApi
from runtime.translation import tr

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
    "NotSet",
    "PostProcessingAgent",
    "Processor",
    "RejectMessage",
    "RemoteLLMTrackerApi",
    "RequiredFields",
    "StreamProcessor",
    "redact",
    "sentences",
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


def redact(
    source: str | AsyncIterable[Any],
    phrases: str | Iterable[str] = (),
    *,
    patterns: str | Iterable[str] = (),
    presets: str | Iterable[str] = (),
    replacement: str = "[REDACTED]",
    whole_words: bool = False,
) -> Any:
    """Replaces phrases in any letter case, regular expressions, and the presets email, phone, iban and card.

    Of a text, it returns the new text. Of `event_stream`, it returns a stream of texts, and holds back only what could
    still become a match: `async for text in redact(event_stream, "internal only"): yield text`.
    """
    sources = {str(name): pattern for name, pattern in PRESETS.items()}
    try:
        ready_made = [sources[name] for name in _listed(presets)]
    except KeyError as error:
        raise LookupError(tr("there is no preset {name}; use {known}", name=error, known=", ".join(PRESETS))) from None
    rule = Rule(_listed(phrases), (*_listed(patterns), *ready_made), whole_words, replacement)
    redaction = Redaction(redactor_for((rule,)))
    return redaction.whole(source) if isinstance(source, str) else redaction.stream(_texts(source))


def sentences(source: str | AsyncIterable[Any]) -> Any:
    """Regroups into sentences and lines. Each keeps the white space after it, and the last needs no full stop.

    Of a text, it returns a list. Of `event_stream`, it returns a stream of texts:
    `async for sentence in sentences(event_stream): yield sentence`.
    """
    return Sentences().feed(source, last=True) if isinstance(source, str) else _streamed_sentences(source)


async def _streamed_sentences(source: AsyncIterable[Any]) -> AsyncIterator[str]:
    regrouping = Sentences()
    async for text in _texts(source):
        for sentence in regrouping.feed(text):
            yield sentence
    for sentence in regrouping.feed("", last=True):
        yield sentence


async def _texts(source: AsyncIterable[Any]) -> AsyncIterator[str]:
    """Of events or of texts, so that one helper can read from another."""
    async for item in source:
        yield (item.payload.text or "") if isinstance(item, LLMStreamedUtteranceEvent) else item


def _listed(given: object) -> tuple[str, ...]:
    items = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    if not all(isinstance(item, str) for item in items):
        raise TypeError(tr("expected a text or a list of texts, not {given!r:.60}", given=given))
    return items
