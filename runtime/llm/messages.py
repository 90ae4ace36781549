"""Puts messages into the shape that every server takes. Those of a script may come in any."""

from collections.abc import Sequence
from typing import Any

from runtime.engine.model_calls import quoted
from runtime.engine.ports import Json

NO_RESULT = "(The call was not answered.)"


def text_of(message: Json) -> str:
    content = message.get("content")
    if isinstance(content, list):
        return "\n".join(str(part["text"]) for part in content if isinstance(part, dict) and "text" in part)
    return content if isinstance(content, str) else "" if content is None else quoted(content)


def calls_of(message: Json) -> list[Json]:
    calls = message.get("tool_calls")
    return [call for call in calls if _is_call(call)] if isinstance(calls, list) else []


def _is_call(call: Any) -> bool:
    if not isinstance(call, dict):
        return False
    return all(isinstance(part, dict) for part in (call.get("function"), call.get("opaque", {})))


def well_formed(messages: Sequence[Json]) -> list[Json]:
    """One system message, first; and right after each tool call its result, or a stand-in."""
    system: list[str] = []
    formed: list[Json] = []
    unanswered: dict[str, Json] = {}
    for message in messages:
        if message.get("role") in ("system", "developer"):
            system.append(text_of(message))
        elif message.get("role") == "tool":
            if stand_in := unanswered.pop(str(message.get("tool_call_id")), None):
                stand_in["content"] = text_of(message)
            else:
                formed.append(_plain_result(message))
        elif calls := calls_of(message):
            calls = [call | {"id": str(call.get("id") or f"made{len(formed) + n:05}")} for n, call in enumerate(calls)]
            results = {c["id"]: {"role": "tool", "tool_call_id": c["id"], "content": NO_RESULT} for c in calls}
            formed += [message | {"tool_calls": calls}, *results.values()]
            unanswered |= results
        else:
            formed.append(message)
    return [{"role": "system", "content": "\n\n".join(filter(None, system))}, *formed] if system else formed


def with_instructions(messages: Sequence[Json], instructions: str) -> list[Json]:
    return well_formed([*messages, {"role": "system", "content": instructions}])


def for_server(messages: Sequence[Json], origin: str) -> list[Json]:
    """Without the opaque fields that another server, or another model, has sent."""

    def own(call: Json) -> Json:
        is_own = call.get("opaque", {}).get("origin") == origin
        return call if is_own else {key: value for key, value in call.items() if key != "opaque"}

    return [m | {"tool_calls": [own(call) for call in calls]} if (calls := calls_of(m)) else m for m in messages]


def has_foreign_calls(messages: Sequence[Json]) -> bool:
    """For messages that `for_server` has returned."""
    return any("opaque" not in call for message in messages for call in calls_of(message))


def without_tool_calls(messages: Sequence[Json]) -> list[Json]:
    """Tells of calls and their results in notes on the user's side: small models copy what stands on their own.

    The roles alternate, as some chat templates demand.
    """
    plain: list[Json] = []
    made: dict[str, Json] = {}
    for message in messages:
        if calls := calls_of(message):
            made |= {call["id"]: call["function"] for call in calls}
            if not (text := text_of(message)):
                continue
            message = {"role": "assistant", "content": text}
        elif message.get("role") == "tool":
            function = made[message["tool_call_id"]]
            message = _plain_result(message, f"{function.get('name')} was called with {function.get('arguments')}")
        if plain and plain[-1].get("role") == message.get("role") and _are_texts(plain[-1], message):
            message = message | {"content": f"{plain.pop()['content']}\n\n{message['content']}"}
        plain.append(message)
    return plain


def _are_texts(*messages: Json) -> bool:
    return all(isinstance(message.get("content"), str) for message in messages)


def _plain_result(message: Json, call: str = "a function was called") -> Json:
    return {"role": "user", "content": f"Note from the system: {call}. The result:\n{text_of(message)}"}
