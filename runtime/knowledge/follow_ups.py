"""What a message asks, given those before it. No model is called, which would double the wait for an answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from runtime.bot.model import Language
from runtime.knowledge.terms import STOP_WORDS, terms_in, words_in
from runtime.matching.texts import is_stock_reply

MAX_CHARACTERS, MAX_TERMS = 1000, 24
ASPECT_WEIGHT = 0.35

# What people ask about any subject. A question that has only these words has its subject elsewhere.
_ASPECTS: dict[Language, str] = {
    "en": (
        "allowed available book bring charge cheap close come cost details early else exactly expensive explain extra "
        "far fee find free go happen included info information late long many mean more offer often one open pay "
        "possible price start take time use way work"
    ),
    "de": (
        "anbieten bedeutet bekomme bekommen brauche buchen dauert details enthalten erlaubt extra finde finden früh "
        "funktioniert gebühr geht genau geöffnet gilt inklusive infos kosten kostenlos kostet lange machen mehr "
        "mitbringen möglich nutzen offen oft passiert preis spät teuer uhr viele weit zahlen"
    ),
}
_PRONOUNS: dict[Language, str] = {
    "en": r"\b(?:its?|they|them|their|there|one|ones)\b",
    "de": r"\b(?:es|er|ihn|dort|da(?:für|zu|von|bei|mit|rin|ran|rauf|rüber))\b",
}
_EMPTY_SUBJECTS: dict[Language, str] = {
    "en": r"(?:is|are|will) there|there (?:is|are|s)|it(?: is| s)? (?:\w+ (?:to|if|that)\b|take to|cost to)|one \w+",
    "de": r"gibt es|es gibt|geht es|es (?:möglich|erlaubt)|es wenn|es mit",
}
_ARTICLE_OR_PRONOUN = {"en": {"that", "this", "those", "these"}, "de": {"das", "der", "die", "den", "dies", "diese"}}
_YOU = {"en": {"you", "your"}, "de": {"ihr", "eure", "sie", "ihre"}}
_CHANGE_OF_SUBJECT: dict[Language, str] = {
    "en": r"(?:(?:ok|okay|thanks|but) )*(?:and|or|what about|how about)\b",
    "de": r"(?:(?:ok|okay|danke|aber) )*(?:und|oder|was ist mit|wie ist es|wie sieht es)\b",
}


@dataclass(frozen=True)
class Strand:
    """One message's part in a search."""

    text: str
    terms: dict[str, float]
    """Each with its weight."""
    share: float


def strands_of(text: str, earlier: Sequence[str], language: Language) -> list[Strand]:
    """The message first, then the one that it builds on, if any. Their shares add up to 1."""
    text = text[:MAX_CHARACTERS]
    own = _weighted(text, language)
    before = [message[:MAX_CHARACTERS] for message in reversed(earlier) if _says_something(message, language)]
    if not _says_something(text, language):
        return []
    if before and _refers_back(text, language):
        # The subject is in the last message that had one. What was asked about it then no longer counts.
        naming = next((message for message in before if not _refers_back(message, language)), before[-1])
        if subject := _subject(naming, language):
            share = 0.6 if _subject(text, language) or _may_stand_alone(text, language) else 0.4
            return [Strand(text, own, share), Strand(naming, subject, 1 - share)]
    if before and re.match(_CHANGE_OF_SUBJECT[language], " ".join(words_in(text))):
        asking = " ".join(reversed(before[:2])) if _refers_back(before[0], language) else before[0]
        return [Strand(text, own, 0.75), Strand(asking, _weighted(asking, language), 0.25)]
    return [Strand(text, own, 1)]


def _says_something(text: str, language: Language) -> bool:
    """Not a command, and more than "yes" or "thanks"."""
    return not text.startswith("/") and (any(map(str.isdigit, text)) or not is_stock_reply(text, language))


def _refers_back(text: str, language: Language) -> bool:
    if not _subject(text, language):
        return True
    words = words_in(text)
    if re.search(_PRONOUNS[language], re.sub(_EMPTY_SUBJECTS[language], "", " ".join(words))):
        return len(_subject(text, language)) <= 2  # a longer question names what its pronoun stands for
    followed = zip(words, [*words[1:], ""], strict=True)
    is_short = len(_subject(text, language)) == 1
    return is_short and any(
        word in _ARTICLE_OR_PRONOUN[language] and (not after or after in STOP_WORDS[language])
        for word, after in followed
    )


def _may_stand_alone(text: str, language: Language) -> bool:
    """As "When do you open?" may, where "When does it open?" cannot."""
    words = words_in(text)
    return not _YOU[language].isdisjoint(words) and not re.search(_PRONOUNS[language], " ".join(words))


def _subject(text: str, language: Language) -> dict[str, float]:
    return {term: weight for term, weight in _weighted(text, language).items() if weight == 1}


def _weighted(text: str, language: Language) -> dict[str, float]:
    terms = list(dict.fromkeys(terms_in(text, language)))[:MAX_TERMS]
    return {term: ASPECT_WEIGHT if term in _aspects(language) else 1 for term in terms}


@cache
def _aspects(language: Language) -> frozenset[str]:
    return frozenset(terms_in(_ASPECTS[language], language))
