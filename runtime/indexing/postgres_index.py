"""An index in tables that all bots share, with GIN for words. It needs no extension."""

import math
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache
from hashlib import blake2b
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray
from psycopg import Connection

from runtime.bot.model import Language
from runtime.knowledge.index import LAST, RANKED_AT_MOST, SHIFT, Document, Index, Query, Word

# The signs of this many passages share a row. Fetching them costs a fraction of visiting a row for each in SQL.
BLOCK = 256
_MATCHING = f"FROM knowledge_words WHERE terms @@ ?::tsquery AND rowid >> {SHIFT} = ANY(?::bigint[])"

_Signs = tuple[NDArray[np.int64], NDArray[Any]]
"""The ids of passages, and a column of bits for each."""


class PostgresIndex(Index):
    def __init__(self, session: Connection[Any], shelf: str, language: Language) -> None:
        super().__init__(language, shelf)
        self._session = session
        # Before each word, so that a search does not wade through the passages of other bots.
        self._mark = blake2b(shelf.encode(), digest_size=2).hexdigest()

    def _run(self, sql: str, *values: Any) -> list[Any]:
        cursor = self._session.execute(sql.replace("?", "%s"), values, binary=True)
        return cursor.fetchall() if cursor.description else []

    def _run_for_each(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        self._session.cursor().executemany(sql.replace("?", "%s"), rows)

    def _transaction(self) -> AbstractContextManager[Any]:
        return self._session.transaction()

    def _as_words(self, terms: str) -> str:
        return " ".join(f"'{self._mark}{term}':{place}" for place, term in enumerate(terms.split(), 1))

    def _add_signs(self, signs: Sequence[tuple[int, bytes]]) -> None:
        blocks = groupby(signs, lambda row: row[0] - row[0] % BLOCK)
        self._run_for_each(
            "INSERT INTO knowledge_signs AS held VALUES (?, ?) "
            "ON CONFLICT (id) DO UPDATE SET bits = held.bits || excluded.bits",
            [(first, b"".join(bits for _, bits in rows)) for first, rows in blocks],
        )

    def _match(self, query: Query) -> str:
        groups = (" | ".join(f"'{self._mark}{w.stem}'{':*' * w.opens_compounds}" for w in group) for group in query)
        return " & ".join(f"({group})" for group in groups)

    def count(self, word: Word, documents: Collection[int]) -> int:
        return int(self._run(f"SELECT count(*) {_MATCHING}", self._match([[word]]), _array(documents))[0][0])

    def by_words(self, query: Query, documents: Collection[int], most: int) -> dict[int, float]:
        """PostgreSQL has no BM25, but its rank of a single word levels off with repeats in much the same way."""
        words = [word for group in query for word in group]
        ranks = " + ".join(["? * ts_rank(terms, ?::tsquery)"] * len(words))
        rows = self._run(
            f"""SELECT rowid, rank / (1.3 + 0.9 * size / avg(size) OVER ()) AS score FROM (
                    SELECT rowid, {ranks} AS rank, length(terms)::float AS size {_MATCHING} LIMIT {RANKED_AT_MOST}
                ) matches ORDER BY score DESC, rowid LIMIT ?""",
            *(value for word in words for value in (word.rarity, self._match([[word]]))),
            self._match(query),
            _array(documents),
            most,
        )
        return dict(rows)

    def _by_signs(self, signs: bytes, documents: frozenset[Document], most: int) -> list[tuple[int, bytes]]:
        if not documents:
            return []
        asked, kept = np.frombuffer(signs, f"u{math.gcd(len(signs), 8)}"), _kept_signs(documents)
        if not kept:
            kept.append(self._signs_of(documents, asked))
        ids, columns = kept[0]
        distances = np.bitwise_count(columns ^ asked[:, None]).sum(axis=0, dtype=np.int32)
        nearest = ids[np.argpartition(distances, most)[:most]] if len(ids) > most else ids
        return self._run("SELECT id, vector FROM knowledge_vectors WHERE id = ANY(?::bigint[])", _array(nearest))

    def _signs_of(self, documents: frozenset[Document], like: NDArray[Any]) -> _Signs:
        blocks = self._run(
            f"""SELECT id, bits FROM unnest(?::bigint[]) document
            JOIN knowledge_signs ON id BETWEEN document << {SHIFT} AND (document << {SHIFT}) + {LAST}""",
            _array([document.id for document in documents]),
        )
        ids = (id_ for first, bits in blocks for id_ in range(first, first + len(bits) // like.nbytes))
        held = np.frombuffer(b"".join(bits for _, bits in blocks), like.dtype).reshape(-1, len(like))
        return np.fromiter(ids, np.int64), np.ascontiguousarray(held.T)


@lru_cache(maxsize=16)
def _kept_signs(_documents: frozenset[Document]) -> list[_Signs]:
    """Empty until a search has fetched them, which takes ten times as long as comparing them."""
    return []


def _array(numbers: Collection[int]) -> str:
    """A tenth of the cost of psycopg's adapting a list."""
    return f"{{{','.join(map(str, numbers))}}}"
