"""Applies rules to a text.

Every rule looks at the original text by itself. Matches that overlap are replaced as one, with the replacement of the
one that starts first; if several do, of the longest, and then of the first rule.
"""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterable, Sequence
from functools import lru_cache
from heapq import heappop, heappush

from runtime.sdk.redaction.patterns import PatternSearch, prepared
from runtime.sdk.redaction.phrases import Phrases, PhraseSearch, units
from runtime.sdk.redaction.rules import MAX_HELD_CHARACTERS, Match, RedactionFailed, Rule
from runtime.translation import tr

SLICE_CHARACTERS = 2000


class Redactor:
    """Rules, compiled. Raises BadPattern."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.rules = rules
        self.patterns = [(prepared(source), index) for index, rule in enumerate(rules) for source in rule.patterns]
        self.phrases = Phrases(
            (units(phrase, whole_words=rule.whole_words), index)
            for index, rule in enumerate(rules)
            for phrase in rule.phrases
        )

    def searches(self) -> list[PhraseSearch | PatternSearch]:
        patterns = [PatternSearch(pattern, rule) for pattern, rule in self.patterns]
        return [PhraseSearch(self.phrases), *patterns] if self.phrases.longest else [*patterns]


@lru_cache(maxsize=16)  # a draft is a new snapshot with each message, and a script names its rules with each reply
def redactor_for(rules: tuple[Rule, ...]) -> Redactor:
    return Redactor(rules)


class Redaction:
    """One text on its way through the rules of all these redactors. Raises RedactionFailed."""

    def __init__(self, *redactors: Redactor) -> None:
        self._rules: list[Rule] = []
        self._searches: list[tuple[PhraseSearch | PatternSearch, int]] = []
        for redactor in redactors:
            self._searches += [(search, len(self._rules)) for search in redactor.searches()]
            self._rules += redactor.rules
        self._most_held = MAX_HELD_CHARACTERS + max((redactor.phrases.longest for redactor in redactors), default=0)
        self._waiting: list[tuple[int, int, int]] = []
        """A heap of matches that an earlier or a longer one may yet overlap: start, negated end, rule."""
        self._length = 0
        self.held = ""
        self.replaced: list[Match] = []

    def feed(self, text: str, *, last: bool = False) -> str:
        """Returns what can be sent now."""
        decided = self._length = self._length + len(text)
        for search, first_rule in self._searches:
            for start, end, rule in search.feed(text, last=last):
                heappush(self._waiting, (start, -end, first_rule + rule))
            if search.decided < decided and not last:
                decided = search.decided
        if self._length - decided > self._most_held:
            message = tr("Redaction would have to hold back more than {most:,} characters.", most=MAX_HELD_CHARACTERS)
            raise RedactionFailed(message)
        return self._release(self.held + text, decided)

    def whole(self, text: str) -> str:
        return self.feed(text, last=True)

    async def stream(self, pieces: AsyncIterable[str]) -> AsyncGenerator[str, None]:
        """If `pieces` fails, what is held is dropped."""
        async for piece in pieces:
            ready = self.feed(piece[:SLICE_CHARACTERS])
            for start in range(SLICE_CHARACTERS, len(piece), SLICE_CHARACTERS):
                await asyncio.sleep(0)  # other conversations go on during a long text
                ready += self.feed(piece[start : start + SLICE_CHARACTERS])
            if ready:
                yield ready
        if rest := self.feed("", last=True):
            yield rest

    def _release(self, text: str, decided: int) -> str:
        offset, done = self._length - len(text), 0
        ready: list[str] = []
        while self._waiting and self._waiting[0][0] < decided:
            start, negated_end, rule = heappop(self._waiting)
            if self.replaced and start < (latest := self.replaced[-1]).end:
                self.replaced[-1] = latest._replace(end=max(latest.end, -negated_end))
            else:
                ready += text[done : start - offset], self._rules[rule].replacement
                self.replaced.append(Match(start, -negated_end, rule))
            done = max(done, self.replaced[-1].end - offset)
        until = max(done, decided - offset)
        self.held = text[until:]
        return "".join(ready) + text[done:until]
