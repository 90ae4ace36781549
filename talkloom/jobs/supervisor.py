"""Sees to it that jobs get done: by the workers if there are any, or else by a child process."""

import logging
import subprocess
import sys
import threading
import time
from contextlib import suppress

from django.conf import settings
from django.db import connection

from runtime.indexing import jobs

log = logging.getLogger(__name__)

POLL_SECONDS = 1  # for jobs that a command or another server has added
LONGEST_PAUSE_SECONDS = 20
PATIENCE_SECONDS = 3  # a worker is heard from again within that, after Redis has been emptied


def start() -> None:
    threading.Thread(target=_supervise, name="jobs", daemon=True).start()


def _supervise() -> None:
    failures, gaps_found = 0, False
    while True:
        try:
            if not gaps_found:
                jobs.find_gaps()
                gaps_found = True
            if jobs.pending_indexes() and not _workers_take_them(PATIENCE_SECONDS):
                _run_child()
        except Exception:
            log.exception("Indexing failed, and will be tried again")
            _drop_connections()
            time.sleep(min(0.25 * 2**failures, LONGEST_PAUSE_SECONDS))
            failures = min(failures + 1, 10)
        else:
            failures = 0
            jobs.news.wait(POLL_SECONDS)
            jobs.news.clear()


def _drop_connections() -> None:
    """This thread is the first to notice a restart of the database. Requests would find each dead connection slowly."""
    connection.close()
    if pool := getattr(connection, "pool", None):
        pool.check()


def _workers_take_them(patience: float = 0) -> bool:
    if not settings.REDIS_URL:
        return False
    from talkloom.jobs import dispatch

    deadline = time.monotonic() + patience
    while True:
        with suppress(*dispatch.UNREACHABLE):
            if dispatch.offer():
                return True
        if time.monotonic() >= deadline:
            return False
        time.sleep(POLL_SECONDS / 4)


def _run_child() -> None:
    # -P keeps the working directory off its path, and a session of its own keeps Ctrl+C from reaching it.
    command = [sys.executable, "-P", "-m", "talkloom.jobs"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as child:
        while child.poll() is None:
            with suppress(subprocess.TimeoutExpired):
                child.wait(POLL_SECONDS)
            _workers_take_them()  # a worker that has come meanwhile joins in
        if child.returncode:
            raise subprocess.CalledProcessError(child.returncode, command)
