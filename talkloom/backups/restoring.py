"""Restores a backup in one transaction: drops the tables, migrates to the backup's state, loads, and migrates on."""

from base64 import urlsafe_b64decode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DatabaseError, OperationalError, connection, models, transaction
from django.db.backends.utils import CursorWrapper
from django.db.migrations.executor import MigrationExecutor

from talkloom.backups import BadBackup, file
from talkloom.backups.tables import Migration, Table, columns_of, rows_at_once, tables_after

_FILLED_BY_MIGRATING = ("django_migrations", "django_content_type", "auth_permission")
_INDEXES = "knowledge_"  # on PostgreSQL, the search indexes are tables of no model
_AS_WRITTEN = (models.CharField, models.TextField, models.IntegerField, models.JSONField)
_IN_USE = "A server or another command is using this database. Stop all servers and workers first."
_OTHER_PROCESSES = """
    SELECT 1 FROM pg_stat_activity WHERE datname = current_database()
    AND application_name LIKE 'talkloom %' AND application_name <> current_setting('application_name')
"""


def quoted(name: str) -> str:
    return connection.ops.quote_name(name)


def restore(path: Path, header: file.Header, force: bool) -> int:
    """Gives the number of rows."""
    with _whole_database():
        if not force and any(map(_has_rows, set(_own_tables()) - set(_FILLED_BY_MIGRATING))):
            raise BadBackup(f"{connection.settings_dict['NAME']} is not empty. --force replaces all that it holds.")
        with connection.cursor() as cursor:
            for name in _own_tables():
                cursor.execute(connection.SchemaEditorClass.sql_delete_table % {"table": quoted(name)})
        _migrate(header.migrations)
        tables = tables_after(header.migrations)
        count = sum(_load(tables[heading.model], heading.columns, rows) for heading, rows in file.tables_in(path))
        connection.check_constraints()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
        _migrate(None)
        emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)
    return count


@contextmanager
def _whole_database() -> Iterator[None]:
    """A server that ran on would answer from the deployments that it remembers."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(_OTHER_PROCESSES)
            if cursor.fetchone():
                raise BadBackup(_IN_USE)
        else:
            try:  # only the sole connection may leave WAL mode, and the next one goes back to it
                cursor.execute("PRAGMA busy_timeout=500")
                cursor.execute("PRAGMA journal_mode=DELETE")
            except OperationalError:
                raise BadBackup(_IN_USE) from None
    # SQLite changes tables inside a transaction only if its checks were off before that began.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def _own_tables() -> list[str]:
    """Those of any release, and none of another program that shares the database."""
    named = {model._meta.db_table for model in apps.get_models()} | set(_FILLED_BY_MIGRATING)
    prefixes = (_INDEXES, *(f"{app.label}_" for app in apps.get_app_configs() if app.models_module))
    return [name for name in connection.introspection.table_names() if name in named or name.startswith(prefixes)]


def _has_rows(name: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT 1 FROM {quoted(name)} LIMIT 1")
        return cursor.fetchone() is not None


def _migrate(wanted: list[Migration] | None) -> None:
    """Applies those migrations, or all."""

    def settle(*_: Any) -> None:
        if connection.vendor == "postgresql":  # it alters no table whose checks are still deferred
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    targets = executor.loader.graph.leaf_nodes()
    plan = executor.migration_plan(targets)
    executor.migrate(targets, [step for step in plan if wanted is None or (step[0].app_label, step[0].name) in wanted])


def _load(table: Table, columns: list[str], rows: Iterator[list[Any]]) -> int:
    fields = columns_of(table)
    readers = [(place, read) for place, column in enumerate(columns) if (read := _reader(fields[column]))]

    def prepared() -> Iterator[list[Any]]:
        for row in rows:
            for place, read in readers:
                row[place] = None if row[place] is None else read(row[place])
            yield row

    name = quoted(table._meta.db_table)
    target = f"{name} ({', '.join(map(quoted, columns))})"
    try:
        with connection.cursor() as cursor, connection.wrap_database_errors:
            cursor.execute(f"DELETE FROM {name}")  # what a migration has put there, the backup has too
            if connection.vendor == "postgresql":
                return _copy(cursor, target, prepared())
            return _insert(cursor, target, prepared(), rows_at_once(table))
    except DatabaseError as error:
        raise BadBackup(f"The database refuses a row of {name}, so nothing was changed: {error}") from None


def _copy(cursor: CursorWrapper, target: str, rows: Iterator[list[Any]]) -> int:
    with cursor.copy(f"COPY {target} FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)
    return int(cursor.rowcount)


def _insert(cursor: CursorWrapper, target: str, rows: Iterator[list[Any]], at_once: int) -> int:
    """In batches, since Django keeps all rows of one `executemany` in memory."""
    count = 0
    while batch := list(islice(rows, at_once)):
        cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(batch[0]))})", batch)
        count += len(batch)
    return count


def _reader(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    """From a value in the file to what the database takes, where those differ."""
    if isinstance(field, models.ForeignKey):
        return _reader(field.target_field)
    if isinstance(field, models.BinaryField):
        return urlsafe_b64decode
    if isinstance(field, _AS_WRITTEN):
        return None
    database = transaction.get_connection()  # `connection` would look it up for each value
    return lambda value: field.get_db_prep_save(field.to_python(value), database)
