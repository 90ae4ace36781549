"""How the engine runs a script, and what the script may do to the turn."""

from collections.abc import AsyncGenerator, Mapping
from hashlib import sha256

from runtime.engine import events
from runtime.engine.model_calls import ModelCall
from runtime.engine.ports import Batches, Json, ModelRequest, Said, ScriptJob
from runtime.engine.turn import Turn
from runtime.sdk.kinds import ScriptKind


async def call_script(
    turn: Turn, kind: ScriptKind, script: str, value: object = None, *, slots: Mapping[str, object] | None = None
) -> object:
    job = _job(turn, kind, script, value, turn.state.slots if slots is None else slots)
    return await turn.services.scripts.call(job, _Host(turn))


def stream_through_script(turn: Turn, kind: ScriptKind, script: str, batches: Batches) -> AsyncGenerator[str, None]:
    return turn.services.scripts.stream(_job(turn, kind, script, None, turn.state.slots), _Host(turn), batches)


def _job(turn: Turn, kind: ScriptKind, script: str, value: object, slots: Mapping[str, object]) -> ScriptJob:
    message, step = turn.message, f"{turn.place} {script}"
    turn.counts[step] += 1
    key = sha256(repr((message.key, step, turn.counts[step])).encode()).hexdigest()[:32]
    return ScriptJob(turn.bot, kind, script, value, slots, message.conversation_id, key, message.text or "")


class _Host:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn

    def log(self, entry: events.ScriptLog) -> None:
        self._turn.record(events.ScriptLogEvent(payload=entry))

    def utter(self, text: str) -> None:
        self._turn.say(text)

    def set_slots(self, changes: Mapping[str, object]) -> None:
        self._turn.set_slots(changes)

    async def history(self) -> list[Said]:
        return [*await self._turn.earlier_messages(None), *self._turn.said]

    async def ask_model(self, messages: list[Json]) -> str:
        return (await ModelCall(self._turn, ModelRequest(messages)).finish()).text
