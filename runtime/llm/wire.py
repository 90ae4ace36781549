"""What the two wire formats share: the settings of a request, and reading an event stream."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from runtime.engine.ports import Completion, Json, ModelRequest, StepFailed
from runtime.llm.profiles import Profile
from runtime.sdk.protocol import Lines
from runtime.sdk.values import clean_text
from runtime.translation import tr

MAX_CHARACTERS = 100_000
MAX_LINE_BYTES, MAX_STREAM_BYTES = 2**21, 2**26
_NO_DATA = (b"", b"[DONE]")


class Filtered(StepFailed):
    """A verdict, which no fallback is to get round."""

    def __init__(self) -> None:
        super().__init__("model", tr("The model server's content filter stopped the reply."))


@dataclass(frozen=True, slots=True)
class Sampling:
    model: str
    temperature: float | None
    max_tokens: int | None


class Wire(ABC):
    """One request in a wire format, and its event stream as text chunks and one Completion."""

    path: ClassVar[str]

    def __init__(self) -> None:
        self.completion = Completion()
        self.ending: Literal["stop", "length", "content_filter"] | None = None
        self.has_reasoned = False
        """The server has sent reasoning apart from the text."""
        self.has_counted_reasoning = False
        self.events = 0
        self._lines, self._whole = Lines(), WholeCharacters()
        self._characters = self._bytes = 0

    @abstractmethod
    def body(self, request: ModelRequest, sampling: Sampling, profile: Profile) -> Json:
        """None is a key to leave out."""

    @abstractmethod
    def _read(self, event: Json) -> str | None:
        """Returns the event's text."""

    def feed(self, data: bytes) -> list[str]:
        lines = self._lines.feed(data)
        payloads = [line[5:] for line in lines if line.startswith(b"data:") and line[5:13].strip() not in _NO_DATA]
        try:
            # One parse for all lines that have arrived costs half as much as one each.
            events = json.loads(b"[%b]" % b",".join(payloads))
            texts = self._whole.of([text for event in events if (text := self._read(event))])
        except (ValueError, AttributeError, TypeError, LookupError, ArithmeticError, RecursionError):
            message = tr("The model server sent something that is not a chat completion chunk.")
            raise StepFailed("model", message) from None
        self.events += len(payloads)
        self._characters += sum(map(len, texts))
        self._bytes += len(data)
        is_flood = len(self._lines.unfinished) > MAX_LINE_BYTES or self._bytes > MAX_STREAM_BYTES
        if self._characters > MAX_CHARACTERS or is_flood:
            raise StepFailed("model", tr("The model wrote more than {limit:,} characters.", limit=MAX_CHARACTERS))
        return texts

    def finish(self) -> Completion:
        if not self.ending:
            raise StepFailed("model", tr("The reply broke off, or the server does not stream chat completions."))
        if self.ending == "content_filter":
            raise Filtered
        for call in self.completion.calls:
            call.name, call.arguments = clean_text(call.name), clean_text(call.arguments)
        return self.completion


class WholeCharacters:
    """A server may cut an emoji between the halves of its surrogate pair."""

    def __init__(self) -> None:
        self._half_pair = ""

    def of(self, chunks: list[str]) -> list[str]:
        if not self._half_pair and clean_text(joined := "".join(chunks)) == joined:
            return chunks
        return [text for chunk in chunks if (text := self._of_one(chunk))]

    def _of_one(self, text: str) -> str:
        text, self._half_pair = self._half_pair + text, ""
        if "\ud800" <= text[-1] <= "\udbff":
            text, self._half_pair = text[:-1], text[-1]
        return clean_text(text)


def reported(error: Any) -> StepFailed:
    return StepFailed("model", tr("The model server reported: {cause}", cause=error_text(error)))


def error_text(error: Any) -> str:
    return clean_text(str(error.get("message", error) if isinstance(error, dict) else error))
