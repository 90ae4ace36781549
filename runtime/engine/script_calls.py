"""How the engine runs a script, and what the script may do to the turn."""

import asyncio
import time
from collections.abc import AsyncGenerator, Container, Iterator, Mapping, Sequence
from contextlib import aclosing, contextmanager
from hashlib import sha256
from typing import Literal, Protocol

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from runtime.bot.expressions import Slots
from runtime.bot.value_names import Kind
from runtime.engine import events, fingerprints
from runtime.engine.model_calls import ModelCall, quoted
from runtime.engine.ports import Batches, Declined, Json, ModelRequest, Rejection, Said, ScriptJob, StepFailed
from runtime.engine.trace import milliseconds_since
from runtime.engine.turn import Turn
from runtime.sdk.kinds import ScriptKind
from runtime.sdk.protocol import FinishedObject, Utterance
from runtime.sdk.values import encode_slots
from runtime.translation import tr

_FINISHED: TypeAdapter[FinishedObject | Utterance] = TypeAdapter(FinishedObject | Utterance)


class WayOut(Protocol):
    """`output.Output`, which itself runs scripts."""

    async def send(self, batches: Batches) -> str: ...
    async def send_text(self, text: str, buttons: Sequence[events.MessageButton]) -> None: ...
    def send_partial(self, data: object) -> None: ...
    async def send_data(self, data: object, fields: Container[str]) -> None: ...


def idempotency_key(turn: Turn, what: str) -> str:
    step = f"{turn.place} {what}"
    turn.counts[step] += 1
    return sha256(repr((turn.message.key, step, turn.counts[step])).encode()).hexdigest()[:32]


def _as_json(value: object) -> object:
    return to_jsonable_python(value, serialize_unknown=True, inf_nan_mode="strings")


class ScriptCall:
    def __init__(
        self,
        turn: Turn,
        kind: ScriptKind,
        script: str,
        *,
        slots: Slots | None = None,
        output: WayOut | None = None,
        nested: bool = False,
        field: str | None = None,
    ) -> None:
        self._turn, self._kind, self._script, self._nested = turn, kind, script, nested
        self._slots, self._output = turn.state.slots if slots is None else slots, output
        self._speaking = asyncio.Lock()
        self._run = events.ScriptRun(kind=kind, script=script, field=field)

    async def run(self, value: object = None) -> object:
        try:
            with self._recorded(job := self._job(value)) as run:
                result = self._turn.mask.without_secrets(await self._turn.services.scripts.call(job, self))
                run.result = _as_json(result)
                return result
        except Rejection as rejection:
            raise Rejection(self._turn.voice.redacted(rejection.message), rejection.field) from None
        finally:
            if self._output:
                self._turn.voice.take_back_partial_data()

    async def stream(self, batches: Batches) -> AsyncGenerator[str, None]:
        passed: list[str] = []
        with self._recorded(job := self._job(None)) as run:
            try:
                async with aclosing(self._turn.services.scripts.stream(job, self, batches)) as pieces:
                    async for piece in pieces:
                        passed.append(piece)
                        yield piece
            finally:
                run.result = "".join(passed)

    @contextmanager
    def _recorded(self, job: ScriptJob) -> Iterator[events.ScriptRun]:
        run, began = self._run, time.monotonic()
        run.input, run.fingerprint = _as_json(job.value), self._turn.mask.fingerprint(fingerprints.of_script_job(job))
        try:
            yield run
        except Rejection as rejection:
            run.outcome, run.message = "rejected", rejection.message
            raise
        except Declined:
            run.outcome = "declined"
            raise
        except BaseException as error:
            is_own = isinstance(error, StepFailed) and error.failure.cause == "script"
            run.outcome = "failed" if is_own else "stopped"
            raise
        finally:
            run.milliseconds = milliseconds_since(began)
            self._turn.record(events.ScriptRunEvent(payload=run))

    def _job(self, value: object) -> ScriptJob:
        turn = self._turn
        return ScriptJob(
            bot=turn.bot,
            place=turn.place,
            kind=self._kind,
            script=self._script,
            value=value,
            slots=self._slots,
            conversation_id=turn.message.conversation_id,
            idempotency_key=idempotency_key(turn, self._script),
            latest_user_message=turn.text,
            intent=turn.intent,
            entities=turn.entities,
            user=turn.state.user,
            nested=self._nested,
        )

    def _note(self, did: Literal["utter", "send", "set_slots"], data: object, at: int | None = None) -> None:
        """So that replay can do it again without the script."""
        if self._kind == "action":
            effect = events.Effect(did=did, data=self._turn.mask.without_secrets(data))
            self._run.effects.insert(len(self._run.effects) if at is None else at, effect)

    def _model_call(self, request: ModelRequest) -> ModelCall:
        self._run.asked_model = True
        return ModelCall(self._turn, request)

    def log(self, entry: events.ScriptLog) -> None:
        self._turn.record(events.ScriptLogEvent(payload=entry))

    def utter(self, text: str, buttons: Sequence[events.MessageButton]) -> None:
        if text or buttons:
            self._note("utter", {"text": text, "buttons": [[button.title, button.payload] for button in buttons]})
        self._turn.say(
            self._turn.voice.redacted(text), [self._button(button.title, button.payload) for button in buttons]
        )

    def _button(self, title: str, payload: str) -> events.MessageButton:
        return events.MessageButton(title=self._turn.voice.redacted(title), payload=self._turn.voice.redacted(payload))

    def set_slots(self, changes: Mapping[str, object]) -> None:
        if changes and self._kind == "action":
            self._note("set_slots", encode_slots(self._turn.mask.values_without_secrets(changes)))
        self._turn.assign_slots(changes)

    def server_value(self, kind: Kind, name: str) -> str:
        return self._turn.services.values.read(kind, name)

    async def history(self) -> list[Said]:
        return [*await self._turn.earlier_messages(None), *self._turn.said]

    async def ask_model(self, messages: list[Json]) -> str:
        return (await self._model_call(ModelRequest(messages)).finish()).text

    async def say_model_reply(self, messages: list[Json]) -> str:
        async with self._speaking:
            call, at = self._model_call(ModelRequest(messages)), len(self._run.effects)
            try:
                return await self._way_out().send(call.batches())
            finally:
                if call.text and call.ending == "whole":
                    self._note("send", {"text": call.text, "buttons": []}, at)

    def structure(self, messages: list[Json], schema: Json) -> Batches:
        # Some servers enforce the schema without showing it to the model, and others ignore it.
        system = [str(message.get("content")) for message in messages if message.get("role") == "system"]
        system.append(f"Reply with one JSON object of this schema, and nothing else: {quoted(schema)}")
        others = [message for message in messages if message.get("role") != "system"]
        request = ModelRequest([{"role": "system", "content": "\n\n".join(system)}, *others], schema=schema)
        return self._model_call(request).batches()

    def send_partial(self, data: object) -> None:
        self._way_out().send_partial(data)

    async def send_data(self, data: object) -> None:
        try:
            finished = _FINISHED.validate_python(data)
        except ValidationError as error:
            fault = tr("The script handed over a value that cannot be read: {error}", error=error)
            raise StepFailed("script", fault) from None
        if isinstance(finished, FinishedObject) or finished.text or finished.buttons:
            self._note("send", finished.model_dump(mode="json"))
        if isinstance(finished, FinishedObject):
            await self._way_out().send_data(finished.value, finished.fields)
        else:
            async with self._speaking:
                await self._way_out().send_text(finished.text, [self._button(*pair) for pair in finished.buttons])

    def _way_out(self) -> WayOut:
        if self._output is None:
            raise StepFailed("script", tr("Only an action can send what a model writes."))
        return self._output
