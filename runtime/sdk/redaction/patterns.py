"""Finds a pattern's matches in a text that is still growing."""

import time
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from runtime.sdk.redaction import syntax
from runtime.sdk.redaction.presets import PRESETS
from runtime.sdk.redaction.rewriting import closed, compiled, open_ended, shortcut
from runtime.sdk.redaction.rules import BadPattern, Match, RedactionFailed
from runtime.sdk.redaction.vetting import looks_back, vet
from runtime.translation import tr

if TYPE_CHECKING:
    import regex

MAX_PATTERN_CHARACTERS = 2000
SECONDS_AT_ONCE = 0.25
SECONDS_PER_CHARACTER = 0.000_1


@dataclass(frozen=True, slots=True)
class Pattern:
    closed: "regex.Pattern[str]"
    open_ended: "regex.Pattern[str]"
    looks_back: int


@lru_cache(maxsize=1024)
def prepared(source: str) -> Pattern:
    """Raises BadPattern."""
    is_own = source in PRESETS.values()
    if len(source) > MAX_PATTERN_CHARACTERS and not is_own:
        raise BadPattern(tr("a pattern has at most {most:,} characters", most=MAX_PATTERN_CHARACTERS))
    tree = syntax.parse(source)
    try:
        if not is_own:
            vet(tree)
        start = shortcut(tree)
        return Pattern(compiled(start + closed(tree)), compiled(start + open_ended(tree)), looks_back(tree))
    except RecursionError as error:
        raise syntax.invalid(error) from None


class PatternSearch:
    """One pattern in one text. Its matches are those of `finditer`."""

    def __init__(self, pattern: Pattern, rule: int) -> None:
        self._pattern, self._rule = pattern, rule
        self._text, self._offset = "", 0
        self._seconds = SECONDS_AT_ONCE
        """Processor time left. Each character earns a little, so a reply costs no more than its length allows."""
        self.decided = 0
        """Every match that starts before this position has been reported."""

    def feed(self, text: str, *, last: bool) -> list[Match]:
        self._seconds = min(self._seconds + SECONDS_PER_CHARACTER * (len(text) + 1), SECONDS_AT_ONCE)
        text, offset = self._text + text, self._offset
        at, matches = self.decided - offset, []
        pattern = self._pattern.closed if last else self._pattern.open_ended
        while (found := self._search(pattern, text, at)) and (last or found.end() < len(text)):
            matches.append(Match(offset + found.start(), offset + (at := found.end()), self._rule))
        at = found.start() if found else len(text)
        unneeded = max(at - self._pattern.looks_back, 0)
        self._text, self._offset, self.decided = text[unneeded:], offset + unneeded, offset + at
        return matches

    def _search(self, pattern: "regex.Pattern[str]", text: str, at: int) -> "regex.Match[str] | None":
        began = time.thread_time()
        try:
            if self._seconds <= 0:
                raise TimeoutError
            # Without `concurrent=False`, each search would give up the interpreter's lock and queue for it again.
            return pattern.search(text, at, timeout=self._seconds, concurrent=False)
        except TimeoutError:
            message = tr("Redaction rule {number} took too long on this text.", number=self._rule + 1)
            raise RedactionFailed(message) from None
        finally:
            self._seconds -= time.thread_time() - began
