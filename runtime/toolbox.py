"""The real things that an engine works with, set up from the environment."""

import math
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from runtime.engine.ports import Model, Services
from runtime.environment import BadSetting, data_folder
from runtime.knowledge.library import Library
from runtime.matching.matcher import LocalMatcher, matcher_from_environment
from runtime.sandbox.pool import MAX_WORKERS, WorkerPool
from runtime.sandbox.process import Access
from runtime.sdk.bounds import PACKAGES_SETTING
from runtime.web.client import WebClient, client_from_environment
from runtime.web.policy import policy_from_environment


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
            closed = (data_folder(), *([indexes.absolute()] if indexes else []))
            access = Access(policy_from_environment().reachable, _script_packages(), closed)
            workers = WorkerPool(_script_time_limit(), access, _max_workers())
            return cls(workers, library.matcher, client_from_environment(), library)
        except ValueError as error:
            raise BadSetting(str(error)) from None

    def services(self, stage: str, model: Model | None) -> Services:
        return Services(model, self.workers.scripts(stage), self.matcher, self.web, self.library)

    async def aclose(self) -> None:
        self.workers.close()
        await self.web.aclose()


def _script_time_limit() -> float:
    text = os.environ.get("TALKLOOM_SCRIPT_TIMEOUT") or "10"
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise ValueError(f"TALKLOOM_SCRIPT_TIMEOUT must be a number of seconds above 0, not {text!r}.")


def _max_workers() -> int:
    text = os.environ.get("TALKLOOM_SCRIPT_WORKERS") or str(MAX_WORKERS)
    if text.isdecimal() and int(text) >= 4:
        return int(text)
    raise ValueError(f"TALKLOOM_SCRIPT_WORKERS must be a whole number from 4 up, not {text!r}.")


def _script_packages() -> Path | None:
    if not (text := os.environ.get(PACKAGES_SETTING)):
        return None
    folder = Path(text).expanduser().resolve()
    if not folder.is_dir():
        raise ValueError(f"{PACKAGES_SETTING} must name a folder that `pip install --target` has filled, not {text!r}.")
    if any(private.resolve().is_relative_to(folder) for private in (data_folder(), Path.cwd())):
        raise ValueError(
            f"Scripts can read all of {PACKAGES_SETTING}, so it cannot hold the data folder or the working directory."
        )
    return folder
