"""The Responses format, for the OpenAI models that call tools in no other."""

from collections.abc import Iterator
from typing import Any

from runtime.engine.ports import FunctionCall, Json, ModelRequest
from runtime.llm.messages import calls_of, text_of
from runtime.llm.profiles import Profile
from runtime.llm.wire import Sampling, Wire, reported

LEAST_OUTPUT_TOKENS = 16


class Responses(Wire):
    path = "/responses"

    def __init__(self) -> None:
        super().__init__()
        self._items: list[Json] = []

    def body(self, request: ModelRequest, sampling: Sampling, profile: Profile) -> Json:
        body: Json = {
            "model": sampling.model,
            "input": [item for message in request.messages for item in _items(message)],
            "stream": True,
            # OpenAI is to keep nothing, so the reasoning behind a call travels with it, encrypted.
            "store": False,
            "include": ["reasoning.encrypted_content"],
            "temperature": sampling.temperature,
            "max_output_tokens": sampling.max_tokens and max(sampling.max_tokens, LEAST_OUTPUT_TOKENS),
        }
        if request.tools:
            # Here `strict` is on unless it is turned off, and the model would make up a value for every field.
            tools = [{"type": "function", **tool["function"], "strict": False} for tool in request.tools]
            body |= {"tools": tools, "tool_choice": request.tool_choice}
        if request.schema:
            shape = {"type": "json_schema", "name": "reply", "schema": request.schema, "strict": False}
            body["text"] = {"format": shape}
        return body

    def _read(self, event: Json) -> str | None:
        match event.get("type"):
            case "response.output_text.delta" | "response.refusal.delta":
                return str(event["delta"])
            case "response.output_item.done":
                self._add(event["item"])
            case "response.completed" | "response.incomplete":
                self._end(event["response"])
            case "response.failed":
                raise reported(event["response"].get("error"))
            case kind if kind == "error" or event.get("error"):
                raise reported(event.get("error") or event)
        return None

    def _add(self, item: Json) -> None:
        self._items.append(item)
        self.has_reasoned |= item["type"] == "reasoning"
        if item["type"] == "function_call":
            call = FunctionCall(str(item["call_id"]), str(item["name"]), str(item["arguments"]), {"items": self._items})
            self.completion.calls.append(call)
            self._characters += len(call.arguments) + 1
            self._items = []

    def _end(self, response: Json) -> None:
        reason = (response.get("incomplete_details") or {}).get("reason")
        self.ending = "content_filter" if reason == "content_filter" else "length" if reason else "stop"
        if usage := response.get("usage"):
            self.completion.prompt_tokens = int(usage["input_tokens"])
            self.completion.completion_tokens = int(usage["output_tokens"])


def _items(message: Json) -> Iterator[Json]:
    role, content = message.get("role"), message.get("content")
    if role == "tool":
        yield {"type": "function_call_output", "call_id": message["tool_call_id"], "output": text_of(message)}
    elif role == "user" and isinstance(content, list):
        yield {"role": role, "content": [_part(part) for part in content]}
    elif content:
        yield {"role": role, "content": text_of(message)}
    for call in calls_of(message):
        function = {key: call["function"].get(key) for key in ("name", "arguments")}
        yield from call.get("opaque", {}).get("items") or [{"type": "function_call", "call_id": call["id"], **function}]


def _part(part: Any) -> Any:
    match part:
        case {"type": "text", "text": text}:
            return {"type": "input_text", "text": text}
        case {"type": "image_url", "image_url": {"url": url} as image}:
            return {"type": "input_image", "image_url": url, "detail": image.get("detail", "auto")}
    return part
