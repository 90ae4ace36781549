"""Writes a backup from one snapshot, which holds up no writer."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import JSONField, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from talkloom.backups import BadBackup, file
from talkloom.backups.tables import Table, columns_of, key_fingerprint, rows_at_once, tables_after, unknown_among


def save(path: Path) -> tuple[file.Header, int]:
    """Also gives the number of rows. It does not migrate, so it can come before an upgrade."""
    with _snapshot(), file.writing(path) as write:
        if not (migrations := sorted(MigrationRecorder(connection).applied_migrations())):
            raise BadBackup(f"{connection.settings_dict['NAME']} holds nothing to back up.")
        if unknown := unknown_among(migrations):
            raise BadBackup(f"A later release has migrated this database ({unknown[0]}). Back it up with that one.")
        tables, count = tables_after(migrations), 0
        header = file.Header(
            release=version("talkloom"),
            created_at=timezone.now(),
            migrations=migrations,
            key_fingerprint=key_fingerprint(),
            encrypted=[str(table._meta.verbose_name_plural) for table in tables.values() if _holds_secrets(table)],
        )
        write(header)
        for name, table in tables.items():
            write(file.Heading(model=name, columns=list(columns_of(table))))
            for row in _rows(table):
                write(row)
                count += 1
    return header, count


@contextmanager
def _snapshot() -> Iterator[None]:
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]  # IMMEDIATE would take the write lock
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


def _holds_secrets(table: Table) -> bool:
    """The name of a column that the secret key encrypts begins with `encrypted_`."""
    return any(column.startswith("encrypted_") for column in columns_of(table)) and table._base_manager.exists()


def _rows(table: Table) -> Iterator[tuple[Any, ...]]:
    fields = columns_of(table).values()
    # JSON travels as its text, which keeps every digit, and null apart from NULL.
    wanted = [Cast(field.name, TextField()) if isinstance(field, JSONField) else field.attname for field in fields]
    return table._base_manager.order_by("pk").values_list(*wanted).iterator(rows_at_once(table))
