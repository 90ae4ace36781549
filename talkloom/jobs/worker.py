"""A Celery worker that tells the servers of itself, and goes on to the next round without waiting for them."""

from contextlib import suppress
from typing import Any

from celery import signals
from django.db import connection

from runtime.bot.model import Language
from talkloom.jobs import dispatch, time_limit
from talkloom.jobs.app import app


def _on_heartbeat(**_: Any) -> None:
    with suppress(*dispatch.UNREACHABLE):
        dispatch.note_worker()


def _on_success(result: bool, **_: Any) -> None:
    with suppress(*dispatch.UNREACHABLE):
        dispatch.note_progress()
        if result:  # otherwise another process is at it, and goes on itself
            dispatch.offer()


def _on_failure(args: tuple[str, Language], **_: Any) -> None:
    with suppress(*dispatch.UNREACHABLE):
        dispatch.note_failure(*args)


def _on_ready(**_: Any) -> None:
    print("The Talkloom worker is ready.", flush=True)


def _keep_djangos_logging(**_: Any) -> None:
    pass


def run() -> int:
    """Returns the exit status."""
    connection.close_pool()  # type: ignore[attr-defined]  # neither its sockets nor its threads may be forked
    time_limit.enforce()
    signals.heartbeat_sent.connect(_on_heartbeat)
    signals.task_success.connect(_on_success)
    signals.task_failure.connect(_on_failure)
    signals.worker_ready.connect(_on_ready)
    signals.setup_logging.connect(_keep_djangos_logging)
    # One task at a time: embedding uses all cores.
    worker = app.Worker(concurrency=1, quiet=True, without_gossip=True, without_mingle=True, redirect_stdouts=False)
    worker.start()
    return int(worker.exitcode or 0)
