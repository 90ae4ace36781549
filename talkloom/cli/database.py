"""Brings up Django and an up-to-date database for the commands that need them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from talkloom.cli import CommandError
from talkloom.home import exclusively


@contextmanager
def alone() -> Iterator[None]:
    """Several servers may start at the same moment."""
    if connection.vendor != "postgresql":
        with exclusively(settings.HOME_DIR):
            yield
        return
    # Without the pool, which would only say that it has waited in vain.
    with connection.wrap_database_errors, connection.Database.connect(**connection.get_connection_params()) as session:  # type: ignore[attr-defined]
        session.execute("SELECT pg_advisory_lock(0, 0)")
        yield


@contextmanager
def unmigrated_database() -> Iterator[None]:
    os.environ["DJANGO_SETTINGS_MODULE"] = "talkloom.settings"
    django.setup()
    try:
        yield
    except DatabaseError as error:
        raise CommandError(f"{connection.settings_dict['NAME']}: {error}") from None
    finally:
        connection.close()


@contextmanager
def database() -> Iterator[None]:
    with unmigrated_database():
        with alone():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, skip_checks=True)
        yield
