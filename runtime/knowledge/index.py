"""One bot's passages in one language. All of it can be made again from the files.

What SQLite and PostgreSQL do alike is here. Each has its own way to find words, and to compare the signs of vectors.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from runtime.bot.model import Language
from runtime.knowledge.reading import Passage
from runtime.knowledge.terms import terms_in

Vectors = NDArray[np.float32]
# A passage's id is its document's id, shifted by this, plus its place. So a document is one range of every table.
SHIFT = 20
LAST = 2**SHIFT - 1
RANKED_AT_MOST = 3000

_TABLES = {"passages": "id", "words": "rowid", "signs": "id", "vectors": "id"}


@dataclass(frozen=True, slots=True)
class Document:
    """Two that are equal hold the same passages and vectors, so what is known of one may be kept."""

    key: str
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


@dataclass(frozen=True, slots=True)
class Word:
    stem: str
    """Only letters and digits."""
    opens_compounds: bool = False
    rarity: float = 1


Query = Sequence[Sequence[Word]]
"""A passage must hold a word of each group."""


def as_embedded(heading: str, text: str) -> str:
    return f"{heading}\n{text}".strip()


class Index(ABC):
    def __init__(self, language: Language, shelf: str = "") -> None:
        """`shelf` tells it from other indexes in the same tables."""
        self.language: Language = language
        self._shelf = shelf

    @abstractmethod
    def _run(self, sql: str, *values: Any) -> list[Any]: ...

    @abstractmethod
    def _run_for_each(self, sql: str, rows: Sequence[Sequence[Any]]) -> None: ...

    @abstractmethod
    def _transaction(self) -> AbstractContextManager[Any]: ...

    @abstractmethod
    def _as_words(self, terms: str) -> str: ...

    @abstractmethod
    def _add_signs(self, signs: Sequence[tuple[int, bytes]]) -> None: ...

    def documents(self) -> dict[str, Document]:
        columns = "key, id, state, passages, embedded, model, error, blank_pages"
        rows = self._run(f"SELECT {columns} FROM knowledge_documents WHERE shelf = ?", self._shelf)
        return {row[0]: Document(*row) for row in rows}

    # Writing. Each method is one transaction, so a killed process leaves a state to go on from.

    def begin_reading(self, key: str) -> tuple[int, int]:
        """The document's id, and which attempt this is."""
        with self._transaction():
            [(document, attempt)] = self._run(
                """INSERT INTO knowledge_documents AS held (shelf, key, state, attempts) VALUES (?, ?, 'reading', 1)
                ON CONFLICT (shelf, key) DO UPDATE
                SET state = 'reading', attempts = held.attempts + 1, passages = 0, embedded = 0, error = NULL
                RETURNING id, attempts""",
                self._shelf,
                key,
            )
            self._empty(document)
        return document, attempt

    def add(self, document: int, passages: Sequence[Passage]) -> None:
        with self._transaction():
            sql = "UPDATE knowledge_documents SET passages = passages + ? WHERE id = ? RETURNING passages"
            [(count,)] = self._run(sql, len(passages), document)
            first = (document << SHIFT) + count - len(passages)
            rows = [self._row(number, passage) for number, passage in enumerate(passages, first)]
            words = [(row[0], self._as_words(row[-1])) for row in rows]
            self._run_for_each("INSERT INTO knowledge_passages VALUES (?, ?, ?, ?, ?, ?)", rows)
            self._run_for_each("INSERT INTO knowledge_words (rowid, terms) VALUES (?, ?)", words)

    def _row(self, number: int, passage: Passage) -> tuple[int, int, int | None, str, str, str]:
        whole = as_embedded(passage.heading, passage.text)
        fingerprint = int.from_bytes(blake2b(f"{self._shelf} {whole}".encode(), digest_size=8).digest(), signed=True)
        terms = " ".join(terms_in(f"{passage.heading} {whole}", self.language))  # the heading counts twice
        return number, fingerprint, passage.page, passage.heading, passage.text, terms

    def end_reading(self, document: int, error: str | None = None, pages: int = 0) -> None:
        with self._transaction():
            sql = "SELECT DISTINCT page FROM knowledge_passages WHERE id BETWEEN ? AND ?"
            with_text = {page for (page,) in self._run(sql, *_span(document))}
            blank = ", ".join(map(str, sorted(set(range(1, pages + 1)) - with_text)))
            sql = "UPDATE knowledge_documents SET state = ?, error = ?, blank_pages = ?, attempts = 0 WHERE id = ?"
            self._run(sql, "failed" if error else "read", error, blank, document)
            if error:
                self._empty(document)

    def excuse(self, document: int) -> None:
        """This attempt has failed through no fault of the file."""
        self._run("UPDATE knowledge_documents SET attempts = 0 WHERE id = ?", document)

    def remove(self, document: int) -> None:
        with self._transaction():
            self._run("DELETE FROM knowledge_documents WHERE id = ?", document)
            self._empty(document)

    def _empty(self, document: int, tables: Iterable[str] = _TABLES) -> None:
        for table in tables:
            self._run(f"DELETE FROM knowledge_{table} WHERE {_TABLES[table]} BETWEEN ? AND ?", *_span(document))

    def to_embed(self, document: Document, model: str, most: int) -> list[tuple[str, bytes | None]]:
        """The next texts, each with its vector if another version of the file had the same passage."""
        first = (document.id << SHIFT) + document.embedded_by(model)
        rows = self._run(
            f"""SELECT heading, text, (
                    SELECT vector FROM knowledge_passages twin
                    JOIN knowledge_documents held ON held.id = twin.id >> {SHIFT}
                    JOIN knowledge_vectors known ON known.id = twin.id
                    WHERE twin.hash = own.hash AND model = ? AND shelf = ? LIMIT 1
                ) FROM knowledge_passages own WHERE id >= ? AND id < ? ORDER BY id""",
            model,
            self._shelf,
            first,
            min(first + most, (document.id << SHIFT) + document.passages),
        )
        return [(as_embedded(heading, text), vector) for heading, text, vector in rows]

    def add_vectors(self, document: Document, model: str, vectors: Iterable[bytes]) -> Document:
        done = document.embedded_by(model)
        rows = list(enumerate(vectors, (document.id << SHIFT) + done))
        with self._transaction():
            sql = "UPDATE knowledge_documents SET model = ?, embedded = ? WHERE id = ? RETURNING embedded"
            [(embedded,)] = self._run(sql, model, done + len(rows), document.id)
            if not done:
                self._empty(document.id, ("signs", "vectors"))  # of those from another model
            self._run_for_each("INSERT INTO knowledge_vectors VALUES (?, ?)", rows)
            self._add_signs([(number, _signs(unpacked(vector))) for number, vector in rows])
        return replace(document, model=model, embedded=embedded)

    # Searching, always among the given documents.

    @abstractmethod
    def count(self, word: Word, documents: Collection[int]) -> int: ...

    @abstractmethod
    def by_words(self, query: Query, documents: Collection[int], most: int) -> dict[int, float]:
        """Passages with their BM25 score. Of words that are nearly everywhere, only the first matches are ranked."""

    @abstractmethod
    def _by_signs(self, signs: bytes, documents: frozenset[Document], most: int) -> list[tuple[int, bytes]]:
        """The passages whose signs differ least, with their vectors."""

    def by_meaning(self, vector: Vectors, documents: frozenset[Document], most: int) -> list[int]:
        """The signs of the vectors, at a bit a dimension, pick the candidates, and the vectors themselves rank them."""
        rows = self._by_signs(_signs(vector), documents, most * 12)
        cosines = np.einsum("ij,j->i", unpacked(b"".join(row[1] for row in rows)).reshape(-1, len(vector)), vector)
        return [rows[place][0] for place in np.argsort(-cosines)[:most]]

    def page_of(self, document: Document, start: int, most: int) -> list[Stored]:
        first = document.id << SHIFT
        return self.passages(range(first + start, first + min(start + most, document.passages)))

    def passages(self, ids: Collection[int]) -> list[Stored]:
        rows = self._run(
            f"""SELECT id, page, heading, text, terms, vector
            FROM knowledge_passages LEFT JOIN knowledge_vectors USING (id)
            WHERE id IN ({", ".join("?" * len(ids)) or "NULL"}) ORDER BY id""",
            *ids,
        )
        return [Stored(*row) for row in rows]


def _span(document: int) -> tuple[int, int]:
    return document << SHIFT, (document << SHIFT) + LAST


def packed(vector: Vectors) -> bytes:
    return vector.astype(np.float16).tobytes()


def unpacked(vector: bytes) -> Vectors:
    return np.frombuffer(vector, np.float16).astype(np.float32)


def _signs(vector: Vectors) -> bytes:
    return np.packbits(vector > 0).tobytes()
