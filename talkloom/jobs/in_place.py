"""Runs tasks without a broker. Celery's embedded ones lose the running task in a crash, so the tables are the queue."""

import time

from django.utils.module_loading import import_string

from talkloom.jobs.app import app
from talkloom.jobs.kinds import Arguments, Kind

BUSY_SECONDS = 0.5


def run(kind: Kind, arguments: Arguments) -> bool:
    """False if it has failed, which Celery logs."""
    result = app.tasks[import_string(kind.task).name].apply(arguments)
    if result.successful() and not result.result:
        time.sleep(BUSY_SECONDS)
    return bool(result.successful())
