"""What the model answered in a turn."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

from runtime.engine import events
from runtime.engine.masking import MASK
from runtime.sdk.values import json_object
from runtime.testing.given import as_written
from runtime.testing.recorded_model import functions_named

_ROUNDING_MILLISECONDS = 1


def model_replies(happened: Sequence[events.Event]) -> list[dict[str, Any]]:
    """In the order in which they were asked for: a script's call ends before the reply that it processes."""
    replies: list[tuple[float, dict[str, Any]]] = []
    latest: dict[str, Any] = {}
    for event in happened:
        if isinstance(event, events.ModelCallEvent):
            began = event.at - event.payload.milliseconds if event.at else float("inf")
            place = sum(other <= began + _ROUNDING_MILLISECONDS for other, _ in replies)
            replies.insert(place, (began, latest := _reply(event.payload)))
        elif isinstance(event, events.FailureEvent) and event.payload.cause == "model" and "fails" not in latest:
            # Also in place of a call with malformed arguments, which ends the same way.
            for key in ("call", "arguments", "also"):
                latest.pop(key, None)
            latest["fails"] = event.payload.message
    return [reply for _, reply in replies]


def _reply(call: events.ModelCall) -> dict[str, Any]:
    lengths = call.chunks if sum(call.chunks) == len(call.text) else [len(call.text)]
    chunks = [call.text[start:end] for start, end in pairwise(accumulate(lengths, initial=0)) if end > start]
    reply: dict[str, Any] = {"text": chunks} if chunks else {}
    # The engine passes over a call of a function that it has not offered.
    calls = [_call(made, call.functions) for made in call.tool_calls if made.name in (call.functions or [made.name])]
    if calls:
        reply |= calls[0] | ({"also": calls[1:]} if calls[1:] else {})
    return reply


def _call(made: events.ToolCall, offered: list[str]) -> dict[str, Any]:
    # Without the number at its end, which changes when flows are added.
    short = re.sub(r"_\d+$", "", made.name)
    call = {"call": short if functions_named(short, offered) == [made.name] else made.name}
    try:
        arguments = json_object(made.arguments or "{}")
    except ValueError:
        return call | ({"arguments": {MASK: MASK}} if MASK in made.arguments else {})
    return call | ({"arguments": as_written(arguments)} if arguments else {})
