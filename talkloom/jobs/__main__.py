"""The child process. Celery's embedded brokers lose the running task in a crash, so the table of jobs is the queue."""

import os
import sys
import threading
import time

import django

from talkloom.jobs import time_limit

BUSY_SECONDS = 0.5


def _end_with_the_server() -> None:
    os.read(sys.stdin.fileno(), 1)  # the server holds the pipe open and never writes
    os._exit(0)


def main() -> None:
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    os.nice(10)
    os.environ["DJANGO_SETTINGS_MODULE"] = "talkloom.settings"
    django.setup()
    from runtime.indexing.jobs import pending_indexes
    from runtime.indexing.tasks import index_knowledge
    from talkloom.jobs.app import app

    time_limit.enforce()
    failed = set()  # one bot's trouble must not hold up the others
    while pending := [arguments for arguments in pending_indexes() if arguments not in failed]:
        for arguments in pending:
            result = app.tasks[index_knowledge.name].apply(arguments)  # Celery logs a failure
            if result.failed():
                failed.add(arguments)
            elif not result.get():
                time.sleep(BUSY_SECONDS)
    sys.exit(bool(failed))


main()
