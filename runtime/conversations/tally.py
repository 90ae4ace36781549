"""Counts and logs the chat API's turns, in plain numbers: the metrics library loads only when it is asked."""

import asyncio
import logging
import time
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the log is set up before Django's models can be imported
    from runtime.conversations.store import Address, Outcome

log = logging.getLogger(__name__)

BUCKET_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, float("inf"))


@dataclass
class Durations:
    by_bucket: list[int] = field(default_factory=lambda: [0] * len(BUCKET_SECONDS))
    seconds: float = 0


turns: Counter[tuple[str, str]] = Counter()
failures: Counter[tuple[str, str]] = Counter()
model_calls: Counter[tuple[str, str]] = Counter()
tokens: Counter[tuple[str, str, str]] = Counter()
durations: defaultdict[str, Durations] = defaultdict(Durations)
_addresses: "dict[asyncio.Task[Outcome] | None, Address]" = {}


def follow(turn: "asyncio.Task[Outcome]", address: "Address") -> None:
    _addresses[turn] = address
    turn.add_done_callback(partial(_ended, time.monotonic()))


def current_address() -> "Address | None":
    """By task, since a context variable would also pass to the long-lived tasks that a turn happens to start."""
    try:
        return _addresses.get(asyncio.current_task())
    except RuntimeError:  # no event loop runs in this thread
        return None


def _ended(began: float, turn: "asyncio.Task[Outcome]") -> None:
    from runtime.conversations.turns import NotDeployed, OtherUser

    (bot, _, conversation), seconds = _addresses.pop(turn), time.monotonic() - began
    if turn.cancelled() or isinstance(error := turn.exception(), NotDeployed | OtherUser):
        return
    outcome, number = ("not_stored", None) if error else (_count_events(bot, turn.result()), turn.result().number)
    # While the database is away, nobody can tell a bot's name from a made-up one.
    label = "" if error and bot not in durations else bot
    turns[label, outcome] += 1
    durations[label].by_bucket[bisect_left(BUCKET_SECONDS, seconds)] += 1
    durations[label].seconds += seconds
    if log.isEnabledFor(logging.INFO):
        place = {"bot": bot, "conversation": conversation, "turn": number}
        log.info("A turn has ended.", extra=place | {"outcome": outcome, "milliseconds": round(seconds * 1000, 1)})


def _count_events(bot: str, outcome: "Outcome") -> str:
    from runtime.engine.events import FailureEvent, ModelCallEvent

    if outcome.repeated:
        return "repeated"
    result = "answered"
    for event in outcome.events:
        if type(event) is FailureEvent:
            failures[bot, event.payload.cause] += 1
            result = "failed"
        elif type(event) is ModelCallEvent:
            connection = event.payload.connection or ""
            model_calls[bot, connection] += 1
            tokens[bot, connection, "prompt"] += max(event.payload.prompt_tokens or 0, 0)
            tokens[bot, connection, "completion"] += max(event.payload.completion_tokens or 0, 0)
    return result
