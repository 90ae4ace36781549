from django.apps import AppConfig
from django.db import connection


class IndexingConfig(AppConfig):
    name = "runtime.indexing"

    def ready(self) -> None:
        if connection.vendor == "postgresql":
            from runtime.conversations.postgres import plain_parameters
            from runtime.conversations.turns import toolbox
            from runtime.indexing.postgres_storage import PostgresStorage

            toolbox().library.storage = PostgresStorage(plain_parameters)
