"""Replies that embeddings cannot place: a yes or a no in any wording, a lone number, code or address."""

import re
from collections import Counter
from collections.abc import Collection

from runtime.bot.model import Bot
from runtime.bot.remembering import remembered
from runtime.engine.answers.booleans import bare_verdict
from runtime.engine.entities.words import shape_of, spelling_of
from runtime.engine.intents import intents_of
from runtime.engine.words import words_of

_LONGEST = 60  # characters
_PLAIN = {"yes", "yeah", "yep", "no", "nope", "nah", "ja", "nein"}
_COURTESY = re.compile(r"\b(?:please|pls|thanks|thank you|bitte|danke)\b", re.IGNORECASE)
_THANKS = re.compile("thank|danke", re.IGNORECASE)
_DRAWN_OUT = re.compile(r"(\w)\1{2,}")
_PHRASE_END = re.compile(r"[,.!]|(?<=\byes) |(?<=\byeah) |(?<=\byep) |(?<=\boh) |(?<=\bok) |(?<=\bja) |(?<=\bnah) ")


def _verdict(text: str) -> bool | None:
    if _THANKS.search(text) and _PLAIN.isdisjoint(words_of(text)):  # "ok thanks" agrees to nothing
        return None
    phrases = _PHRASE_END.split(_COURTESY.sub("", _DRAWN_OUT.sub(r"\1", text.lower())))
    verdicts = {bare_verdict(phrase) for phrase in map(str.strip, phrases) if phrase not in ("", "oh")}
    return verdicts.pop() if len(verdicts) == 1 else None


def _kind_of(text: str) -> bool | str | None:
    if len(text) > _LONGEST:
        return None
    if (verdict := _verdict(text)) is not None:
        return verdict
    shapes = {shape_of(word) for word in spelling_of(_COURTESY.sub("", text)) if any(map(str.isalnum, word))}
    return min(shapes) if shapes and "letters" not in shapes else None


class _ShortReplies:
    def __init__(self, bot: Bot) -> None:
        self.by_kind: dict[bool | str, Counter[str]] = {}
        for intent, examples in intents_of(bot).examples:
            for text in (text for text in examples if text.count(" ") < 2):
                kind = _kind_of(text)
                # An intent whose only such example is "ok" need not mean yes.
                if isinstance(kind, str) or (kind is not None and not _PLAIN.isdisjoint(words_of(text))):
                    self.by_kind.setdefault(kind, Counter())[intent] += 1


_replies_of = remembered(_ShortReplies)


def intent_of_short_reply(bot: Bot, text: str, among: Collection[str]) -> str | None:
    """The one with the most examples of the same kind."""
    if (kind := _kind_of(text)) is None:
        return None
    counts = _replies_of(bot).by_kind.get(kind, Counter())
    return next(
        (intent for intent, count in counts.most_common() if intent in among and count == max(counts.values())), None
    )
