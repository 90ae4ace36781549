"""Hybrid search. Words and meaning each bring candidates, and one score ranks them and says whether they fit."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import accumulate
from operator import itemgetter
from typing import TYPE_CHECKING, Literal

import numpy as np

from runtime.bot.model import Language
from runtime.engine.events import Found
from runtime.knowledge.follow_ups import Strand
from runtime.knowledge.index import RANKED_AT_MOST, Document, Index, Vectors, Word, unpacked
from runtime.knowledge.terms import terms_in

if TYPE_CHECKING:
    from runtime.matching.encoder import Encoder

CANDIDATES = 24
SHORTEST_COMPOUND_PART = 5
COMMON_FROM_PASSAGES = 100
# From the tuning questions of `benchmarks/knowledge/quality.py`.
MEANING_SHARE, BM25_SHARE = 0.65, 0.15
GOOD_BY_WORDS, GOOD_BY_BOTH = 0.5, 0.3
POSSIBLE_BY_WORDS, POSSIBLE_BY_MEANING = 0.15, 0.2


@dataclass(frozen=True)
class Meaning:
    vector: Vectors
    model: str
    baseline: float
    """The cosine of unrelated texts."""

    @classmethod
    def mixed(cls, encoder: "Encoder", texts: Sequence[tuple[str, float]]) -> "Meaning":
        vector = np.sum([share * encoder.embed([text])[0] for text, share in texts], axis=0)
        return cls(vector / np.linalg.norm(vector), encoder.name, encoder.baseline)

    def of(self, vector: bytes) -> float:
        return max(float(unpacked(vector) @ self.vector) - self.baseline, 0) / (1 - self.baseline)


@dataclass(frozen=True)
class _Term(Word):
    passages: int = 0
    credit: float = 1
    """Less if it is only the beginning of the word that was asked."""

    def is_in(self, padded_terms: str) -> bool:
        return (f" {self.stem}" if self.opens_compounds else f" {self.stem} ") in padded_terms


def search(
    index: Index, files: Mapping[str, Document], strands: Sequence[Strand], meaning: Meaning | None, most: int
) -> list[Found]:
    names: dict[int, list[str]] = {}  # copies of a file are one document
    for name, document in files.items():
        names.setdefault(document.id, []).append(name)
    embedded = {held.id: held for held in files.values() if meaning and held.embedded_by(meaning.model)}
    total = sum(document.passages for document in files.values())
    count = partial(_count, index, list(names), _common_words(index.language, frozenset(files.values())))
    stems = dict.fromkeys(stem for strand in strands for stem in strand.terms)
    terms = {stem: _term(stem, index.language, count, total) for stem in stems}
    scores = _by_words(index, [term for term in terms.values() if term.passages], list(names))
    near = index.by_meaning(meaning.vector, frozenset(embedded.values()), CANDIDATES) if meaning else []
    best_bm25 = max(scores.values(), default=0) or 1
    ranked: list[tuple[float, Found]] = []
    for passage in index.passages({*scores, *near}):
        # A file's name often gives the subject, which its text then leaves out.
        worded = {
            name: " ".join(["", passage.terms, *terms_in(name, index.language), ""]) for name in names[passage.document]
        }
        shares = {name: _share_of_words(padded, strands, terms) for name, padded in worded.items()}
        name, words = max(shares.items(), key=itemgetter(1))
        nearness = meaning.of(passage.vector) if meaning and passage.vector and passage.document in embedded else None
        score = _score(words, nearness) + BM25_SHARE * scores.get(passage.id, 0) / best_bm25
        found = Found(
            file=name,
            page=passage.page,
            heading=passage.heading,
            text=passage.text,
            fit=_fit(words, nearness),
            words=round(words, 2),
            meaning=nearness and round(nearness, 2),
        )
        ranked.append((score, found))
    distinct: dict[tuple[str, str], Found] = {}  # copies would crowd out the rest
    for _, found in sorted(ranked, key=itemgetter(0), reverse=True):
        distinct.setdefault((found.heading, found.text), found)
    return list(distinct.values())[:most]


@lru_cache(maxsize=16)
def _common_words(_language: Language, _documents: frozenset[Document]) -> dict[Word, int]:
    """Those that searches have counted so far. Counting takes time for each match, and these come again and again."""
    return {}


def _count(index: Index, documents: list[int], common: dict[Word, int], word: Word) -> int:
    if (passages := common.get(word) or index.count(word, documents)) >= COMMON_FROM_PASSAGES:
        common[word] = passages
    return passages


def _term(stem: str, language: Language, count: Callable[[Word], int], total: int) -> _Term:
    opens_compounds = language == "de" and len(stem) >= SHORTEST_COMPOUND_PART and stem.isalpha()
    passages = count(Word(stem, opens_compounds))
    found = stem
    if opens_compounds and not passages:  # "Versandkosten" is to find "Der Versand kostet"
        beginnings = (stem[:length] for length in range(len(stem) - 3, 3, -1))
        counts = ((beginning, count(Word(beginning))) for beginning in beginnings)
        found, passages = next(filter(itemgetter(1), counts), (stem, 0))
    rarity = math.log(2 + total / max(passages, 1))
    return _Term(found, opens_compounds and found == stem, rarity, passages, len(found) / len(stem) if stem else 1)


def _by_words(index: Index, terms: list[_Term], documents: list[int]) -> dict[int, float]:
    """Ranking costs time for each match, so where words are common, a passage must hold a rarer one, or all."""
    terms.sort(key=lambda term: term.passages)
    rare = sum(so_far <= RANKED_AT_MOST for so_far in accumulate(term.passages for term in terms))
    if rare < len(terms):
        narrower = [terms[:rare], terms] if rare else [[term] for term in terms]
        if scores := index.by_words(narrower, documents, CANDIDATES):
            return scores
    return index.by_words([terms], documents, CANDIDATES) if terms else {}


def _share_of_words(padded_terms: str, strands: Sequence[Strand], terms: Mapping[str, _Term]) -> float:
    """Rare words count more, and most of all one that no file holds."""
    held = asked = 0.0
    for strand in (strand for strand in strands if strand.terms):
        weights = {stem: weight * terms[stem].rarity for stem, weight in strand.terms.items()}
        own = sum(weight * terms[stem].credit for stem, weight in weights.items() if terms[stem].is_in(padded_terms))
        held, asked = held + strand.share * own / sum(weights.values()), asked + strand.share
    return held / asked if asked else 0


def _score(words: float, meaning: float | None) -> float:
    return words if meaning is None else (1 - MEANING_SHARE) * words + MEANING_SHARE * meaning


def _fit(words: float, meaning: float | None) -> Literal["good", "possible", "poor"]:
    if _score(words, meaning) >= (GOOD_BY_WORDS if meaning is None else GOOD_BY_BOTH):
        return "good"
    return "possible" if words >= POSSIBLE_BY_WORDS or (meaning or 0) >= POSSIBLE_BY_MEANING else "poor"
