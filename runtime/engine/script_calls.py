"""How the engine runs a script, and what the script may do to the turn."""

import asyncio
import time
from collections.abc import AsyncGenerator, Container, Iterator, Mapping, Sequence
from contextlib import aclosing, contextmanager
from hashlib import sha256
from typing import Protocol

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from runtime.bot.expressions import Slots
from runtime.bot.value_names import Kind
from runtime.engine import events
from runtime.engine.model_calls import ModelCall, quoted
from runtime.engine.ports import Batches, Declined, Json, ModelRequest, Rejection, Said, ScriptJob, StepFailed
from runtime.engine.turn import Turn, milliseconds_since
from runtime.sdk.kinds import ScriptKind
from runtime.sdk.protocol import FinishedObject, Utterance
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
        self._field = field
        self._turn, self._kind, self._script, self._nested = turn, kind, script, nested
        self._slots, self._output = turn.state.slots if slots is None else slots, output
        self._speaking = asyncio.Lock()

    async def run(self, value: object = None) -> object:
        try:
            with self._recorded(value) as run:
                result = await self._call(value)
                run.result = _as_json(result)
                return result
        except Rejection as rejection:
            raise Rejection(self._turn.redacted(rejection.message), rejection.field) from None
        finally:
            if self._output:
                self._turn.take_back_partial_data()

    async def _call(self, value: object) -> object:
        return self._turn.mask.without_secrets(await self._turn.services.scripts.call(self._job(value), self))

    async def stream(self, batches: Batches) -> AsyncGenerator[str, None]:
        passed: list[str] = []
        with self._recorded(None) as run:
            try:
                async with aclosing(self._turn.services.scripts.stream(self._job(None), self, batches)) as pieces:
                    async for piece in pieces:
                        passed.append(piece)
                        yield piece
            finally:
                run.result = "".join(passed)

    @contextmanager
    def _recorded(self, value: object) -> Iterator[events.ScriptRun]:
        run = events.ScriptRun(kind=self._kind, script=self._script, field=self._field, input=_as_json(value))
        began = time.monotonic()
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

    def log(self, entry: events.ScriptLog) -> None:
        self._turn.record(events.ScriptLogEvent(payload=entry))

    def utter(self, text: str, buttons: Sequence[events.MessageButton]) -> None:
        self._turn.say(self._turn.redacted(text), [self._button(button.title, button.payload) for button in buttons])

    def _button(self, title: str, payload: str) -> events.MessageButton:
        return events.MessageButton(title=self._turn.redacted(title), payload=self._turn.redacted(payload))

    def set_slots(self, changes: Mapping[str, object]) -> None:
        self._turn.assign_slots(changes)

    def server_value(self, kind: Kind, name: str) -> str:
        return self._turn.services.values.read(kind, name)

    async def history(self) -> list[Said]:
        return [*await self._turn.earlier_messages(None), *self._turn.said]

    async def ask_model(self, messages: list[Json]) -> str:
        return (await ModelCall(self._turn, ModelRequest(messages)).finish()).text

    async def say_model_reply(self, messages: list[Json]) -> str:
        async with self._speaking:
            return await self._way_out().send(ModelCall(self._turn, ModelRequest(messages)).batches())

    def structure(self, messages: list[Json], schema: Json) -> Batches:
        # Some servers enforce the schema without showing it to the model, and others ignore it.
        system = [str(message.get("content")) for message in messages if message.get("role") == "system"]
        system.append(f"Reply with one JSON object of this schema, and nothing else: {quoted(schema)}")
        others = [message for message in messages if message.get("role") != "system"]
        request = ModelRequest([{"role": "system", "content": "\n\n".join(system)}, *others], schema=schema)
        return ModelCall(self._turn, request).batches()

    def send_partial(self, data: object) -> None:
        self._way_out().send_partial(data)

    async def send_data(self, data: object) -> None:
        try:
            finished = _FINISHED.validate_python(data)
        except ValidationError as error:
            fault = tr("The script handed over a value that cannot be read: {error}", error=error)
            raise StepFailed("script", fault) from None
        if isinstance(finished, FinishedObject):
            await self._way_out().send_data(finished.value, finished.fields)
        else:
            async with self._speaking:
                await self._way_out().send_text(finished.text, [self._button(*pair) for pair in finished.buttons])

    def _way_out(self) -> WayOut:
        if self._output is None:
            raise StepFailed("script", tr("Only an action can send what a model writes."))
        return self._output
