"""The Chat Completions format, whatever the server's quirks."""

import json
from collections import defaultdict

from runtime.engine.ports import Completion, FunctionCall, Json, ModelRequest
from runtime.llm.messages import calls_of
from runtime.llm.profiles import Profile
from runtime.llm.wire import Sampling, Wire, reported


class ChatCompletions(Wire):
    path = "/chat/completions"

    def __init__(self) -> None:
        super().__init__()
        self._calls_by_index: dict[object, FunctionCall] = {}
        self._reasoning: list[str] = []
        self._details: defaultdict[object, list[Json]] = defaultdict(list)

    def body(self, request: ModelRequest, sampling: Sampling, profile: Profile) -> Json:
        body: Json = {
            "model": sampling.model,
            "messages": [_with_opaque_fields(message) for message in request.messages],
            "stream": True,
            "stream_options": {"include_usage": True},
            "store": False if profile.knows_store else None,
            "temperature": sampling.temperature,
        }
        if length_key := next((key for key in profile.length_keys if key not in profile.left_out), None):
            body[length_key] = sampling.max_tokens
        if request.tools:
            body |= {"tools": request.tools, "tool_choice": request.tool_choice}
            body["reasoning_effort"] = "none" if profile.calling == "tools_without_reasoning" else None
        if request.schema:
            # Not `strict`, which would make every field required.
            shape = {"name": "reply", "schema": request.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": shape}
        return body

    def finish(self) -> Completion:
        completion = super().finish()
        if completion.calls:
            details = [_merged(pieces) for pieces in self._details.values()]
            fields = {"reasoning_content": "".join(self._reasoning), "reasoning_details": details}
            for call in completion.calls:
                call.opaque["message"] = {key: value for key, value in fields.items() if value}
        return completion

    def _read(self, event: Json) -> str | None:
        if error := event.get("error"):
            raise reported(error)
        if usage := event.get("usage"):  # some servers send running totals, so the last one counts
            self.completion.prompt_tokens = int(usage.get("prompt_tokens") or 0)
            self.completion.completion_tokens = int(usage.get("completion_tokens") or 0)
            self.has_counted_reasoning = bool((usage.get("completion_tokens_details") or {}).get("reasoning_tokens"))
        if not (choices := event.get("choices")):
            return None
        if reason := choices[0].get("finish_reason"):
            if reason == "error":
                raise reported(choices[0].get("error") or reason)
            self.ending = reason if reason in ("length", "content_filter") else self.ending or "stop"
        delta = choices[0].get("delta") or {}
        content = delta.get("content")
        if type(content) is str and len(delta) == 1:  # nearly every chunk
            return content
        for piece in delta.get("tool_calls") or ():
            self._extend_call(piece)
        self._note_reasoning(delta)
        if isinstance(content, list):
            self.has_reasoned |= any(part.get("type") != "text" for part in content)
            content = "".join(part["text"] for part in content if part.get("type") == "text")
        return content or delta.get("refusal")

    def _note_reasoning(self, delta: Json) -> None:
        if text := delta.get("reasoning_content"):
            self._reasoning.append(str(text))
        for piece in delta.get("reasoning_details") or ():
            self._details[piece.get("type"), piece.get("index"), piece.get("data") and piece.get("id")].append(piece)
        self.has_reasoned |= bool(text or self._details or delta.get("reasoning"))

    def _extend_call(self, piece: Json) -> None:
        """Servers leave out the index or the id, or give every call the index 0."""
        calls, given_id, index = self.completion.calls, piece.get("id"), piece.get("index")
        call = next(reversed(calls), None) if index is None else self._calls_by_index.get(index)
        function = piece.get("function") or {}
        if call is None or (given_id and given_id != call.id and function.get("name")):
            calls.append(call := FunctionCall(id=f"call{len(calls):05}", opaque={"call": {}}))
        self._calls_by_index[index] = call
        call.id, call.name = str(given_id or call.id), call.name or str(function.get("name") or "")
        arguments = function.get("arguments") or ""
        arguments = arguments if isinstance(arguments, str) else json.dumps(arguments)
        call.arguments += arguments
        self._characters += len(arguments) + 1
        call.opaque["call"] |= {k: v for k, v in piece.items() if v and k not in ("index", "id", "type", "function")}


def _merged(pieces: list[Json]) -> Json:
    """OpenRouter streams a block of reasoning in pieces, and its signature holds only for the whole."""
    block = {key: value for piece in pieces for key, value in piece.items() if value is not None}
    for key in {"text", "summary"} & block.keys():
        block[key] = "".join(str(piece.get(key) or "") for piece in pieces)
    return block


def _with_opaque_fields(message: Json) -> Json:
    if not (calls := [dict(call) for call in calls_of(message)]):
        return message
    fields: Json = {}
    for call in calls:
        opaque = call.pop("opaque", {})
        call |= opaque.get("call", {})
        fields |= opaque.get("message", {})
    return message | fields | {"tool_calls": calls}
