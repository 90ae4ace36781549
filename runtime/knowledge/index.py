"""One bot's passages in an SQLite file of their own, with FTS5 for words and sqlite-vec for meaning.

All of it can be made again from the files. It lies apart from the main database so that indexing holds up no turn,
and is opened through APSW because many builds of Python's own sqlite3 cannot load extensions.
"""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from pathlib import Path
from typing import Any, Literal

import apsw
import numpy as np
import sqlite_vec
from numpy.typing import NDArray

from runtime.bot.model import Language
from runtime.knowledge.reading import Passage
from runtime.knowledge.terms import terms_in

Vectors = NDArray[np.float32]
# A passage's id is its document's id, shifted by this, plus its place. So a document is one range of every table.
SHIFT = 20
LAST = 2**SHIFT - 1
RANKED_AT_MOST = 3000

_SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT UNIQUE, state TEXT, attempts INTEGER DEFAULT 0,
    passages INTEGER DEFAULT 0, embedded INTEGER DEFAULT 0, model TEXT, error TEXT, blank_pages TEXT DEFAULT ''
);
CREATE TABLE IF NOT EXISTS passages (
    id INTEGER PRIMARY KEY, hash INTEGER, page INTEGER, heading TEXT, text TEXT, terms TEXT
);
CREATE INDEX IF NOT EXISTS passages_by_hash ON passages (hash);
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(terms, content='', contentless_delete=1, tokenize=ascii);
CREATE TABLE IF NOT EXISTS signs (id INTEGER PRIMARY KEY, bits BLOB);
CREATE TABLE IF NOT EXISTS vectors (id INTEGER PRIMARY KEY, vector BLOB);
PRAGMA user_version = 1;
"""
_LISTED = "(SELECT value FROM json_each(?))"
_MATCHING = f"FROM words WHERE words MATCH ? AND rowid >> {SHIFT} IN {_LISTED}"


@dataclass(frozen=True, slots=True)
class Document:
    id: int
    state: Literal["reading", "read", "failed"]
    passages: int
    embedded: int
    """How many of its passages have a vector from `model`."""
    model: str | None
    error: str | None
    blank_pages: str
    """Those of a PDF that gave no text, such as "3, 7"."""

    def embedded_by(self, model: str | None) -> int:
        return self.embedded if model == self.model else 0

    def lacks_vectors(self, model: str | None) -> bool:
        return model is not None and self.state == "read" and self.embedded_by(model) < self.passages


@dataclass(frozen=True, slots=True)
class Stored:
    id: int
    page: int | None
    heading: str
    text: str
    terms: str
    vector: bytes | None

    @property
    def document(self) -> int:
        return self.id >> SHIFT


def as_embedded(heading: str, text: str) -> str:
    return f"{heading}\n{text}".strip()


class Index:
    def __init__(self, path: Path, language: Language) -> None:
        self.language: Language = language
        self._db = apsw.Connection(str(path))
        self._db.set_busy_timeout(20_000)
        self._db.enable_load_extension(True)
        self._db.load_extension(sqlite_vec.loadable_path())
        self._run("PRAGMA synchronous = NORMAL; PRAGMA mmap_size = 2000000000")
        if not self._db.pragma("user_version"):
            self._run(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def _run(self, sql: str, *values: Any) -> list[Any]:
        return self._db.execute(sql, values).fetchall()

    def documents(self) -> dict[str, Document]:
        rows = self._run("SELECT key, id, state, passages, embedded, model, error, blank_pages FROM documents")
        return {key: Document(*row) for key, *row in rows}

    # Writing. Each method is one transaction, so a killed process leaves a state to go on from.

    def begin_reading(self, key: str) -> tuple[int, int]:
        """The document's id, and which attempt this is."""
        with self._db:
            [(document, attempt)] = self._run(
                "INSERT INTO documents (key, state, attempts) VALUES (?, 'reading', 1) ON CONFLICT (key) DO UPDATE "
                "SET state = 'reading', attempts = attempts + 1, passages = 0, embedded = 0, error = NULL "
                "RETURNING id, attempts",
                key,
            )
            self._empty(document)
        return document, attempt

    def add(self, document: int, passages: Sequence[Passage]) -> None:
        with self._db:
            [(count,)] = self._run(
                "UPDATE documents SET passages = passages + ? WHERE id = ? RETURNING passages", len(passages), document
            )
            first = (document << SHIFT) + count - len(passages)
            rows = [self._row(number, passage) for number, passage in enumerate(passages, first)]
            self._db.executemany("INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?)", rows)
            self._db.executemany("INSERT INTO words (rowid, terms) VALUES (?, ?)", [(row[0], row[-1]) for row in rows])

    def _row(self, number: int, passage: Passage) -> tuple[int, int, int | None, str, str, str]:
        whole = as_embedded(passage.heading, passage.text)
        fingerprint = int.from_bytes(blake2b(whole.encode(), digest_size=8).digest(), signed=True)
        terms = " ".join(terms_in(f"{passage.heading} {whole}", self.language))  # the heading counts twice
        return number, fingerprint, passage.page, passage.heading, passage.text, terms

    def end_reading(self, document: int, error: str | None = None, pages: int = 0) -> None:
        with self._db:
            with_text = self._run("SELECT DISTINCT page FROM passages WHERE id BETWEEN ? AND ?", *_span(document))
            blank = ", ".join(map(str, sorted(set(range(1, pages + 1)) - {page for (page,) in with_text})))
            sql = "UPDATE documents SET state = ?, error = ?, blank_pages = ?, attempts = 0 WHERE id = ?"
            self._run(sql, "failed" if error else "read", error, blank, document)
            if error:
                self._empty(document)

    def excuse(self, document: int) -> None:
        """This attempt has failed through no fault of the file."""
        self._run("UPDATE documents SET attempts = 0 WHERE id = ?", document)

    def remove(self, document: int) -> None:
        with self._db:
            self._run("DELETE FROM documents WHERE id = ?", document)
            self._empty(document)

    def _empty(self, document: int, tables: Sequence[str] = ("passages", "words", "signs", "vectors")) -> None:
        for table in tables:
            self._run(f"DELETE FROM {table} WHERE rowid BETWEEN ? AND ?", *_span(document))

    def to_embed(self, document: Document, model: str, most: int) -> list[tuple[str, bytes | None]]:
        """The next texts, each with its vector if another version of the file had the same passage."""
        first = (document.id << SHIFT) + document.embedded_by(model)
        rows = self._run(
            f"""SELECT heading, text, (
                    SELECT vector FROM passages twin JOIN documents ON documents.id = twin.id >> {SHIFT}
                    JOIN vectors ON vectors.id = twin.id
                    WHERE twin.hash = passages.hash AND model = ?
                ) FROM passages WHERE id >= ? AND id < ? ORDER BY id""",
            model,
            first,
            min(first + most, (document.id << SHIFT) + document.passages),
        )
        return [(as_embedded(heading, text), vector) for heading, text, vector in rows]

    def add_vectors(self, document: Document, model: str, vectors: Iterable[bytes]) -> Document:
        done = document.embedded_by(model)
        rows = list(enumerate(vectors, (document.id << SHIFT) + done))
        with self._db:
            if not done:
                self._empty(document.id, ("signs", "vectors"))  # of those from another model
            self._db.executemany("INSERT INTO vectors VALUES (?, ?)", rows)
            self._db.executemany("INSERT INTO signs VALUES (?, ?)", [(id_, _signs(unpacked(v))) for id_, v in rows])
            self._run("UPDATE documents SET model = ?, embedded = ? WHERE id = ?", model, done + len(rows), document.id)
        return replace(document, model=model, embedded=done + len(rows))

    # Searching, always among the given documents.

    def count(self, match: str, documents: Collection[int]) -> int:
        return int(self._run(f"SELECT count(*) {_MATCHING}", match, json.dumps(list(documents)))[0][0])

    def by_words(self, match: str, documents: Collection[int], most: int) -> dict[int, float]:
        """Passages with their BM25 score. Of words that are nearly everywhere, only the first matches are ranked."""
        matches = f"SELECT rowid, bm25(words) AS score {_MATCHING}"
        sql = f"SELECT rowid, -score FROM ({matches} LIMIT {RANKED_AT_MOST}) ORDER BY score LIMIT ?"
        return dict(self._run(sql, match, json.dumps(list(documents)), most))

    def by_meaning(self, vector: Vectors, documents: Collection[int], most: int) -> list[int]:
        """The signs of the vectors, at a bit a dimension, pick the candidates, and the vectors themselves rank them."""
        rows = self._run(
            f"""SELECT id, vector FROM vectors WHERE id IN (
                    SELECT signs.id FROM json_each(?) CROSS JOIN signs
                    ON signs.id BETWEEN value << {SHIFT} AND (value << {SHIFT}) + {LAST}
                    ORDER BY vec_distance_hamming(vec_bit(bits), vec_bit(?)) LIMIT ?
                )""",
            json.dumps(list(documents)),
            _signs(vector),
            most * 12,
        )
        cosines = np.einsum("ij,j->i", unpacked(b"".join(row[1] for row in rows)).reshape(-1, len(vector)), vector)
        return [rows[place][0] for place in np.argsort(-cosines)[:most]]

    def page_of(self, document: Document, start: int, most: int) -> list[Stored]:
        first = document.id << SHIFT
        return self.passages(range(first + start, first + min(start + most, document.passages)))

    def passages(self, ids: Collection[int]) -> list[Stored]:
        sql = "SELECT id, page, heading, text, terms, vector FROM passages LEFT JOIN vectors USING (id) WHERE id IN "
        return [Stored(*row) for row in self._run(sql + _LISTED, json.dumps(list(ids)))]


def _span(document: int) -> tuple[int, int]:
    return document << SHIFT, (document << SHIFT) + LAST


def packed(vector: Vectors) -> bytes:
    return vector.astype(np.float16).tobytes()


def unpacked(vector: bytes) -> Vectors:
    return np.frombuffer(vector, np.float16).astype(np.float32)


def _signs(vector: Vectors) -> bytes:
    return np.packbits(vector > 0).tobytes()
