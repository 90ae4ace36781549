"""A worker: runs the scripts of one bot as the server asks for them."""

import asyncio
import contextvars
import sys
from typing import Any

from runtime.sdk import refusals, shared
from runtime.sdk.call import Call, current_call
from runtime.sdk.channel import Channel
from runtime.sdk.loader import Scripts
from runtime.sdk.protocol import (
    Answer,
    Cancel,
    Declined,
    Feed,
    Finished,
    Heartbeat,
    Load,
    Outcome,
    Rejected,
    Returned,
    Start,
)
from runtime.sdk.reporting import crash_report, flush_printed, log_refusals, rejection_message, short
from runtime.sdk.runners import run_script
from runtime.sdk.tracker import RemoteLLMTrackerApi
from runtime.sdk.values import clean_text, encode, encode_slots
from runtime.sdk.watchdog import Watchdog, too_slow
from runtime.translation import author_language

VALIDATORS = ("field_validator", "form_validator")


def serve(channel: Channel) -> None:
    while not channel.unread:
        channel.wait()
    load = channel.unread.popleft()
    assert isinstance(load, Load)
    Worker(channel, load).run()


class Worker:
    def __init__(self, channel: Channel, load: Load) -> None:
        self._channel = channel
        self._calls: dict[int, Call] = {}
        self._scripts = Scripts(load.scripts)
        self._watchdog = Watchdog(channel, self._calls, load.time_limit)
        self._loop = refusals.Loop()
        self._no_call = contextvars.copy_context()
        if load.offline:
            from runtime.sdk.offline import go_offline

            go_offline(channel, self._loop)

    def run(self) -> None:
        sys.modules["shared"] = shared
        sys.meta_path.insert(0, self._scripts)
        self._loop.set_task_factory(_task_of_current_call)
        self._loop.add_reader(self._channel.reading, self._receive)
        self._channel.send(Heartbeat(blocked=False))
        self._handle_unread_soon()
        self._loop.run_forever()

    def _receive(self) -> None:
        self._channel.receive()
        self._handle_unread()

    def _handle_unread_soon(self) -> None:
        self._loop.call_soon(self._handle_unread, context=self._no_call)

    def _handle_unread(self) -> None:
        while self._channel.unread:
            match message := self._channel.unread.popleft():
                case Start():
                    self._begin(message)
                case Feed() if call := self._calls.get(message.call):
                    call.inflow.put_nowait(message.chunks)
                case Answer() if call := self._calls.get(message.call):
                    if waiting := call.answers.get(message.request):
                        waiting.put_nowait(message)
                case Cancel() if call := self._calls.get(message.call):
                    self._loop.call_soon(call.cancel)  # after the call's first step, so that it can clean up

    def _begin(self, start: Start) -> None:
        if not self._calls:
            self._watchdog.start()
        call = self._calls[start.call] = Call(start, self._channel, self._handle_unread_soon)
        context = self._no_call.copy()
        context.run(current_call.set, call)
        context.run(author_language.set, start.language)
        call.tasks.add(asyncio.Task(self._carry_out(call), loop=self._loop, context=context))

    async def _carry_out(self, call: Call) -> None:
        try:
            tracker = RemoteLLMTrackerApi(call)
            outcome = await self._outcome(call, tracker)
            flush_printed(call)
            log_refusals(call)
            call.flush()
            changed = _changed_slots(call, tracker)
            self._channel.send(
                Finished(call=call.id, outcome=outcome, changed_slots=changed, out_of_time=call.out_of_time)
            )
        except Exception as error:
            self._channel.send(Finished(call=call.id, outcome=crash_report(error), changed_slots={}))
        finally:
            del self._calls[call.id]
            call.tasks.discard(asyncio.current_task())
            call.cancel()  # tasks that it left behind would run on another call's time
            if not self._calls:
                self._watchdog.stop()

    async def _outcome(self, call: Call, tracker: RemoteLLMTrackerApi) -> Outcome:
        try:
            return Returned(value=encode(await run_script(self._scripts, call, tracker)))
        except BaseException as error:
            if call.out_of_time:
                return crash_report(error, too_slow(self._watchdog.time_limit))
            if isinstance(error, shared.RejectMessage) and call.start.kind in ("field_validator", "extractor"):
                return Declined()
            if isinstance(error, ValueError) and call.start.kind in VALIDATORS:
                field = short(str(error.field)) if isinstance(error, shared.FieldError) else None
                return Rejected(message=rejection_message(call, error), field=field)
            return crash_report(error)


def _changed_slots(call: Call, tracker: RemoteLLMTrackerApi) -> dict[str, Any]:
    """Found by comparing, so that `get_slot("cart").append(…)` counts too."""
    before = call.start.slots
    after = dict.fromkeys(before) | encode_slots({clean_text(str(name)): v for name, v in tracker.slots.items()})
    # By repr, since 1 == 1.0 == True.
    return {name: value for name, value in after.items() if name not in before or repr(before[name]) != repr(value)}


def _task_of_current_call(loop: asyncio.AbstractEventLoop, coroutine: Any, **options: Any) -> Any:
    task = asyncio.Task(coroutine, loop=loop, **options)
    if call := current_call.get():
        call.tasks.add(task)
        task.add_done_callback(call.tasks.discard)
    return task
