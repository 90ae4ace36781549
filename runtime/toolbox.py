"""The real things that an engine works with, set up from the environment."""

import math
import os
from contextlib import suppress
from dataclasses import dataclass

from runtime.engine.ports import Model, Services
from runtime.matching.matcher import LocalMatcher, matcher_from_environment
from runtime.sandbox.pool import WorkerPool
from runtime.web.client import WebClient, client_from_environment


class BadSetting(Exception):
    pass


@dataclass(frozen=True)
class Toolbox:
    workers: WorkerPool
    matcher: LocalMatcher
    web: WebClient

    @classmethod
    def from_environment(cls) -> "Toolbox":
        try:
            return cls(WorkerPool(_script_time_limit()), matcher_from_environment(), client_from_environment())
        except ValueError as error:
            raise BadSetting(str(error)) from None

    def services(self, stage: str, model: Model | None) -> Services:
        return Services(model, self.workers.scripts(stage), self.matcher, self.web)

    async def aclose(self) -> None:
        self.workers.close()
        await self.web.aclose()


def _script_time_limit() -> float:
    text = os.environ.get("TALKLOOM_SCRIPT_TIMEOUT") or "10"
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise ValueError(f"TALKLOOM_SCRIPT_TIMEOUT must be a number of seconds above 0, not {text!r}.")
