"""Celery workers, which tell the servers of themselves, and go on to the next round without waiting for them."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from celery import signals
from django.db import connection

from talkloom.jobs import dispatch, time_limit
from talkloom.jobs.app import app
from talkloom.jobs.kinds import INDEXING, KINDS, Arguments, Kind

THREADS = 64


def run() -> int:
    """Works on indexing, and has a child for each other kind. Returns the exit status."""
    connection.close_pool()  # type: ignore[attr-defined]  # neither its sockets nor its threads may be forked
    forking = multiprocessing.get_context("fork")
    for kind in KINDS.values():
        if kind is not INDEXING:
            forking.Process(target=_work_as_child, args=[kind], daemon=True).start()
    return _work(INDEXING, lambda: print("The Talkloom worker is ready.", flush=True))


def _work_as_child(kind: Kind) -> None:
    """Should it die, the servers miss its heartbeat and do its jobs."""
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    _work(kind, lambda: None)


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _work(kind: Kind, on_ready: Callable[[], None]) -> int:
    def on_heartbeat(**_: Any) -> None:
        with suppress(*dispatch.UNREACHABLE):
            dispatch.note_worker(kind)

    def on_success(result: bool, **_: Any) -> None:
        with suppress(*dispatch.UNREACHABLE):
            dispatch.note_progress(kind)
            if result:  # otherwise another process is at it, and goes on itself
                dispatch.offer(kind)

    def on_failure(args: Arguments, **_: Any) -> None:
        with suppress(*dispatch.UNREACHABLE):
            dispatch.note_failure(kind, args)

    signals.heartbeat_sent.connect(on_heartbeat)
    signals.task_success.connect(on_success)
    signals.task_failure.connect(on_failure)
    signals.worker_ready.connect(lambda **_: on_ready(), weak=False)
    signals.setup_logging.connect(lambda **_: None, weak=False)  # which keeps Django's
    if kind.is_heavy:
        time_limit.enforce()
    worker = app.Worker(
        queues=[dispatch.queue_of(kind)],
        pool_cls="prefork" if kind.is_heavy else "threads",
        concurrency=1 if kind.is_heavy else THREADS,  # embedding uses all cores
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        redirect_stdouts=False,
    )
    worker.start()
    return int(worker.exitcode or 0)
