"""All that decides the answer of a model, a server or a script, as text. Replay tells by it whether one still holds.

The log keeps only `Mask.fingerprint` of it.
"""

import json
from collections.abc import Mapping
from typing import Any

from pydantic_core import to_json

from runtime.bot.parts import LlmSettings
from runtime.engine.ports import Json, ModelRequest, ScriptJob, WebRequest
from runtime.sdk.values import TAG, encode

IDEMPOTENCY_HEADER = "idempotency-key"


def of_model_request(request: ModelRequest) -> str:
    """Without the ids of tool calls, which a server makes up."""
    messages = [(message.get("role"), message.get("content"), calls_in(message)) for message in request.messages]
    parts = messages, request.tools, request.tool_choice, request.schema, telling_settings(request.settings)
    return to_json(parts, serialize_unknown=True).decode()


def calls_in(message: Mapping[str, Any]) -> list[Json]:
    """A script's messages may have any shape."""
    calls = message.get("tool_calls")
    made = (call.get("function") for call in calls if isinstance(call, dict)) if isinstance(calls, list) else ()
    return [call for call in made if isinstance(call, dict)]


def telling_settings(settings: LlmSettings) -> Json:
    """Those that bear on what the model writes."""
    names = ("connection", "model", "temperature", "max_tokens")
    return {name: value for name in names if (value := getattr(settings, name)) is not None}


def of_web_request(request: WebRequest) -> str:
    headers = [f"{name}: {value}" for name, value in sorted(request.headers.items()) if name != IDEMPOTENCY_HEADER]
    return "\n".join(
        [f"{request.method} {request.url}", *headers, (request.gist or request.body or b"").decode()]
    ).strip()


def of_script_job(job: ScriptJob) -> str:
    given = job.kind, of_value(job.value), job.latest_user_message, job.intent, of_slots(job.entities), job.user
    return json.dumps((*given, of_slots(job.slots)), sort_keys=True)


def of_slots(slots: Mapping[str, object]) -> dict[str, str]:
    """An empty slot is as good as none."""
    return {name: of_value(value) for name, value in slots.items() if value is not None}


def of_value(value: object) -> str:
    return repr(_in_order(encode(value)))


def _in_order(encoded: Any) -> Any:
    """The order of a set differs from one process to the next."""
    if isinstance(encoded, list):
        return [_in_order(item) for item in encoded]
    if not isinstance(encoded, dict):
        return encoded
    if encoded.get(TAG) in ("set", "frozenset"):
        return encoded | {"value": sorted(_in_order(encoded["value"]), key=repr)}
    return {key: _in_order(item) for key, item in encoded.items()}
