"""Turns a server's event stream into text chunks and one Completion, whatever the server's quirks."""

import json
from typing import Any, Literal

from runtime.engine.ports import Completion, FunctionCall, Json, StepFailed
from runtime.sdk.protocol import Lines
from runtime.sdk.values import clean_text
from runtime.translation import tr

MAX_CHARACTERS = 100_000
MAX_LINE_BYTES = 2**21


class ChunkReader:
    def __init__(self) -> None:
        self._lines = Lines()
        self._completion = Completion()
        self._calls_by_index: dict[object, FunctionCall] = {}
        self._finish_reason: str | None = None
        self._half_pair = ""
        self._reasoning = _LeadingReasoning()
        self._characters = 0

    def feed(self, data: bytes) -> list[str]:
        lines = self._lines.feed(data)
        payloads = [line[5:] for line in lines if line.startswith(b"data:") and line[5:13].strip() not in _NO_DATA]
        try:
            # One parse for all lines that have arrived costs half as much as one each.
            texts = [text for chunk in json.loads(b"[%b]" % b",".join(payloads)) if (text := self._read(chunk))]
        except (ValueError, AttributeError, TypeError, LookupError, RecursionError):
            message = tr("The model server sent something that is not a chat completion chunk.")
            raise StepFailed("model", message) from None
        self._characters += sum(map(len, texts))
        if self._characters > MAX_CHARACTERS or len(self._lines.unfinished) > MAX_LINE_BYTES:
            raise StepFailed("model", tr("The model wrote more than {limit:,} characters.", limit=MAX_CHARACTERS))
        return texts

    def finish(self) -> Completion:
        if not self._finish_reason:
            raise StepFailed("model", tr("The reply broke off, or the server does not stream chat completions."))
        if self._finish_reason == "content_filter":
            raise StepFailed("model", tr("The model server's content filter stopped the reply."))
        if self._finish_reason == "length" and self._completion.calls:
            raise StepFailed("model", tr("The model reached its length limit in the middle of a tool call."))
        for call in self._completion.calls:
            call.name, call.arguments = clean_text(call.name), clean_text(call.arguments)
        return self._completion

    def _read(self, chunk: Json) -> str | None:
        if error := chunk.get("error"):
            raise StepFailed("model", tr("The model server reported: {cause}", cause=error_text(error)))
        if usage := chunk.get("usage"):  # some servers send running totals, so the last one counts
            self._completion.prompt_tokens = int(usage.get("prompt_tokens") or 0)
            self._completion.completion_tokens = int(usage.get("completion_tokens") or 0)
        if not (choices := chunk.get("choices")):
            return None
        self._finish_reason = choices[0].get("finish_reason") or self._finish_reason
        delta = choices[0].get("delta") or {}
        for piece in delta.get("tool_calls") or ():
            self._extend_call(piece)
        text: str | None = delta.get("content") or delta.get("refusal")
        return self._reasoning.without(self._whole_characters(text) if text else "", bool(self._finish_reason))

    def _whole_characters(self, text: str) -> str:
        """A server may cut an emoji between the halves of its surrogate pair."""
        text, self._half_pair = self._half_pair + text, ""
        if "\ud800" <= text[-1] <= "\udbff":
            text, self._half_pair = text[:-1], text[-1]
        return clean_text(text)

    def _extend_call(self, piece: Json) -> None:
        """Servers leave out the index or the id, or give every call the index 0."""
        calls, given_id = self._completion.calls, piece.get("id")
        call = self._calls_by_index.get(piece["index"]) if "index" in piece else next(reversed(calls), None)
        function = piece.get("function") or {}
        if call is None or (given_id and given_id != call.id and function.get("name")):
            calls.append(call := FunctionCall(id=f"call{len(calls):05}"))
        self._calls_by_index[piece.get("index")] = call
        call.id, call.name = str(given_id or call.id), call.name or str(function.get("name") or "")
        arguments = function.get("arguments") or ""
        arguments = arguments if isinstance(arguments, str) else json.dumps(arguments)
        call.arguments += arguments
        self._characters += len(arguments) + 1
        call.opaque |= {key: value for key, value in piece.items() if key not in ("index", "id", "type", "function")}


class _LeadingReasoning:
    """Some servers leave a model's <think>…</think> at the start of its reply. No user or script is to see it."""

    OPEN, CLOSE = "<think>", "</think>"

    def __init__(self) -> None:
        self._held = ""
        self._stage: Literal["start", "inside", "after", "over"] = "start"

    def without(self, text: str, last: bool) -> str:
        if self._stage == "over":
            return text
        text, self._held = self._held + text, ""
        if self._stage == "start":
            if self.OPEN.startswith(text.lstrip()) and not last:
                self._held = text
                return ""
            self._stage = "inside" if text.lstrip().startswith(self.OPEN) else "over"
        if self._stage == "inside":
            thought, closed, text = text.partition(self.CLOSE)
            self._held, self._stage = ("", "after") if closed else (thought[-len(self.CLOSE) :], "inside")
        if self._stage == "after" and (text := text.lstrip()):
            self._stage = "over"
        return text


_NO_DATA = (b"", b"[DONE]")


def error_text(error: Any) -> str:
    return clean_text(str(error.get("message", error) if isinstance(error, dict) else error)[:500])
