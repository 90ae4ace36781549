"""`talkloom worker`: indexes knowledge and delivers webhooks for the servers that share its PostgreSQL and Redis."""

import os
import sys

from talkloom.cli import CommandError
from talkloom.cli.database import database


def worker() -> None:
    if missing := [name for name in ("DATABASE_URL", "REDIS_URL") if not os.environ.get(name, "").strip()]:
        raise CommandError(
            f"A worker needs {' and '.join(missing)}, as set for the servers. Without one, a server does its jobs."
        )
    with database():
        from talkloom.jobs.worker import run
    sys.exit(run())
