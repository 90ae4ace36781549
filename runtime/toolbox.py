"""The real things that an engine works with, set up from the environment."""

import math
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from runtime.engine.ports import Model, Services
from runtime.knowledge.library import Library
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
    library: Library

    @classmethod
    def from_environment(cls, indexes: Path | None = None) -> "Toolbox":
        """The knowledge indexes lie in the data folder, unless another is given."""
        try:
            library = Library(indexes or data_folder() / "knowledge", matcher_from_environment())
            return cls(WorkerPool(_script_time_limit()), library.matcher, client_from_environment(), library)
        except ValueError as error:
            raise BadSetting(str(error)) from None

    def services(self, stage: str, model: Model | None) -> Services:
        return Services(model, self.workers.scripts(stage), self.matcher, self.web, self.library)

    async def aclose(self) -> None:
        self.workers.close()
        await self.web.aclose()


def data_folder() -> Path:
    return Path(os.environ.get("TALKLOOM_HOME") or user_data_path("talkloom")).expanduser().absolute()


def _script_time_limit() -> float:
    text = os.environ.get("TALKLOOM_SCRIPT_TIMEOUT") or "10"
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise ValueError(f"TALKLOOM_SCRIPT_TIMEOUT must be a number of seconds above 0, not {text!r}.")
