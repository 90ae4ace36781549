"""Runs scripts in warm processes outside the server."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import dataclass

from runtime.bot.model import Bot
from runtime.engine.ports import Batches, ScriptHost, ScriptJob
from runtime.sandbox.crew import Crew
from runtime.sandbox.exchange import Exchange
from runtime.sandbox.process import Access, ForkServer, Worker
from runtime.sdk.protocol import GRACE_SECONDS, Load
from runtime.sdk.watchdog import too_slow
from runtime.translation import tr

MAX_WORKERS = 128
IDLE_SECONDS = 120
OUTDATED_IDLE_SECONDS = 5  # each save of a script leaves workers behind
SWEEP_SECONDS = 0.5
_OFFLINE = "offline"


class WorkerPool:
    def __init__(self, time_limit: float, access: Access | None = None, max_workers: int = MAX_WORKERS) -> None:
        self._time_limit, self._access, self._max_workers = time_limit, access or Access(), max_workers
        self._must_confine = False
        self._fork_server: ForkServer | None = None
        self._crews: dict[tuple[str, str, str], Crew] = {}
        self._sweep_timer: asyncio.TimerHandle | None = None

    def scripts(self, stage: str) -> "StageScripts":
        """Stages share no worker, so that trying a draft cannot disturb its deployment."""
        return StageScripts(lambda bot: self._crew(stage, bot))

    async def offline_scripts(self) -> "StageScripts | None":
        """In workers of their own, whose calls raise NeedsNetwork. None where the kernel cannot confine."""
        fork_server = self.warm_up()
        return None if await asyncio.to_thread(lambda: fork_server.obstacle) else self.scripts(_OFFLINE)

    def warm_up(self) -> ForkServer:
        if self._fork_server and not self._fork_server.running:
            self._must_confine |= self._fork_server.obstacle is None  # once confined, never otherwise
            self._fork_server.close()
            self._fork_server = None
        self._fork_server = self._fork_server or ForkServer(self._access, self._must_confine)
        return self._fork_server

    def close(self) -> None:
        for worker in self.workers:
            worker.end(lambda: tr("The server is stopping."))
        if self._sweep_timer:
            self._sweep_timer.cancel()
        if self._fork_server:
            self._fork_server.close()

    @property
    def workers(self) -> list[Worker]:
        return [worker for crew in self._crews.values() for worker in crew.workers]

    def _crew(self, stage: str, bot: Bot) -> Crew:
        def start_worker(on_end: Callable[[Worker], None]) -> Worker:
            worker = Worker(on_end)
            worker.start(
                self.warm_up(), Load(scripts=bot.scripts, time_limit=self._time_limit, offline=stage == _OFFLINE)
            )
            self._sweep_later()
            return worker

        key = stage, bot.id, bot.scripts_digest
        if key not in self._crews:
            self._crews[key] = Crew(start_worker, self._make_room)
        return self._crews[key]

    def _make_room(self, for_first: bool) -> bool:
        """Half the places may hold idle workers. The last quarter is kept for bots that have none."""
        most = self._max_workers if for_first else self._max_workers - self._max_workers // 4
        idle = sorted((worker for crew in self._crews.values() for worker in crew.idle), key=lambda w: w.last_used)
        surplus = len(self.workers) + 1 - most
        if surplus > len(idle):
            return False
        for worker in idle[: max(0, surplus, len(idle) + 1 - self._max_workers // 2)]:
            worker.end()
        return True

    def _too_slow(self) -> str:
        return too_slow(self._time_limit)

    def _sweep_later(self) -> None:
        self._sweep_timer = self._sweep_timer or asyncio.get_running_loop().call_later(SWEEP_SECONDS, self._sweep)

    def _sweep(self) -> None:
        """A worker keeps its own time; this is for one that is stuck where no signal reaches."""
        now, self._sweep_timer = time.monotonic(), None
        newest = {key[:2]: crew for key, crew in self._crews.items()}
        for key, crew in self._crews.items():
            idle_limit = IDLE_SECONDS if newest[key[:2]] is crew else OUTDATED_IDLE_SECONDS
            for worker in crew.workers:
                if worker.inboxes and now - worker.last_heard > self._time_limit + GRACE_SECONDS:
                    worker.end(self._too_slow)
                elif not worker.inboxes and now - worker.last_used > idle_limit:
                    worker.end()
        self._crews = {key: crew for key, crew in self._crews.items() if crew.workers or crew.has_queue}
        if self._crews:
            self._sweep_later()


@dataclass(frozen=True)
class StageScripts:
    crew_of: Callable[[Bot], Crew]

    async def call(self, job: ScriptJob, host: ScriptHost) -> object:
        crew = self.crew_of(job.bot)
        worker = await crew.take(nested=job.nested)
        exchange = Exchange(worker, job, host)
        try:
            async with aclosing(exchange.run()) as output:
                async for _ in output:
                    pass
            return exchange.result
        finally:
            if not exchange.finished:
                worker.end()
            crew.give_back(worker)

    async def stream(self, job: ScriptJob, host: ScriptHost, batches: Batches) -> AsyncGenerator[str, None]:
        worker = await self.crew_of(job.bot).for_stream()
        async with aclosing(Exchange(worker, job, host).run(batches)) as output:
            async for text in output:
                yield text
