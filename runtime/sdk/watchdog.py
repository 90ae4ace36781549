"""Holds the calls of one worker to their time limit, also one that never gives the event loop a turn."""

import os
import signal
import time
from types import FrameType

from runtime.sdk.call import Call, OutOfTime, current_call
from runtime.sdk.channel import Channel
from runtime.sdk.loader import script_line
from runtime.sdk.protocol import GRACE_SECONDS, HEARTBEAT_SECONDS, Heartbeat
from runtime.translation import tr

TICK_SECONDS = 0.05


def too_slow(time_limit: float) -> str:
    return tr("The script ran longer than {seconds:g} s (TALKLOOM_SCRIPT_TIMEOUT).", seconds=time_limit)


class Watchdog:
    """A timer signal samples who is running, so that keeping time costs a chunk nothing."""

    def __init__(self, channel: Channel, calls: dict[int, Call], time_limit: float) -> None:
        self._channel, self._calls, self.time_limit = channel, calls, time_limit
        self._last_tick = self._last_heartbeat = 0.0
        self._holder: Call | None = None
        signal.signal(signal.SIGALRM, self._tick)

    def start(self) -> None:
        self._last_tick = self._last_heartbeat = time.monotonic()
        signal.setitimer(signal.ITIMER_REAL, TICK_SECONDS, TICK_SECONDS)

    def stop(self) -> None:
        signal.setitimer(signal.ITIMER_REAL, 0)

    def _tick(self, _signal: int, frame: FrameType | None) -> None:
        if self._channel.send_lock.locked():
            return  # half a message is on the wire
        now = time.monotonic()
        elapsed, self._last_tick = now - self._last_tick, now
        running = current_call.get()
        if running is not self._holder:
            self._holder = None
        if now - self._last_heartbeat > HEARTBEAT_SECONDS:
            self._channel.send(Heartbeat(blocked=self._holder is not None))
            self._last_heartbeat, self._holder = now, running
        # While one call holds the processor, those that share its worker are not charged for the wait.
        for call in [running] if running else [call for call in self._calls.values() if not call.model_waits]:
            call.seconds_spent += elapsed
            if call.seconds_spent > self.time_limit + GRACE_SECONDS:
                os._exit(1)  # it has swallowed every attempt to stop it
            if call.seconds_spent > self.time_limit:
                call.out_of_time = True
                if call is running and script_line(frame):
                    raise OutOfTime
                call.loop.call_soon_threadsafe(call.cancel)
