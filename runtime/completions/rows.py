"""Reads and writes exchanges in SQL. A turn takes five statements, which the ORM builds in the time of three turns."""

from typing import Any, NamedTuple

from runtime.completions.models import Exchange
from runtime.conversations.statements import marks, read_rows

_COLUMNS = [field.attname for field in Exchange._meta.fields]
_READ = f"SELECT {', '.join(_COLUMNS)} FROM completions_exchange WHERE {{}} LIMIT 1"
_ADD = f"INSERT INTO completions_exchange ({', '.join(_COLUMNS[1:])}) VALUES {marks(len(_COLUMNS) - 1)} RETURNING id"


class Rows(NamedTuple):
    """The exchanges that meet a condition."""

    condition: str
    values: tuple[Any, ...]

    def also(self, condition: str, *values: Any) -> "Rows":
        return Rows(f"{self.condition} AND {condition}", (*self.values, *values))

    def one(self, order: str = "") -> Exchange | None:
        rows = read_rows(_READ.format(f"{self.condition} {order}"), *self.values)
        return Exchange(*rows[0]) if rows else None

    def newest(self) -> Exchange | None:
        return self.one("ORDER BY id DESC")

    def followers(self) -> "Rows":
        return where(f"follows IN (SELECT id FROM completions_exchange WHERE {self.condition})", *self.values)

    def update(self, **changes: Any) -> bool:
        """Whether there were any."""
        assignments = ", ".join(f"{column} = %s" for column in changes)
        statement = f"UPDATE completions_exchange SET {assignments} WHERE {self.condition} RETURNING id"
        return bool(read_rows(statement, *changes.values(), *self.values))


def where(condition: str, *values: Any) -> Rows:
    return Rows(condition, values)


def add(exchange: Exchange) -> Exchange:
    [(exchange.id,)] = read_rows(_ADD, *(getattr(exchange, column) for column in _COLUMNS[1:]))
    return exchange
