"""An index in tables that all bots share, with GIN for words and bit strings for meaning. It needs no extension."""

from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from hashlib import blake2b
from typing import Any

from psycopg import Connection

from runtime.bot.model import Language
from runtime.knowledge.index import LAST, RANKED_AT_MOST, SHIFT, Index, Query, Word

_MATCHING = f"FROM knowledge_words WHERE terms @@ ?::tsquery AND rowid >> {SHIFT} = ANY(?::bigint[])"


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

    def _as_bits(self, signs: bytes) -> str:
        return f"x{signs.hex()}"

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

    def _by_signs(self, signs: bytes, documents: Collection[int], most: int) -> list[tuple[int, bytes]]:
        return self._run(
            f"""SELECT id, vector FROM knowledge_vectors WHERE id = ANY(ARRAY(
                    SELECT id FROM unnest(?::bigint[]) document JOIN knowledge_signs
                    ON id BETWEEN document << {SHIFT} AND (document << {SHIFT}) + {LAST}
                    ORDER BY bit_count(bits # ?::varbit) LIMIT ?
                ))""",
            _array(documents),
            self._as_bits(signs),
            most,
        )


def _array(numbers: Collection[int]) -> str:
    """A tenth of the cost of psycopg's adapting a list."""
    return f"{{{','.join(map(str, numbers))}}}"
