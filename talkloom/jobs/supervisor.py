"""Sees to it that jobs get done: by the workers if there are any, or else by a child process or by threads."""

import logging
import subprocess
import sys
import threading
import time
from contextlib import suppress

from django.conf import settings
from django.db import connection

from talkloom.jobs.kinds import KINDS, Arguments, Kind

log = logging.getLogger(__name__)

POLL_SECONDS = 1  # for jobs that fall due, or that a command or another server has added
LONGEST_PAUSE_SECONDS = 20
PATIENCE_SECONDS = 3  # a worker is heard from again within that, after Redis has been emptied

_in_threads: set[tuple[Kind, Arguments]] = set()


def start() -> None:
    for kind in KINDS.values():
        threading.Thread(target=_supervise, args=[kind], name=kind.name, daemon=True).start()


def _supervise(kind: Kind) -> None:
    failures, is_prepared = 0, False
    while True:
        try:
            if not is_prepared:
                kind.prepare()
                is_prepared = True
            # A child is costly enough to wait for a worker first.
            if kind.pending() and not _workers_take_them(kind, PATIENCE_SECONDS if kind.is_heavy else 0):
                (_run_child if kind.is_heavy else _start_threads)(kind)
        except Exception:
            log.exception("The jobs of %s failed, and will be tried again", kind.name)
            _drop_connections()
            time.sleep(min(0.25 * 2**failures, LONGEST_PAUSE_SECONDS))
            failures = min(failures + 1, 10)
        else:
            failures = 0
            kind.news.wait(POLL_SECONDS)
            kind.news.clear()


def _drop_connections() -> None:
    """This thread is the first to notice a restart of the database. Requests would find each dead connection slowly."""
    connection.close()
    if pool := getattr(connection, "pool", None):
        pool.check()


def _workers_take_them(kind: Kind, patience: float = 0) -> bool:
    if not settings.REDIS_URL:
        return False
    from talkloom.jobs import dispatch

    deadline = time.monotonic() + patience
    while True:
        with suppress(*dispatch.UNREACHABLE):
            if dispatch.offer(kind):
                return True
        if time.monotonic() >= deadline:
            return False
        time.sleep(POLL_SECONDS / 4)


def _run_child(kind: Kind) -> None:
    # -P keeps the working directory off its path, and a session of its own keeps Ctrl+C from reaching it.
    command = [sys.executable, "-P", "-m", "talkloom.jobs", kind.name]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as child:
        while child.poll() is None:
            with suppress(subprocess.TimeoutExpired):
                child.wait(POLL_SECONDS)
            _workers_take_them(kind)  # a worker that has come meanwhile joins in
        if child.returncode:
            raise subprocess.CalledProcessError(child.returncode, command)


def _start_threads(kind: Kind) -> None:
    from talkloom.jobs import in_place

    def run(arguments: Arguments) -> None:
        has_worked = False
        try:
            has_worked = in_place.run(kind, arguments)
        finally:
            connection.close()
            _in_threads.discard((kind, arguments))
        if has_worked:
            kind.news.set()  # there may be more

    for arguments in kind.pending():
        if (kind, arguments) not in _in_threads:
            _in_threads.add((kind, arguments))
            threading.Thread(target=run, args=[arguments], name=kind.name, daemon=True).start()
