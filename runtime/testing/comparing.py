"""Whether a value is the one that a test expects. YAML gives text, so the actual value's type says how to read it."""

import math
from datetime import date, datetime, time
from decimal import Decimal, InvalidOperation
from typing import Any

from pydantic_core import to_jsonable_python

from runtime.testing.given import BOOLEANS, as_moment


def matches(expected: Any, actual: Any, *, subset: bool = False) -> bool:
    """With `subset`, a dict at any depth may have more keys than are expected."""
    if expected is None or actual is None:
        return expected is actual
    if isinstance(expected, dict):
        if not isinstance(actual, dict):
            return False
        found = {str(key): value for key, value in actual.items()}
        complete = subset or found.keys() <= expected.keys()
        return complete and all(matches(value, found.get(key), subset=subset) for key, value in expected.items())
    if isinstance(expected, list):
        return _same_items(expected, actual, subset)
    return _same_scalar(str(expected), actual)


def _same_items(expected: list[Any], actual: Any, subset: bool) -> bool:
    if not isinstance(actual, list | tuple | set | frozenset) or len(expected) != len(actual):
        return False
    if isinstance(actual, set | frozenset):
        return all(any(matches(wanted, item) for wanted in expected) for item in actual)
    return all(matches(wanted, item, subset=subset) for wanted, item in zip(expected, actual, strict=True))


def _same_scalar(text: str, actual: Any) -> bool:
    if isinstance(actual, bool):
        return BOOLEANS.get(text.lower()) is actual
    if isinstance(actual, int | float | Decimal):
        return _same_number(text, actual)
    if isinstance(actual, date | time):
        return _same_moment(as_moment(text), actual)
    if isinstance(actual, str):  # in events, times are text with seconds
        return text == actual or _same_moment(as_moment(text), as_moment(actual))
    return bool(text == to_jsonable_python(actual))


def _same_number(text: str, actual: float | Decimal) -> bool:
    try:
        if isinstance(actual, float):
            return math.isclose(float(text), actual, rel_tol=1e-14)  # 0.1 + 0.2 is 0.3
        return Decimal(text) == actual
    except (ValueError, InvalidOperation):
        return False


def _same_moment(expected: date | time | None, actual: date | time | None) -> bool:
    if isinstance(expected, datetime) and isinstance(actual, datetime) and expected.tzinfo is None:
        actual = actual.replace(tzinfo=None)
    return expected is not None and expected == actual
