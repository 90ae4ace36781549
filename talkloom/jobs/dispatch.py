"""Hands jobs to the workers through Redis. A message only points at a table of jobs, so it may be lost or doubled."""

from functools import cache

from django.conf import settings
from kombu.exceptions import OperationalError
from redis import Redis, RedisError

from talkloom.jobs.app import app
from talkloom.jobs.kinds import Arguments, Kind

ALIVE_SECONDS = 5  # a worker's heart beats every two
REST_SECONDS, STALLED_SECONDS = 3, 20
UNREACHABLE = (RedisError, OperationalError)


@cache
def _redis() -> Redis:
    return Redis.from_url(str(settings.REDIS_URL), socket_connect_timeout=1, socket_timeout=1)


def queue_of(kind: Kind) -> str:
    return f"talkloom:{kind.name}"


def _key(kind: Kind, *parts: object) -> str:
    return ":".join(map(str, (queue_of(kind), *parts)))


def note_worker(kind: Kind) -> None:
    _redis().set(_key(kind, "worker"), 1, ex=ALIVE_SECONDS)


def note_progress(kind: Kind) -> None:
    _redis().set(_key(kind, "moving"), 1, ex=STALLED_SECONDS)


def note_failure(kind: Kind, arguments: Arguments) -> None:
    _redis().set(_key(kind, "resting", *arguments), 1, ex=REST_SECONDS)


def offer(kind: Kind) -> bool:
    """Sends a message for all that is pending, once the last are taken. False if no worker is taking any."""
    if not _redis().exists(_key(kind, "worker")):
        return False
    if _redis().exists(queue_of(kind)):
        return bool(_redis().exists(_key(kind, "moving")))
    note_progress(kind)
    for arguments in kind.pending():
        if not _redis().exists(_key(kind, "resting", *arguments)):
            app.send_task(kind.task, arguments, queue=queue_of(kind))
    return True
