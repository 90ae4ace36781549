"""What a batch of turns adds to the counts and sightings, merged and then written at once."""

from collections import defaultdict
from datetime import datetime
from functools import lru_cache
from hashlib import blake2b
from typing import Literal, NamedTuple

from django.db.backends.utils import CursorWrapper
from pydantic_core import to_json

from runtime.conversations.statements import write_rows

Kind = Literal["traffic", "latency", "failure", "rejection", "unclaimed", "begun", "completed", "step"]

MAX_NAME_CHARACTERS = 120  # of each part, since PostgreSQL limits the size of what it indexes
MAX_TEXT_CHARACTERS = 500

_ADD = """
    INSERT INTO insights_count (bot_id, deployment_id, day, kind, name, amount) VALUES {}
    ON CONFLICT (bot_id, kind, day, deployment_id, name) DO UPDATE SET amount = insights_count.amount + excluded.amount
"""
_SIGHT = """
    INSERT INTO insights_sighting (bot_id, deployment_id, day, kind, name, digest, text, conversation_id, seen_at)
    VALUES {}
"""


class Cell(NamedTuple):
    bot: str
    deployment: int
    day: str


@lru_cache(maxsize=4096)
def name_of(*parts: str | int | None) -> str:
    return to_json([part[:MAX_NAME_CHARACTERS] if isinstance(part, str) else part for part in parts]).decode()


class Ledger:
    def __init__(self, now: datetime) -> None:
        self._now = now
        self._counts: defaultdict[tuple[Cell, Kind, str], int] = defaultdict(int)
        self._sightings: list[tuple[str | int, ...]] = []

    def add(self, cell: Cell, kind: Kind, name: str, amount: int = 1) -> None:
        self._counts[cell, kind, name] += amount

    def sight(self, cell: Cell, conversation: int, kind: Kind, name: str, text: str, grouped_by: str = "") -> None:
        digest = int.from_bytes(blake2b(grouped_by.encode(), digest_size=8).digest(), signed=True)
        shown = text if len(text) <= MAX_TEXT_CHARACTERS else f"{text[:MAX_TEXT_CHARACTERS]}…"
        self._sightings.append((*cell, kind, name, digest, shown.replace("\0", "\ufffd"), conversation))

    def write(self, cursor: CursorWrapper) -> None:
        # Every server locks the rows in the same order, so no two wait for each other.
        counts = sorted((*cell, kind, name, amount) for (cell, kind, name), amount in self._counts.items() if amount)
        write_rows(cursor, _ADD, counts)
        if self._sightings:
            now = cursor.db.ops.adapt_datetimefield_value(self._now)
            write_rows(cursor, _SIGHT, [(*sighting, now) for sighting in self._sightings])
