"""How each kind of script is called, and what it may give back."""

import inspect
from collections.abc import AsyncGenerator, Awaitable, Callable
from typing import Any

from runtime.sdk import shared
from runtime.sdk.call import Call
from runtime.sdk.kinds import SHAPES, ScriptKind
from runtime.sdk.loader import Scripts
from runtime.sdk.tracker import RemoteLLMTrackerApi
from runtime.sdk.values import decode
from runtime.translation import tr


async def run_script(scripts: Scripts, call: Call, tracker: RemoteLLMTrackerApi) -> object:
    kind, script = call.start.kind, call.start.script
    if kind == "field_validator":
        scope = {"__name__": script, "value": decode(call.start.value), "tracker_api": tracker}
        await _settled(eval(scripts.code(script, kind), scope))
        if scope.get("value") is None:
            raise TypeError(tr("`value` must not become None; raise ValueError to refuse it"))
        return scope["value"]
    shape = SHAPES[kind]
    script_class = getattr(scripts.module(script), shape.name)
    # A script of another mode would get the wrong input, and might pass it on unchecked.
    if not (inspect.isclass(script_class) and issubclass(script_class, getattr(shared, shape.base))):
        raise TypeError(tr("the script must define `{shape}`", shape=shape))
    instance: Any = script_class()
    return await _RUNNERS[kind](instance.run, call, tracker)


async def _settled(result: Any) -> Any:
    return await result if isinstance(result, Awaitable) else result


async def _form_validator(run: Any, call: Call, tracker: RemoteLLMTrackerApi) -> object:
    slots = await _settled(run(tracker, decode(call.start.value)))
    if not (isinstance(slots, dict) and all(isinstance(name, str) for name in slots)):
        raise TypeError(tr("`run` must end with `return validated_slots`, but it returned {given!r:.60}", given=slots))
    return slots


async def _action(run: Any, call: Call, tracker: RemoteLLMTrackerApi) -> None:
    await _settled(run(tracker))


async def _value_alone(run: Any, call: Call, tracker: RemoteLLMTrackerApi) -> object:
    return await _settled(run(tracker))


async def _required_fields(run: Any, call: Call, tracker: RemoteLLMTrackerApi) -> object:
    return await _settled(run(tracker, call.start.value))


async def _whole_reply(run: Any, call: Call, tracker: RemoteLLMTrackerApi) -> object:
    text = await _settled(run(tracker, call.start.value))
    if not isinstance(text, str | None):
        raise TypeError(tr("`run` must return text or None, not {type}", type=type(text).__name__))
    return text


async def _each_chunk(run: Any, call: Call, tracker: RemoteLLMTrackerApi) -> None:
    async for chunk in call.chunks():
        if not isinstance(text := await _settled(run(tracker, chunk)), str):
            raise TypeError(
                tr('`run` must return text for every chunk ("" sends nothing), not {given!r:.60}', given=text)
            )
        call.emit(text)


async def _event_stream(run: Any, call: Call, tracker: RemoteLLMTrackerApi) -> None:
    async def events() -> AsyncGenerator[shared.LLMStreamedUtteranceEvent, None]:
        async for chunk in call.chunks():
            yield shared.LLMStreamedUtteranceEvent(shared.LLMStreamedUtteranceRunningEventPayload(chunk))
        yield shared.LLMStreamedUtteranceEvent(shared.LLMStreamedUtteranceFinishedEventPayload())

    if not inspect.isasyncgen(yielded := await _settled(run(tracker, events()))):
        raise TypeError(tr("`run` must be an `async def` that yields events"))
    async for event in yielded:
        text = event.payload.text if isinstance(event, shared.LLMStreamedUtteranceEvent) else event
        if not isinstance(text, str | None):
            raise TypeError(tr("`run` must yield events that hold text, not {type}", type=type(text).__name__))
        call.emit(text or "")


_RUNNERS: dict[ScriptKind, Callable[[Any, Call, RemoteLLMTrackerApi], Awaitable[object]]] = {
    "form_validator": _form_validator,
    "action": _action,
    "extractor": _value_alone,
    "choices": _value_alone,
    "required_fields": _required_fields,
    "default": _whole_reply,
    "stream": _each_chunk,
    "advanced_stream": _event_stream,
    "agent": _whole_reply,
}
