"""The model, the web and the unchanged actions of one turn, as its log has them. Nothing here reaches outside."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from itertools import accumulate, pairwise
from typing import Any, TypeVar

from pydantic_core import to_json

from runtime.bot.model import Bot
from runtime.bot.nodes import HttpNode, LlmNode, Node
from runtime.engine import events, fingerprints
from runtime.engine.events import MessageButton, Place
from runtime.engine.masking import MASK, Mask
from runtime.engine.ports import (
    Batches,
    Completion,
    FunctionCall,
    ModelRequest,
    ScriptHost,
    ScriptJob,
    Scripts,
    StepFailed,
    WebRequest,
)
from runtime.replay import requests
from runtime.replay.past import PastTurn, Version, payloads
from runtime.replay.reasons import Obstacle
from runtime.replay.renames import Renames
from runtime.sandbox.process import NeedsNetwork
from runtime.sdk.values import decode
from runtime.translation import tr

CUT_SECONDS = 2  # for a post-processor to stop where it stopped then
Recorded = TypeVar("Recorded", bound=events.Fingerprinted)


def _take(unused: list[Recorded], fingerprint: str) -> Recorded | None:
    index = next((index for index, record in enumerate(unused) if record.fingerprint == fingerprint), None)
    return None if index is None else unused.pop(index)


def _node_at(bot: Bot, place: Place | None) -> Node | None:
    return bot.flows[place.flow].by_id.get(place.node) if place else None


class RecordedModel:
    def __init__(self, past: PastTurn, renames: Renames, mask: Mask) -> None:
        self._unused = list(payloads(past.events, events.ModelCall))
        self._functions, self._mask = renames.functions, mask
        self.asked: list[ModelRequest] = []

    async def stream(self, request: ModelRequest) -> AsyncGenerator[list[str] | Completion, None]:
        self.asked.append(request)
        if not (call := self._answer_to(request)):
            raise Obstacle("prompt" if self._unused else "model_call", requests.parts_of(request))
        if chunks := [call.text[a:b] for a, b in pairwise([0, *accumulate(call.chunks[:-1]), None]) if call.text]:
            yield chunks
        if call.ending == "failed":
            raise StepFailed("model", tr("The model failed then."))
        if call.ending == "cut":
            await asyncio.sleep(CUT_SECONDS)
            raise Obstacle("model_call")
        named = ((self._functions.get(made.name, made.name), made.arguments) for made in call.tool_calls)
        yield Completion([FunctionCall(f"call{index:05}", *made) for index, made in enumerate(named)])

    def _answer_to(self, request: ModelRequest) -> events.ModelCall | None:
        asked = fingerprints.of_model_request(request)
        for old, new in self._functions.items():
            asked = asked.replace(f'"name":"{new}"', f'"name":"{old}"')
        return _take(self._unused, self._mask.fingerprint(asked))


class RecordedWeb:
    def __init__(self, past: PastTurn, bot: Bot, mask: Mask) -> None:
        outcomes = (event.payload for event in past.events)
        self._unused = [outcome for outcome in outcomes if isinstance(outcome, events.HttpCall | events.Failure)]
        self._bot, self._mask = bot, mask
        self.sent: list[WebRequest] = []

    async def send(self, request: WebRequest) -> tuple[int, str]:
        self.sent.append(request)
        outcome = _take(self._unused, self._mask.fingerprint(written := fingerprints.of_web_request(request)))
        if outcome is None:
            raise Obstacle("request", {"request": written})
        if isinstance(outcome, events.Failure):
            raise StepFailed("http", outcome.message)
        node = _node_at(self._bot, request.place)
        is_read = request.action or (isinstance(node, HttpNode) and node.save)
        if outcome.truncated and 200 <= outcome.status < 300 and is_read:
            raise Obstacle("long_answer")
        return outcome.status, outcome.text


class RecordedActions:
    """Does again what an unchanged action did. Any other script runs, without the network."""

    def __init__(self, past: PastTurn, version: Version, mask: Mask, offline: Scripts | None) -> None:
        self._past, self._version, self._mask, self._offline = past, version, mask, offline
        self._unused: dict[str, list[events.ScriptRun]] = {}
        self._places: dict[int, Place | None] = {}
        self._failures: dict[int, events.Failure] = {}
        place, latest, stage_failed = None, None, False
        for record in (event.payload for event in past.events):
            if isinstance(record, Place):
                place, latest, stage_failed = record, None, False
            elif isinstance(record, events.ScriptRun) and record.kind == "action":
                self._unused.setdefault(past.version.code[record.script], []).append(latest := record)
                self._places[id(record)] = place
                latest = None if stage_failed else latest
            elif isinstance(record, events.ScriptRun):
                stage_failed = record.outcome == "failed"
            elif isinstance(record, events.Failure):
                self._failures.setdefault(id(latest), record)

    async def call(self, job: ScriptJob, host: ScriptHost) -> object:
        if job.kind == "action" and (code := self._version.code[job.script]) in self._past.version.code.values():
            await self._repeat(self._unused.get(code, []), job, host)
            return None
        try:
            return await self._workers().call(job, host)
        except NeedsNetwork:
            raise Obstacle("network") from None

    async def stream(self, job: ScriptJob, host: ScriptHost, batches: Batches) -> AsyncGenerator[str, None]:
        try:
            async with aclosing(self._workers().stream(job, host, batches)) as pieces:
                async for piece in pieces:
                    yield piece
        except NeedsNetwork:
            raise Obstacle("network") from None

    def _workers(self) -> Scripts:
        if self._offline is None:
            raise Obstacle("unconfined")
        return self._offline

    async def _repeat(self, runs: list[events.ScriptRun], job: ScriptJob, host: ScriptHost) -> None:
        if not (run := _take(runs, self._mask.fingerprint(fingerprints.of_script_job(job)))):
            raise Obstacle("action_input" if runs else "action")
        then = _settings_at(self._past.version.bot, self._places[id(run)])
        if run.asked_model and then != (now := _settings_at(job.bot, job.place)):
            raise Obstacle("prompt", {"settings": now}, {"settings": then})
        for effect in run.effects:
            if effect.did == "set_slots":
                host.set_slots({name: self._value(name, written) for name, written in effect.data.items()})
            elif effect.did == "utter":
                host.utter(effect.data["text"], [MessageButton(title=t, payload=p) for t, p in effect.data["buttons"]])
            else:
                await host.send_data(effect.data)
        if run.outcome != "returned":
            if (failure := self._failures.get(id(run))) is None:
                raise Obstacle("action")  # another script's failure stopped it then, so the rest of it is not known
            raise StepFailed(failure.cause, failure.message, script=job.script)

    def _value(self, name: str, written: Any) -> object:
        """What is masked in the log is whole in the state."""
        return self._past.state.slots.get(name) if MASK.encode() in to_json(written) else decode(written)


def _settings_at(bot: Bot, place: Place | None) -> str:
    node = _node_at(bot, place)
    return requests.settings_of(node.llm) if isinstance(node, LlmNode) else ""
