"""Hands jobs to the workers through Redis. A message only points at the table of jobs, so it may be lost or doubled."""

from functools import cache

from django.conf import settings
from kombu.exceptions import OperationalError
from redis import Redis, RedisError

from runtime.bot.model import Language
from runtime.indexing.jobs import pending_indexes
from runtime.indexing.tasks import index_knowledge
from talkloom.jobs.app import QUEUE, app

ALIVE_SECONDS = 5  # a worker's heart beats every two
REST_SECONDS, STALLED_SECONDS = 3, 20
UNREACHABLE = (RedisError, OperationalError)
_ALIVE, _MOVING = "talkloom:jobs:worker", "talkloom:jobs:moving"


@cache
def _redis() -> Redis:
    return Redis.from_url(str(settings.REDIS_URL), socket_connect_timeout=1, socket_timeout=1)


def _resting(bot_id: str, language: Language) -> str:
    return f"talkloom:jobs:resting:{bot_id}/{language}"


def note_worker() -> None:
    _redis().set(_ALIVE, 1, ex=ALIVE_SECONDS)


def note_progress() -> None:
    _redis().set(_MOVING, 1, ex=STALLED_SECONDS)


def note_failure(bot_id: str, language: Language) -> None:
    _redis().set(_resting(bot_id, language), 1, ex=REST_SECONDS)


def offer() -> bool:
    """Sends a message for each index that has jobs, once the last are taken. False if no worker is taking any."""
    if not _redis().exists(_ALIVE):
        return False
    if _redis().exists(QUEUE):
        return bool(_redis().exists(_MOVING))
    note_progress()
    for index in pending_indexes():
        if not _redis().exists(_resting(*index)):
            app.send_task(index_knowledge.name, index)
    return True
