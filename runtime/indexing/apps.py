from typing import Any

from django.apps import AppConfig
from django.db import connection


class IndexingConfig(AppConfig):
    name = "runtime.indexing"

    def ready(self) -> None:
        if connection.vendor == "postgresql":
            from runtime.conversations.turns import toolbox
            from runtime.indexing.postgres_storage import PostgresStorage

            toolbox().library.storage = PostgresStorage(_plain_parameters)


def _plain_parameters() -> dict[str, Any]:
    """Without Django's cursor class and adapters."""
    return {key: value for key, value in connection.get_connection_params().items() if isinstance(value, str | int)}
