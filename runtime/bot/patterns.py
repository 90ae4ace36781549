"""Authors' regular expressions, which must not hold up the server."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from runtime.bot.expressions import ExpressionError
from runtime.translation import tr
from runtime.translation.libraries import reworded

if TYPE_CHECKING:
    from regex import Pattern

MAX_CHARACTERS = 2000
MAX_REPEATS = 20_000
SECONDS = 0.05

_PIECE = re.compile(
    r"\\[pPN]\{[^}]*\}|\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*+\]|\{(?P<least>\d+)(?P<more>,\d*)?\}|.", re.DOTALL
)
_VERBOSE = re.compile(r"\(\?[\w-]*x")


def _unrolled_length(pattern: str) -> int:
    """The library writes out the least count of each repeat when it compiles, where its timeout does not reach."""
    pattern = re.sub(r"(?<!\\)\(\?#[^)]*\)", "", pattern)
    if _VERBOSE.search(pattern):
        pattern = re.sub(r"(\\.|\[(?:\\.|[^\]])*+\])|\s|#.*", r"\1", pattern)
    groups: list[list[int]] = [[0]]
    for piece in _PIECE.finditer(pattern):
        if piece[0] == "(":
            groups.append([0])
        elif piece[0] == ")" and len(groups) > 1:
            inner = groups.pop()
            groups[-1].append(sum(inner))
        elif piece[0] == "+":
            groups[-1][-1] *= 2
        elif piece["least"]:
            groups[-1][-1] *= max(1, int(piece["least"]) + bool(piece["more"]))
        else:
            groups[-1].append(1)
    return sum(map(sum, groups))


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> "Pattern[str]":
    import regex

    if len(pattern) > MAX_CHARACTERS or _unrolled_length(pattern) > MAX_REPEATS:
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


def spans_in(pattern: str, text: str) -> list[tuple[int, int]]:
    """Of each match, or of its first group if it has one."""
    try:
        found = _compiled(pattern).finditer(text, timeout=SECONDS)
        return [match.span(group) for match in found if match[group := 1 if match.lastindex else 0]]
    except TimeoutError:
        return []
