"""Which tables a backup holds. They are taken as some migrations left them, which need not be this release's last."""

from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import BinaryField, Field, Model
from django.utils.crypto import salted_hmac

Migration = tuple[str, str]
Table = type[Model]

# Whoever read a session's key in a backup would be signed in with it.
_LEFT_OUT = ("sessions.session",)


def unknown_among(migrations: Collection[Migration]) -> list[str]:
    known = MigrationLoader(None).disk_migrations
    return sorted(f"{app}.{name}" for app, name in migrations if (app, name) not in known)


def tables_after(migrations: Collection[Migration]) -> dict[str, Table]:
    registry = MigrationLoader(None, replace_migrations=False).project_state(list(migrations)).apps
    return {
        model._meta.label_lower: model
        for model in registry.get_models(include_auto_created=True)
        if model._meta.can_migrate(connection) and model._meta.label_lower not in _LEFT_OUT
    }


def columns_of(table: Table) -> "dict[str, Field[Any, Any]]":
    return {str(field.column): field for field in table._meta.local_concrete_fields if not field.generated}


def rows_at_once(table: Table) -> int:
    """A row with bytes may hold a whole knowledge file."""
    return 1 if any(isinstance(field, BinaryField) for field in columns_of(table).values()) else 100


def key_fingerprint() -> str:
    """Tells whether two secret keys are the same, and nothing else."""
    return salted_hmac("talkloom.backups", "", algorithm="sha256").hexdigest()
