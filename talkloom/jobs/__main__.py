"""The server's child process, which works off the jobs of one heavy kind."""

import os
import sys
import threading

import django

from talkloom.jobs import time_limit


def _end_with_the_server() -> None:
    os.read(sys.stdin.fileno(), 1)  # the server holds the pipe open and never writes
    os._exit(0)


def main() -> None:
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    os.nice(10)
    os.environ["DJANGO_SETTINGS_MODULE"] = "talkloom.settings"
    django.setup()
    from talkloom.jobs import in_place
    from talkloom.jobs.kinds import KINDS, Arguments

    time_limit.enforce()
    kind = KINDS[sys.argv[1]]
    failed: set[Arguments] = set()  # one bot's trouble must not hold up the others
    while pending := [arguments for arguments in kind.pending() if arguments not in failed]:
        failed |= {arguments for arguments in pending if not in_place.run(kind, arguments)}
    sys.exit(bool(failed))


main()
