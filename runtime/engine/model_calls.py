"""How the engine talks to the model: builds the prompt, counts the call and records it."""

import json
import re
import time
from collections.abc import Mapping, Sequence
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from runtime.bot.parts import HISTORY_TURNS, LlmSettings
from runtime.engine import events, fingerprints
from runtime.engine.masking import MASK
from runtime.engine.ports import Batches, Completion, FunctionCall, Json, ModelRequest, Route, Said, StepFailed
from runtime.engine.turn import Turn
from runtime.sdk.values import json_object
from runtime.translation import tr

MAX_PROSE_CHARACTERS = 400
USER_WROTE = "The user wrote:\n"


def _node_settings(turn: Turn) -> LlmSettings:
    return node.llm if (node := turn.llm_node) else LlmSettings()


def _with_settings(request: ModelRequest, settings: LlmSettings) -> ModelRequest:
    """A node's length and temperature are meant for prose. They would cut JSON short, and make extraction guess."""
    if request.tool_choice == "required":
        settings = LlmSettings(
            connection=settings.connection, model=settings.model, temperature=0 if settings.temperature == 0 else None
        )
    elif request.schema:
        settings = settings.model_copy(update={"max_tokens": None})
    return replace(request, settings=settings, streamed=request.streamed and settings.streaming, route=Route())


class ModelCall:
    """Takes the LLM settings of the node that the turn has reached."""

    def __init__(self, turn: Turn, request: ModelRequest) -> None:
        if turn.bot.settings.active_agent:
            request = replace(request, streamed=False)
        self._turn, self._request = turn, _with_settings(request, _node_settings(turn))
        self.chunks: list[str] = []
        self.completion = Completion()
        self.ending: events.Ending = "cut"

    @property
    def text(self) -> str:
        return "".join(self.chunks)

    async def batches(self) -> Batches:
        """The reply's text as it is written. Afterwards, `completion` holds its tool calls."""
        turn = self._turn
        if turn.services.is_over_budget:
            raise StepFailed("model", tr("The widget's model calls for today are used up."))
        if turn.services.model is None:
            raise StepFailed("no_model", tr("This step needs a model, and none is connected."))
        turn.counts.add("model calls")
        began = time.monotonic()
        try:
            async with aclosing(turn.services.model.stream(self._request)) as stream:
                async for item in stream:
                    if isinstance(item, Completion):
                        self.completion, self.ending = item, "whole"
                    else:
                        self.chunks += item
                        yield item
        except StepFailed:
            self.ending = "failed"
            raise
        finally:
            turn.record(events.ModelCallEvent(payload=self._summary(time.monotonic() - began)))

    async def finish(self) -> "ModelCall":
        self._request = replace(self._request, streamed=False)
        async for _ in self.batches():
            pass
        return self

    async def tool_calls(self) -> list[FunctionCall]:
        """For a call that is to decide something. A model that rambles on instead is not waited for."""
        async with aclosing(self.batches()) as batches:
            async for _ in batches:
                if len(self.text) > MAX_PROSE_CHARACTERS:
                    break
        return self.completion.calls

    def _summary(self, seconds: float) -> events.ModelCall:
        route = self._request.route
        messages = route.messages or self._request.messages
        first = messages[0] if messages else {}
        return events.ModelCall(
            prompt=str(first.get("content", "")),
            text=self.text,
            tool_calls=[events.ToolCall(name=call.name, arguments=call.arguments) for call in self.completion.calls],
            milliseconds=round(seconds * 1000),
            prompt_tokens=self.completion.prompt_tokens,
            completion_tokens=self.completion.completion_tokens,
            connection=route.connection,
            model=route.model,
            fell_back=route.fell_back and self._turn.mask.text(route.fell_back),
            messages=[_as_recorded(message) for message in messages],
            functions=[tool["function"]["name"] for tool in self._request.tools],
            chunks=[len(chunk) for chunk in self.chunks],
            ending=self.ending,
            fingerprint=self._turn.mask.fingerprint(fingerprints.of_model_request(self._request)),
        )


def _as_recorded(message: Mapping[str, Any]) -> events.RequestMessage:
    content = message.get("content") or ""
    return events.RequestMessage(
        role=str(message.get("role")),
        content=content if isinstance(content, str) else quoted(content),
        tool_calls=[
            events.ToolCall(name=str(call.get("name")), arguments=str(call.get("arguments")))
            for call in fingerprints.calls_in(message)
        ],
    )


async def conversation(turn: Turn, task: str) -> list[Json]:
    """One system message, then the latest messages, alternating and ending with the user's: all servers take that."""
    system = [turn.render(turn.bot.settings.instructions), task]
    replies = [item for item in turn.said if item["role"] == "assistant"]
    turns, latest = _node_settings(turn).history, turn.message.text
    earlier = [] if turns == 0 else await turn.earlier_messages(turns or HISTORY_TURNS)
    if latest is None:
        latest = "(waits for you to go on)" if earlier else "(opens the chat)"
    latest = MASK if turn.mask.covers_message else latest
    said = [*earlier, Said(role="user", content=latest), *replies]
    messages: list[Json] = []
    for item in said:
        if messages and messages[-1]["role"] == item["role"]:
            messages[-1]["content"] += f"\n\n{item['content']}"
        else:
            messages.append(dict(item))
    if messages[-1]["role"] == "assistant":
        system.append(f"You have already sent this since the user's last message: {quoted(messages.pop()['content'])}")
    if messages[0]["role"] == "assistant":
        system.append(f"You opened the chat with: {quoted(messages.pop(0)['content'])}")
    return [{"role": "system", "content": "\n\n".join(part for part in system if part)}, *messages]


async def reading_task(turn: Turn, task: str, context: str = "") -> list[Json]:
    """The latest message as a text to be read. Given as a dialogue, it tempts small models to chat on.

    What changes from turn to turn comes last, so that the server can reuse the rest of the prompt.
    """
    replies = [item["content"] for item in await turn.earlier_messages(1) if item["role"] == "assistant"]
    lines = [
        context,
        f"The assistant said: {quoted(replies[-1][-500:])}" if replies else "",
        f"{USER_WROTE}{turn.text}",
    ]
    return [
        {"role": "system", "content": f"{task}\n{today(turn)}"},
        {"role": "user", "content": "\n".join(filter(None, lines))},
    ]


def today(turn: Turn) -> str:
    return f"Today is {turn.now:%A, %Y-%m-%d}."


def quoted(value: object) -> str:
    """As JSON, so that users' text cannot pass for a line of the prompt."""
    return json.dumps(value, ensure_ascii=False, default=str)


def function_name(verb: str, name: str) -> str:
    """Function names allow less than ids do."""
    return f"{verb}_{re.sub(r'[^A-Za-z0-9_-]', '_', name):.50}"


def function(name: str, description: str, parameters: Json) -> Json:
    schema = {"type": "object", "properties": parameters}
    return {"type": "function", "function": {"name": name, "description": description, "parameters": schema}}


def arguments_of(call: FunctionCall) -> dict[str, Any]:
    try:
        return json_object(call.arguments or "{}")
    except ValueError:
        fault = tr("The model called {name} with arguments that are not a JSON object.", name=call.name)
        raise StepFailed("model", fault) from None


def tool_exchange(calls: Sequence[FunctionCall], result: str) -> list[Json]:
    """The calls as the model made them, each followed by the result."""
    made = [
        {
            "id": call.id,
            "type": "function",
            "function": {"name": call.name, "arguments": call.arguments},
            "opaque": call.opaque,
        }
        for call in calls
    ]
    results = [{"role": "tool", "tool_call_id": call.id, "content": result} for call in calls]
    return [{"role": "assistant", "content": "", "tool_calls": made}, *results]
