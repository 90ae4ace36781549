"""`talkloom backup` and `talkloom restore`."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings

from talkloom.backups import BadBackup
from talkloom.backups.file import verified_header
from talkloom.backups.restoring import restore as restore_database
from talkloom.backups.saving import save
from talkloom.backups.tables import key_fingerprint, unknown_among
from talkloom.cli import CommandError
from talkloom.cli.database import alone, unmigrated_database


@contextmanager
def _database() -> Iterator[None]:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that half a file is removed
    try:
        with unmigrated_database():
            yield
    except BadBackup as error:
        raise CommandError(str(error)) from None


@_database()
def backup(file: Path) -> None:
    with alone():  # names the cause if the database cannot be reached, and waits for a migration that is running
        pass
    header, rows = save(file)
    print(f"Saved {rows} rows to {file}.")
    if header.encrypted:
        kinds = " and ".join(header.encrypted)
        print(f"Its {kinds} need the secret key, which it does not hold. Keep {_key_place()} too.", file=sys.stderr)


@_database()
def restore(file: Path, force: bool, without_secrets: bool) -> None:
    header = verified_header(file)
    if unknown := unknown_among(header.migrations):
        raise CommandError(
            f"{file} comes from a later release ({header.release}): this one lacks the migration {unknown[0]}. "
            "Upgrade Talkloom."
        )
    locked = " and ".join(header.encrypted) if header.key_fingerprint != key_fingerprint() else ""
    if locked and not without_secrets:
        raise CommandError(
            f"The {locked} in {file} were encrypted with another secret key. Put the old key into {_key_place()}: "
            "it is the old TALKLOOM_SECRET_KEY, or else the text of `secret-key` in the old data folder.\n"
            "If it is lost, --without-secrets restores all else."
        )
    with alone():
        rows = restore_database(file, header, force)
    print(f"Restored {rows} rows, as of {header.created_at:%Y-%m-%d %H:%M:%S} UTC.")
    if locked:
        print(f"Enter the keys and values of the {locked} again.", file=sys.stderr)


def _key_place() -> str:
    return "TALKLOOM_SECRET_KEY" if os.environ.get("TALKLOOM_SECRET_KEY") else str(settings.HOME_DIR / "secret-key")
