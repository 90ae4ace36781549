"""One script call as the server sees it: starts it, serves what it asks for, and reads its outcome."""

import asyncio
import itertools
import time
from collections.abc import AsyncGenerator, Coroutine
from contextlib import aclosing
from typing import Any

from runtime.engine.events import MessageButton, ScriptLog
from runtime.engine.ports import Batches, Declined, Rejection, ScriptHost, ScriptJob, StepFailed
from runtime.engine.server_values import NotSet
from runtime.sandbox.process import Ended, Inbox, Worker
from runtime.sdk import protocol
from runtime.sdk.values import decode, decode_slots, encode, encode_slots
from runtime.translation import author_language, tr

_call_numbers = itertools.count()


class Exchange:
    def __init__(self, worker: Worker, job: ScriptJob, host: ScriptHost) -> None:
        self._worker, self._job, self._host = worker, job, host
        self._call = next(_call_numbers)
        self._inbox: Inbox = asyncio.Queue()
        self._tasks: list[asyncio.Task[None]] = []
        self._log_lines = 0
        self.finished = False
        self.result: object = None

    async def run(self, batches: Batches | None = None) -> AsyncGenerator[str, None]:
        """Yields the script's streamed text, and leaves its return value in `result`."""
        self._start()
        try:
            if batches:
                self._in_background(self._feed(batches))
            while not self.finished:
                if text := self._handle(await self._inbox.get()):
                    yield text
        except StepFailed as error:
            if error.failure.cause == "script":
                error.failure.script = error.failure.script or self._job.script
            raise
        finally:
            del self._worker.inboxes[self._call]
            self._worker.last_used = time.monotonic()
            if not self.finished:
                self._worker.send(protocol.Cancel(call=self._call))
            if self._worker.spoilt and not self._worker.inboxes:
                self._worker.end()
            if unfinished := [task for task in self._tasks if task.cancel()]:
                await asyncio.wait(unfinished)

    def _start(self) -> None:
        job, worker = self._job, self._worker
        if worker.ended:
            raise StepFailed("script", tr("The script's process ended before the script began."), script=job.script)
        start = protocol.Start(
            call=self._call,
            kind=job.kind,
            script=job.script,
            value=encode(job.value),
            slots=encode_slots(job.slots),
            conversation_id=job.conversation_id,
            idempotency_key=job.idempotency_key,
            latest_user_message=job.latest_user_message,
            intent=job.intent,
            entities=encode_slots(job.entities),
            user=job.user,
            language=author_language.get(),
            marks_chunks=job.marks_chunks,
        )
        if not worker.inboxes:
            worker.last_heard = max(worker.last_heard, time.monotonic())
        worker.inboxes[self._call] = self._inbox
        worker.send(start)

    def _handle(self, message: protocol.ToServer | Ended | BaseException) -> str | None:
        match message:
            case protocol.Output():
                return message.text
            case protocol.Finished():
                self.finished = True
                self._worker.spoilt |= message.out_of_time
                self.result = self._outcome(message)
            case protocol.Log() if self._log_lines < protocol.MAX_LOG_LINES:
                self._log_lines += 1
                text = message.text[: protocol.MAX_LOG_CHARACTERS]
                self._host.log(
                    ScriptLog(script=message.script, line=message.line_number, level=message.level, message=text)
                )
            case protocol.Utter():
                self._host.utter(message.text, [MessageButton(title=t, payload=p) for t, p in message.buttons])
            case protocol.Partial():
                self._host.send_partial(message.data)
            case protocol.Request():
                self._in_background(self._answer(message))
            case Ended():
                raise StepFailed("script", message.reason())
            case BaseException():
                raise message
        return None

    def _outcome(self, finished: protocol.Finished) -> object:
        outcome = finished.outcome
        try:
            changes = decode_slots(finished.changed_slots)
            value = decode(outcome.value) if isinstance(outcome, protocol.Returned) else None
        except (LookupError, TypeError, ValueError, ArithmeticError) as error:
            fault = tr("The script handed over a value that cannot be read: {error}", error=error)
            raise StepFailed("script", fault) from None
        self._host.set_slots(changes)
        if isinstance(outcome, protocol.Rejected):
            raise Rejection(outcome.message, outcome.field)
        if isinstance(outcome, protocol.Declined):
            raise Declined
        if isinstance(outcome, protocol.Crashed):
            where = {"script": outcome.script, "line": outcome.line_number, "traceback": outcome.traceback}
            raise StepFailed("script", outcome.message, **where)
        return value

    async def _feed(self, batches: Batches) -> None:
        """Sends chunks as they come, without waiting for what the script makes of them."""
        async with aclosing(batches):
            async for batch in batches:
                self._worker.send(protocol.Feed(call=self._call, chunks=batch))
        self._worker.send(protocol.Feed(call=self._call, chunks=None))

    async def _answer(self, request: protocol.Request) -> None:
        answer = protocol.Answer(call=self._call, request=request.request)
        try:
            answer.value = await self._served(request)
        except NotSet as error:
            answer.error = str(error)
        except StepFailed as error:
            if error.failure.cause not in ("model", "no_model"):
                raise
            answer.error = str(error)  # the script may have a way on without the model
        self._worker.send(answer)

    async def _served(self, request: protocol.Request) -> object:
        match request.name:
            case "history":
                return await self._host.history()
            case "secret" | "variable":
                return self._host.server_value(request.name, str(request.data))
            case "ask_model":
                return await self._host.ask_model(request.messages)
            case "say_model_reply":
                return await self._host.say_model_reply(request.messages)
            case "send_data":
                await self._host.send_data(request.data)
            case "structure":
                async with aclosing(self._host.structure(request.messages, request.data)) as batches:
                    async for batch in batches:
                        piece = protocol.Answer(
                            call=self._call, request=request.request, value="".join(batch), more=True
                        )
                        self._worker.send(piece)
        return None

    def _in_background(self, work: Coroutine[Any, Any, None]) -> None:
        def pass_on_failure(task: asyncio.Task[None]) -> None:
            if not task.cancelled() and (error := task.exception()):
                self._inbox.put_nowait(error)

        self._tasks.append(asyncio.create_task(work))
        self._tasks[-1].add_done_callback(pass_on_failure)
