"""Backups: all rows in one file, which is the same from SQLite and PostgreSQL and goes into either."""


class BadBackup(Exception):
    pass
