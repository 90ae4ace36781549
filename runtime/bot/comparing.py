"""Comparisons in templates. The template engine would order unlike types by type, so that "5" > 8 held."""

import operator
import re
from collections.abc import Callable
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

from runtime.translation import tr

ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
STRING = r""" "(?:[^"\\]|\\.)*+" | '(?:[^'\\]|\\.)*+' """
_PATH = rf"[^\W\d]\w*+ (?: \.\w++ | \(\) | \[ (?:{STRING}|-?\d++) \] )*+"
_OPERAND = rf"(?: {STRING} | -?\d++(?:\.\d++)? | \[ (?:{STRING}|[^\]\['\"])*+ \] | {_PATH} )"
# A comparison of two plain operands, between marks that bind less tightly. Sums and filters give numbers or text.
_COMPARISON = re.compile(
    rf"""{STRING} | (?P<before> (?: \{{\{{-? | [(,] | \b(?:if|elif|and|or|not|else)\b ) \s*+ )
    (?P<left>{_OPERAND}) \s*+ (?P<sign> [<>=!]= | [<>] | \bnot\s+in\b | \bin\b ) \s*+ (?P<right>{_OPERAND})
    (?= \s*+ (?: -?%\}} | -?\}}\}} | [),] | (?:and|or|if|else)\b ) )""",
    re.VERBOSE | re.DOTALL,
)
_CLOCK = re.compile(r"\d\d?:\d\d(?::\d\d)?")


def with_typed_comparisons(tag: str) -> str:
    def call(found: re.Match[str]) -> str:
        if found["sign"] is None:
            return found[0]
        return f"{found['before']} _compare({found['left']}, '{' '.join(found['sign'].split())}', {found['right']})"

    return _COMPARISON.sub(call, tag)


def compare(left: Any, sign: str, right: Any) -> bool:
    if sign in ("in", "not in"):
        return _contains(right, left) == (sign == "in")
    left, right = _alike(left, right)
    if sign not in ORDERINGS:
        return bool(left == right) == (sign == "==")
    if left is None or right is None:
        return False
    try:
        return ORDERINGS[sign](left, right)
    except TypeError:
        one, other = type(left).__name__, type(right).__name__
        raise ValueError(tr("cannot compare a {one} with a {other}", one=one, other=other)) from None


def _contains(container: Any, item: Any) -> bool:
    if isinstance(container, str):
        return item is not None and str(item) in container
    return any(compare(item, "==", member) for member in container or ())


def _alike(left: Any, right: Any) -> tuple[Any, Any]:
    left, right = _read_as_kind_of(left, right), _read_as_kind_of(right, left)
    return _part_that_meets(left, right), _part_that_meets(right, left)


def _read_as_kind_of(text: Any, other: Any) -> Any:
    if not isinstance(text, str) or isinstance(other, bool):
        return text
    try:
        if isinstance(other, int | float | Decimal):
            return float(Decimal(text)) if isinstance(other, float) else Decimal(text) + 0
        if _CLOCK.fullmatch(text) and (isinstance(other, date | time) or _CLOCK.fullmatch(str(other))):
            return time(*map(int, text.split(":")))  # type: ignore[arg-type]
        if isinstance(other, date):
            return date.fromisoformat(text) if len(text) == len("YYYY-MM-DD") else datetime.fromisoformat(text)
    except (ValueError, ArithmeticError):
        pass
    return text


def _part_that_meets(value: Any, other: Any) -> Any:
    """Beside a date, a datetime is its day; beside a time or a datetime without a zone, what its clock shows."""
    if not isinstance(value, datetime):
        return value
    if isinstance(other, datetime):
        return value if other.tzinfo else value.replace(tzinfo=None)
    return value.time() if isinstance(other, time) else value.date() if isinstance(other, date) else value
