"""The child process. Celery's embedded brokers lose the running task in a crash, so the table of jobs is the queue."""

import os
import signal
import sys
import threading
import time

import django

LONGEST_TASK_SECONDS = 600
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

    failed = set()  # one bot's trouble must not hold up the others
    while pending := [arguments for arguments in pending_indexes() if arguments not in failed]:
        for arguments in pending:
            signal.alarm(LONGEST_TASK_SECONDS)  # ends the process, also when a converter hangs in native code
            result = app.tasks[index_knowledge.name].apply(arguments)  # Celery logs a failure
            if result.failed():
                failed.add(arguments)
            elif not result.get():
                time.sleep(BUSY_SECONDS)
    sys.exit(bool(failed))


main()
