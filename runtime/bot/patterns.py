"""Authors' regular expressions, which must not hold up the server."""

import math
import re
from functools import lru_cache
from typing import TYPE_CHECKING

from runtime.bot.expressions import ExpressionError
from runtime.translation import tr
from runtime.translation.libraries import reworded

if TYPE_CHECKING:
    from regex import Pattern

MAX_CHARACTERS = 2000
MAX_REPEATS = 100_000
SECONDS = 0.05


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> "Pattern[str]":
    import regex

    # The library unrolls counted repeats when it compiles, where its timeout does not reach.
    counts = [int(count) or 1 for count in re.findall(r"\)\{\s*(\d{1,12})", pattern)]
    widest = max(map(int, re.findall(r"(?<!\))\{\s*(\d{1,12})", pattern)), default=1)
    if len(pattern) > MAX_CHARACTERS or math.prod(counts) * max(widest, 1) > MAX_REPEATS:
        raise ExpressionError(
            tr(
                "a pattern has at most {length:,} characters and {repeats:,} repeats",
                length=MAX_CHARACTERS,
                repeats=MAX_REPEATS,
            )
        )
    try:
        return regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError) as error:
        raise ExpressionError(tr("not a valid pattern: {cause}", cause=reworded("regex", str(error)))) from None


def check_pattern(pattern: str) -> None:
    _compiled(pattern)


def matches(pattern: str, text: str) -> bool:
    """A text that takes too long to match does not."""
    try:
        return _compiled(pattern).fullmatch(text, timeout=SECONDS) is not None
    except TimeoutError:
        return False


def found_in(pattern: str, text: str) -> list[str]:
    """Each match, or its first group if it has one."""
    try:
        found = _compiled(pattern).finditer(text, timeout=SECONDS)
        return [value for match in found if (value := match[1 if match.lastindex else 0])]
    except TimeoutError:
        return []
