"""Has the kernel end a process whose task takes too long, also when a converter hangs in native code.

Celery's own limit does not cover tasks run in place, and its timer in a worker's parent process does not always fire.
"""

import signal
from typing import Any

from celery import signals

SECONDS = 600


def _start(**_: Any) -> None:
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.alarm(SECONDS)


def _stop(**_: Any) -> None:
    signal.alarm(0)


def enforce() -> None:
    signals.task_prerun.connect(_start)
    signals.task_postrun.connect(_stop)
