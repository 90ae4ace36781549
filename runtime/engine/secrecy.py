"""Finds a bot's secrets in text, in the spellings that requests, answers and logs give them.

Redaction's automaton would take megabytes for one private key, and a second for one large answer. Secrets are few, so
`str.find` does the searching here, and `Redaction` the rest.
"""

import json
import re
from base64 import b64encode
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import quote, quote_plus

from runtime.sdk.redaction import Redaction, Redactor, Rule
from runtime.sdk.redaction.phrases import PhraseSearch
from runtime.sdk.redaction.rules import Match

MASK = "••••"
SHORTEST_PART = 16
SHORTEST_SCRAP = 8
SHORTEST_END = 3  # of an excerpt; fewer characters fit by chance
_ORIGIN = re.compile(r"^\w+://[^/?]*")
_URL_SAFE = str.maketrans("+/", "-_")


def _folded(text: str) -> str:
    """Only ASCII letters change, so that positions stay as they are."""
    return text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")


def _as_base64(secret: bytes) -> Iterator[str]:
    """By itself, and inside a longer text such as user:password, where it can start at three offsets."""
    yield b64encode(secret).decode()
    for offset in range(3):
        first, last = (8 * offset + 5) // 6, 8 * (offset + len(secret)) // 6
        yield b64encode(bytes(offset) + secret).decode()[first:last]


def _spellings(secret: str) -> Iterator[str]:
    # A private key may be printed line by line, and a server echoes a webhook's URL without its origin.
    parts = [*map(str.strip, secret.splitlines()), _ORIGIN.sub("", secret)]
    yield from (part for part in parts if len(part) >= SHORTEST_PART)
    yield from (secret.upper(), secret.lower(), repr(secret)[1:-1], repr(secret.encode())[2:-1])
    encoded = list(_as_base64(secret.encode()))
    yield from (text.translate(_URL_SAFE) for text in encoded)
    for text in (secret, *encoded):
        yield from (text, quote(text, safe=""), quote(text), quote_plus(text))
        yield quote_plus(text, safe="/?:@!$'()*,")  # as aiohttp writes a query
        for escaped in (json.dumps(text)[1:-1], json.dumps(text, ensure_ascii=False)[1:-1]):
            yield from (escaped, escaped.replace("/", "\\/"), json.dumps(escaped)[1:-1])


def _unfinished(text: str, spellings: Sequence[str], longest: int) -> int:
    """Where the text's end starts to read like the beginning of one of the sorted spellings."""
    for start in range(max(0, len(text) - longest), len(text)):
        at = bisect_left(spellings, end := text[start:])
        if at < len(spellings) and spellings[at].startswith(end):
            return start
    return len(text)


class _Search(PhraseSearch):
    def __init__(self, spellings: Sequence[str], longest: int) -> None:
        self._spellings, self._longest = spellings, longest
        self._undecided, self.decided = "", 0

    def feed(self, text: str, *, last: bool) -> list[Match]:
        window, matches = self._undecided + _folded(text), []
        for spelling in self._spellings:
            start = max(0, len(self._undecided) - len(spelling) + 1)
            while (start := window.find(spelling, start)) >= 0:
                matches.append(Match(self.decided + start, self.decided + (start := start + len(spelling)), 0))
        decided = len(window) if last else _unfinished(window, self._spellings, self._longest)
        self._undecided, self.decided = window[decided:], self.decided + decided
        return matches


class Secrets(Redactor):
    def __init__(self, values: frozenset[str]) -> None:
        super().__init__([Rule(replacement=MASK)])
        self._own_parts = "\0".join(_ORIGIN.sub("", value) for value in values)
        self._spellings = sorted({_folded(spelling) for value in values for spelling in _spellings(value)})
        self._shortest = min(map(len, self._spellings))
        self._longest = self.phrases.longest = max(map(len, self._spellings))  # a stream may hold back that much

    def searches(self) -> list[Any]:
        return [_Search(self._spellings, self._longest)]

    def hidden(self, value: Any) -> Any:
        """For a text, or whatever else a slot can hold."""
        if isinstance(value, str):
            return Redaction(self).whole(value) if self._occur_in(value) else value
        if isinstance(value, dict):
            return {self.hidden(key): self.hidden(item) for key, item in value.items()}
        if isinstance(value, list | tuple | set | frozenset):
            return type(value)(map(self.hidden, value))
        return MASK if self._occur_in(str(value)) else value  # a number or a UUID

    def hidden_in_excerpt(self, text: str) -> str:
        """Also the part of a secret that a cut has left at either end."""
        text = Redaction(self).whole(text)
        end = _unfinished(folded := _folded(text), self._spellings, self._longest)
        backwards = sorted(spelling[::-1] for spelling in self._spellings)
        start = len(text) - _unfinished(folded[::-1], backwards, self._longest)
        start, end = start if start >= SHORTEST_END else 0, end if len(text) - end >= SHORTEST_END else len(text)
        return (MASK if start else "") + text[start:end] + (MASK if end < len(text) else "")

    def hidden_in_error(self, text: str) -> str:
        """Also scraps of a secret, since errors cut short what they quote."""
        kept, masked_to = [], -1
        for start, character in enumerate(text := self.hidden(text)):
            if len(scrap := text[start : start + SHORTEST_SCRAP]) == SHORTEST_SCRAP and scrap in self._own_parts:
                kept.append(MASK if start > masked_to else "")
                masked_to = start + SHORTEST_SCRAP
            elif start >= masked_to:
                kept.append(character)
        return "".join(kept)

    def _occur_in(self, text: str) -> bool:
        return len(text) >= self._shortest and any(map(_folded(text).__contains__, self._spellings))


@lru_cache(maxsize=256)
def secrets_among(values: frozenset[str]) -> Secrets:
    return Secrets(values)
