"""The database and the cache: embedded by default, or PostgreSQL and Redis for several servers."""

import os
import secrets
from pathlib import Path
from typing import Any

import dj_database_url

from runtime.environment import BadSetting
from talkloom import home

POOL_SIZE, WAIT_SECONDS = 16, 5


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    return _postgresql(url) if url else _sqlite(folder)


def _sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "talkloom.sqlite",
        "NAME": home.private_file(folder / "talkloom.sqlite3"),
        "OPTIONS": {
            # A transaction that begins by reading would fail, not wait, when it comes to write.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without secure_delete, an erased conversation would stay readable in the file's free pages.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    if not os.environ.get("TALKLOOM_SECRET_KEY"):
        raise BadSetting("With DATABASE_URL, set TALKLOOM_SECRET_KEY too: the same long random text on every server.")
    try:
        parsed = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        parsed = {}
    if parsed.get("ENGINE") != "django.db.backends.postgresql" or not parsed.get("NAME"):
        raise BadSetting("DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/DATABASE.")
    options = {
        "pool": {"min_size": 1, "max_size": POOL_SIZE, "timeout": WAIT_SECONDS, "reconnect_timeout": 2},
        "application_name": f"talkloom {secrets.token_hex(4)}",  # by which a restore sees other processes
        "connect_timeout": WAIT_SECONDS,
        "tcp_user_timeout": 20_000,  # or a database host that vanishes would hold a query for a quarter of an hour
    }
    return parsed | {"OPTIONS": options | parsed.get("OPTIONS", {})}  # type: ignore[operator]


def redis_url() -> str | None:
    url = os.environ.get("REDIS_URL", "").strip()
    if url and not url.startswith(("redis://", "rediss://")):
        raise BadSetting("REDIS_URL must look like redis://HOST:6379/0.")
    return url or None


def cache(url: str | None) -> dict[str, Any]:
    if url is None:
        return {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
    options = {"socket_connect_timeout": 1, "socket_timeout": 1}
    return {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": url, "OPTIONS": options}
