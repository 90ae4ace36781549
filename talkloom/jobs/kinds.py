"""The kinds of jobs. Each has a queue and a worker of its own, so that none waits for another."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from runtime.indexing import jobs
from runtime.webhooks import deliveries

Arguments = tuple[Any, ...]


@dataclass(frozen=True)
class Kind:
    name: str
    task: str
    """It does some of the work and may be killed at any point. It gives False if another process is at it."""
    pending: Callable[[], Sequence[Arguments]]
    """The arguments for which it has work."""
    news: threading.Event
    is_heavy: bool
    """Then it runs alone in a process, which it may crash or hang. Light tasks only wait, side by side in threads."""
    prepare: Callable[[], None] = lambda: None
    """When a server starts."""


INDEXING = Kind(
    "indexing",
    "runtime.indexing.tasks.index_knowledge",
    jobs.pending_indexes,
    jobs.news,
    is_heavy=True,
    prepare=jobs.find_gaps,
)
WEBHOOKS = Kind(
    "webhooks", "runtime.webhooks.tasks.deliver", deliveries.pending_webhooks, deliveries.news, is_heavy=False
)
KINDS = {kind.name: kind for kind in (INDEXING, WEBHOOKS)}
