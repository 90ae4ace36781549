"""Keeps one model's process running."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from runtime.local_model.problems import Problem
from runtime.local_model.process import ModelProcess, Orders
from runtime.translation import tr

log = logging.getLogger(__name__)

MAX_RESTARTS, RESTART_WINDOW_SECONDS = 3, 600

Phase = Literal["stopped", "loading", "running", "failed"]


@dataclass(frozen=True)
class State:
    phase: Phase
    port: int | None = None
    problem: Problem | None = None
    """Why it failed, or why it was last restarted."""
    log: str = ""


class Supervisor:
    def __init__(self, on_loaded: Callable[[Orders], None]) -> None:
        """`on_loaded` runs before the state says `running`, and may refuse with a `Problem`."""
        self.state = State("stopped")
        self._on_loaded = on_loaded
        self._changed = threading.Condition()
        self._process: ModelProcess | None = None

    def start(self, orders: Orders) -> None:
        with self._changed:
            self.stop()
            self._launch(orders, State("loading"), crashes=[])

    def stop(self, problem: Problem | None = None) -> None:
        with self._changed:
            if self._process:
                self._process.end()
            self._process = None
            self._enter(State("failed" if problem else "stopped", problem=problem))

    def wait_while_loading(self, seconds: float) -> State:
        with self._changed:
            self._changed.wait_for(lambda: self.state.phase != "loading", seconds)
            return self.state

    def _launch(self, orders: Orders, state: State, crashes: list[float]) -> None:
        try:
            self._process = ModelProcess(orders)
        except OSError as error:
            cause = error.strerror
            return self.stop(Problem(lambda: tr("The model’s process ended: {cause}", cause=cause)))
        threading.Thread(target=self._watch, args=[self._process, crashes], daemon=True).start()
        return self._enter(state)

    def _watch(self, process: ModelProcess, crashes: list[float]) -> None:
        port = process.wait_for_port()
        with self._changed:
            if port and process is self._process:
                try:
                    self._on_loaded(process.orders)
                except Problem as problem:
                    self.stop(problem)
                else:
                    self._enter(replace(self.state, phase="running", port=port))
        cause = process.wait_for_end()
        now = time.monotonic()
        crashes = [*(moment for moment in crashes if now - moment < RESTART_WINDOW_SECONDS), now]
        with self._changed:
            if process is not self._process:
                return
            log.warning("The local model has ended. %s", cause)
            failed = State("failed", problem=cause, log="".join(process.log))
            if port and len(crashes) <= MAX_RESTARTS:  # one that cannot load would fail in the same way again
                self._launch(process.orders, replace(failed, phase="loading"), crashes)
            else:
                self._enter(failed)

    def _enter(self, state: State) -> None:
        self.state = state
        self._changed.notify_all()
