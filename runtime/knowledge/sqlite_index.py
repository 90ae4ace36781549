"""An index in an SQLite file of its own, with FTS5 for words and sqlite-vec for meaning.

It lies apart from the main database so that indexing holds up no turn, and is opened through APSW because many builds
of Python's own sqlite3 cannot load extensions.
"""

import json
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import apsw
import sqlite_vec

from runtime.bot.model import Language
from runtime.knowledge.index import LAST, RANKED_AT_MOST, SHIFT, Document, Index, Query, Word

_VERSION = 2
_SCHEMA = f"""
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS knowledge_documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT, shelf TEXT, key TEXT, state TEXT, attempts INTEGER DEFAULT 0,
    passages INTEGER DEFAULT 0, embedded INTEGER DEFAULT 0, model TEXT, error TEXT, blank_pages TEXT DEFAULT '',
    UNIQUE (shelf, key)
);
CREATE TABLE IF NOT EXISTS knowledge_passages (
    id INTEGER PRIMARY KEY, hash INTEGER, page INTEGER, heading TEXT, text TEXT, terms TEXT
);
CREATE INDEX IF NOT EXISTS knowledge_passages_by_hash ON knowledge_passages (hash);
CREATE VIRTUAL TABLE IF NOT EXISTS knowledge_words USING fts5(terms, content='', contentless_delete=1, tokenize=ascii);
CREATE TABLE IF NOT EXISTS knowledge_signs (id INTEGER PRIMARY KEY, bits BLOB);
CREATE TABLE IF NOT EXISTS knowledge_vectors (id INTEGER PRIMARY KEY, vector BLOB);
PRAGMA user_version = {_VERSION};
"""
_MATCHING = (
    f"FROM knowledge_words WHERE knowledge_words MATCH ? AND rowid >> {SHIFT} IN (SELECT value FROM json_each(?))"
)


class SqliteIndex(Index):
    def __init__(self, path: Path, language: Language) -> None:
        super().__init__(language)
        self._db = apsw.Connection(str(path))
        self._db.set_busy_timeout(20_000)
        self._db.enable_load_extension(True)
        self._db.load_extension(sqlite_vec.loadable_path())
        self._run("PRAGMA synchronous = NORMAL; PRAGMA mmap_size = 2000000000")
        if self._db.pragma("user_version") != _VERSION:
            self._run(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def _run(self, sql: str, *values: Any) -> list[Any]:
        return self._db.execute(sql, values).fetchall()

    def _run_for_each(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        self._db.executemany(sql, rows)

    def _transaction(self) -> apsw.Connection:
        return self._db

    def _as_words(self, terms: str) -> str:
        return terms

    def _add_signs(self, signs: Sequence[tuple[int, bytes]]) -> None:
        self._run_for_each("INSERT INTO knowledge_signs VALUES (?, ?)", signs)

    def count(self, word: Word, documents: Collection[int]) -> int:
        return int(self._run(f"SELECT count(*) {_MATCHING}", _match([[word]]), json.dumps(list(documents)))[0][0])

    def by_words(self, query: Query, documents: Collection[int], most: int) -> dict[int, float]:
        matches = f"SELECT rowid, bm25(knowledge_words) AS score {_MATCHING}"
        sql = f"SELECT rowid, -score FROM ({matches} LIMIT {RANKED_AT_MOST}) ORDER BY score LIMIT ?"
        return dict(self._run(sql, _match(query), json.dumps(list(documents)), most))

    def _by_signs(self, signs: bytes, documents: frozenset[Document], most: int) -> list[tuple[int, bytes]]:
        return self._run(
            f"""SELECT id, vector FROM knowledge_vectors WHERE id IN (
                    SELECT signs.id FROM json_each(?) CROSS JOIN knowledge_signs signs
                    ON signs.id BETWEEN value << {SHIFT} AND (value << {SHIFT}) + {LAST}
                    ORDER BY vec_distance_hamming(vec_bit(bits), vec_bit(?)) LIMIT ?
                )""",
            json.dumps([document.id for document in documents]),
            signs,
            most,
        )


def _match(query: Query) -> str:
    groups = (" OR ".join(f'"{word.stem}"{"*" * word.opens_compounds}' for word in group) for group in query)
    return " AND ".join(f"({group})" for group in groups)
