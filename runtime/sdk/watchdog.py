"""Holds the calls of one worker to their time limit, also one that never gives the event loop a turn."""

import os
import signal
import threading
import time
from types import FrameType

from runtime.sdk.call import Call, OutOfTime, current_call
from runtime.sdk.channel import Channel
from runtime.sdk.loader import script_line
from runtime.sdk.protocol import GRACE_SECONDS, HEARTBEAT_SECONDS, Heartbeat
from runtime.translation import tr

TICK_SECONDS = 0.05
NUDGE_SECONDS = 0.2


def too_slow(time_limit: float) -> str:
    return tr("The script ran longer than {seconds:g} s (TALKLOOM_SCRIPT_TIMEOUT).", seconds=time_limit)


class Watchdog:
    """A timer signal samples who is running, so that keeping time costs a chunk nothing."""

    def __init__(self, channel: Channel, calls: dict[int, Call], time_limit: float) -> None:
        self._channel, self._calls, self.time_limit = channel, calls, time_limit
        self._last_tick = self._last_heartbeat = 0.0
        self._holder: Call | None = None
        self._timing = False
        self._started = threading.Event()
        signal.signal(signal.SIGALRM, self._tick)
        # The sandbox makes calls such as close and socket wait, and nobody expects a signal to fail those.
        signal.siginterrupt(signal.SIGALRM, False)
        signal.signal(signal.SIGUSR2, self._tick)
        threading.Thread(target=self._nudge, name="watchdog", daemon=True).start()

    def start(self) -> None:
        self._last_tick = self._last_heartbeat = time.monotonic()
        signal.setitimer(signal.ITIMER_REAL, TICK_SECONDS, TICK_SECONDS)
        self._timing = True
        if not self._started.is_set():
            self._started.set()

    def stop(self) -> None:
        signal.setitimer(signal.ITIMER_REAL, 0)
        self._timing = False

    def _nudge(self) -> None:
        """The timer lets a blocking read or lock go on waiting. When ticks stay out, a second signal breaks in."""
        while self._started.wait():
            time.sleep(NUDGE_SECONDS)
            if not self._timing:
                self._started.clear()
                if self._timing:  # a call has begun in between
                    self._started.set()
            elif time.monotonic() - self._last_tick > 2 * TICK_SECONDS:
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGUSR2)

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
