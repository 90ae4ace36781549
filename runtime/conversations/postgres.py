"""For sessions of PostgreSQL that are kept apart from Django's own."""

from hashlib import blake2b
from typing import Any

from django.db import connection


def plain_parameters() -> dict[str, Any]:
    """Without Django's cursor class and adapters."""
    return {key: value for key, value in connection.get_connection_params().items() if isinstance(value, str | int)}


def advisory_key(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), signed=True)
