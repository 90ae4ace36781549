"""Starts the child process whenever there are jobs, and again if it dies."""

import logging
import subprocess
import sys
import threading
import time

from django.db import connection

from runtime.indexing import jobs

log = logging.getLogger(__name__)

POLL_SECONDS = 1  # for jobs that a command has added
LONGEST_PAUSE_SECONDS = 20


def start() -> None:
    threading.Thread(target=_supervise, name="jobs", daemon=True).start()


def _supervise() -> None:
    failures, gaps_found = 0, False
    while True:
        try:
            if not gaps_found:
                jobs.find_gaps()
                gaps_found = True
            if jobs.pending_indexes():
                _run_child()
        except Exception:
            log.exception("Indexing failed, and will be tried again")
            connection.close()
            time.sleep(min(0.25 * 2**failures, LONGEST_PAUSE_SECONDS))
            failures = min(failures + 1, 10)
        else:
            failures = 0
            jobs.news.wait(POLL_SECONDS)
            jobs.news.clear()


def _run_child() -> None:
    # -P keeps the working directory off its path, and a session of its own keeps Ctrl+C from reaching it.
    command = [sys.executable, "-P", "-m", "talkloom.jobs"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as child:
        if status := child.wait():
            raise subprocess.CalledProcessError(status, command)
