"""Function calls for models and servers without tool calls: the reply is JSON, held to a schema by the server."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from runtime.engine.model_calls import MAX_PROSE_CHARACTERS, quoted
from runtime.engine.ports import FunctionCall, Json, ModelRequest, StepFailed
from runtime.llm.messages import with_instructions, without_tool_calls
from runtime.llm.wire import WholeCharacters
from runtime.sdk.values import clean_text
from runtime.translation import tr

REPLY: Json = {
    "name": "reply",
    "description": "Writes to the user. Use it unless another function fits.",
    "parameters": {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]},
}
_REPLY_BEGINS = re.compile(r'"function"\s*:\s*"reply"\s*,\s*"arguments"\s*:\s*\{\s*"text"\s*:\s*"')
_STRING_SO_FAR = re.compile(r'(?:[^"\\]|\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])*+')
_HEAD_CHARACTERS = 2 * MAX_PROSE_CHARACTERS


def _functions(request: ModelRequest) -> list[Json]:
    offered = [tool["function"] for tool in request.tools]
    return [REPLY, *offered] if request.tool_choice == "auto" else offered


def by_schema(request: ModelRequest) -> ModelRequest:
    """The same request without tools. The prompt describes the functions, since servers do not show the schema."""
    messages = without_tool_calls(request.messages)
    if not request.tools or request.tool_choice == "none":
        return replace(request, messages=messages, tools=())
    functions = _functions(request)
    if len(functions) == 1:
        lines = ["To call the function, write one JSON object of its arguments, and nothing else."]
        schema = _arguments(functions[0])
    else:
        shape = '{"call": {"function": NAME, "arguments": {…}}}'
        lines = [f"Call one of these functions. Write one JSON object, and nothing else: {shape}"]
        calls = [_object(function={"type": "string", "enum": [f["name"]]}, arguments=_arguments(f)) for f in functions]
        schema = _object(call={"anyOf": calls})  # servers want an object at the root
    lines += ["Leave out each argument that you have no value for.", *map(_described, functions)]
    return replace(request, messages=with_instructions(messages, "\n".join(lines)), tools=(), schema=schema)


def _object(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _arguments(function: Json) -> Json:
    return {**function["parameters"], "additionalProperties": False}


def _described(function: Json) -> str:
    lines = [f"\nFunction {quoted(function['name'])}: {function['description']}"]
    for name, parameter in function["parameters"]["properties"].items():
        lines.append(f"- {quoted(name)} ({_kind(parameter)}): {parameter.get('description', '')}".removesuffix(": "))
    return "\n".join(lines)


def _kind(parameter: Json) -> str:
    if "items" in parameter:
        return f"list of {_kind(parameter['items'])}"
    return " or ".join(map(quoted, parameter["enum"])) if "enum" in parameter else str(parameter.get("type", "JSON"))


class SchemaReply:
    """Reads the reply to `by_schema`. The text of a `reply` streams, as does the prose of a server that ignores it."""

    def __init__(self, request: ModelRequest) -> None:
        self._names = [function["name"] for function in _functions(request)]
        self._may_reply = request.tool_choice == "auto"
        self._held: list[str] = []
        self._head = ""
        self._is_prose = False
        self._undecoded: str | None = None
        """Of the reply's string, once that has begun."""
        self._whole = WholeCharacters()

    @property
    def is_replying(self) -> bool:
        return self._is_prose or self._undecoded is not None

    def feed(self, chunks: Sequence[str]) -> list[str]:
        return [text for chunk in chunks for text in self._read(chunk) if text]

    def _read(self, chunk: str) -> list[str]:
        if self._is_prose:
            return [chunk]
        if self._undecoded is not None:
            return self._decoded(self._undecoded + chunk)
        self._held.append(chunk)
        if len(self._head) > _HEAD_CHARACTERS:
            return []
        head = self._head = (self._head + chunk).lstrip()
        if not self._may_reply:
            self._is_prose = len(head) > MAX_PROSE_CHARACTERS and "{" not in head
        elif begun := _REPLY_BEGINS.search(head):
            return self._decoded(head[begun.end() :])
        else:
            self._is_prose = head[:1] not in ("", "{", "`")
        return self._held if self._is_prose else []

    def _decoded(self, source: str) -> list[str]:
        end = known.end() if (known := _STRING_SO_FAR.match(source)) else 0
        self._undecoded = '"' if source[end:].startswith('"') else source[end:]
        if len(self._undecoded) >= len(r"\u0000"):
            raise _unreadable()
        return self._whole.of([json.loads(f'"{source[:end]}"', strict=False)]) if end else []

    def finish(self) -> tuple[list[str], list[FunctionCall]]:
        """The rest of the text, and the call."""
        if self.is_replying:
            return [], []
        text = "".join(self._held)
        try:
            written, _ = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))
        except (ValueError, RecursionError):
            if self._head.removeprefix("```").removeprefix("json").lstrip().startswith("{"):
                raise _unreadable() from None
            return self._held, []
        match self._call_in(written):
            case {"function": "reply", "arguments": {"text": str(reply)}} if self._may_reply:
                return [clean_text(reply)] if reply else [], []
            case {"function": str(name)} as call:
                arguments = clean_text(quoted(call.get("arguments") or {}))
                return [], [FunctionCall("call00000", clean_text(name), arguments)]
        raise _unreadable()

    def _call_in(self, written: Json) -> Any:
        if len(self._names) == 1:
            return {"function": self._names[0], "arguments": written}
        return written.get("call", written)


def _unreadable() -> StepFailed:
    return StepFailed("model", tr("The model's reply is not the JSON that it was asked for."))
