"""Slot values as JSON, so that they keep their Python types across processes and restarts without pickle."""

import json
import math
from collections.abc import Callable, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from runtime.translation import tr

TAG = "$"
MAX_DEPTH = 32
MAX_INTEGER_BITS = 1024


def clean_text(text: str) -> str:
    """Without NUL and half surrogate pairs, which databases and JSON encoders refuse."""
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\0", "")


def json_object(source: str | bytes) -> dict[str, Any]:
    """Reads JSON from outside, whose escapes can spell what `clean_text` removes. Raises ValueError."""
    try:
        data = _cleaned(json.loads(source))
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    if not isinstance(data, dict):
        raise ValueError("expected a JSON object")
    return data


def _cleaned(data: Any) -> Any:
    if isinstance(data, dict):
        return {clean_text(key): _cleaned(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_cleaned(item) for item in data]
    return clean_text(data) if isinstance(data, str) else data


def _datetime(parts: list[Any]) -> datetime:
    moment, zone = datetime.fromisoformat(parts[0]), parts[1]
    return moment.astimezone(ZoneInfo(zone)) if zone else moment


# datetime comes before date, which it derives from.
_SCALARS: dict[str, tuple[type, Callable[[Any], Any], Callable[[Any], Any]]] = {
    "datetime": (datetime, lambda value: [value.isoformat(), getattr(value.tzinfo, "key", None)], _datetime),
    "date": (date, date.isoformat, date.fromisoformat),
    "time": (time, time.isoformat, time.fromisoformat),
    "timedelta": (timedelta, lambda value: [value.days, value.seconds, value.microseconds], lambda v: timedelta(*v)),
    "decimal": (Decimal, str, Decimal),
    "uuid": (UUID, str, UUID),
}
_COLLECTIONS: dict[str, type] = {"tuple": tuple, "set": set, "frozenset": frozenset}


def encode(value: Any, depth: int = 0) -> Any:
    """Raises TypeError for what a slot cannot hold."""
    if isinstance(value, Enum):
        return encode(value.value, depth)
    if isinstance(value, str):
        return clean_text(value)
    if value is None or isinstance(value, int | float):
        return _finite(value)
    if depth > MAX_DEPTH:
        raise TypeError(
            tr("a slot cannot hold a value that is nested more than {limit} deep or holds itself", limit=MAX_DEPTH)
        )
    for tag, (kind, write, _) in _SCALARS.items():
        if isinstance(value, kind):
            return {TAG: tag, "value": write(value)}
    return _encode_container(value, depth + 1)


def _finite(number: float | None) -> float | None:
    if isinstance(number, float) and not math.isfinite(number):
        raise TypeError(tr("a slot cannot hold {number}", number=number))
    if isinstance(number, int) and number.bit_length() > MAX_INTEGER_BITS:
        raise TypeError(tr("a slot cannot hold a number of more than 300 digits"))
    return number


def _encode_container(value: Any, depth: int) -> Any:
    if isinstance(value, list):
        return [encode(item, depth) for item in value]
    if isinstance(value, BaseModel):
        return encode(value.model_dump(), depth)
    if isinstance(value, Mapping):
        if all(isinstance(key, str) and key != TAG for key in value):
            return {clean_text(key): encode(item, depth) for key, item in value.items()}
        if any(isinstance(key, tuple | frozenset) for key in value):
            raise TypeError(tr("a slot cannot hold a dict whose keys are tuples or sets"))
        return {TAG: "dict", "value": [encode(list(pair), depth) for pair in value.items()]}
    for tag, kind in _COLLECTIONS.items():
        if isinstance(value, kind):
            return {TAG: tag, "value": encode(list(value), depth)}  # type: ignore[call-overload]
    raise TypeError(
        tr("a slot cannot hold a {type}; use text, numbers, dates, times, lists or dicts", type=type(value).__name__)
    )


def decode(data: Any) -> Any:
    if isinstance(data, list):
        return [decode(item) for item in data]
    if not isinstance(data, dict):
        return data
    if (tag := data.get(TAG)) is None:
        return {key: decode(item) for key, item in data.items()}
    if tag in _SCALARS:
        return _SCALARS[tag][2](data["value"])
    return (dict if tag == "dict" else _COLLECTIONS[tag])(decode(data["value"]))


def encode_slots(slots: Mapping[str, object]) -> dict[str, Any]:
    return {name: encode(value) for name, value in slots.items()}


def decode_slots(data: Mapping[str, Any]) -> dict[str, Any]:
    return {name: decode(value) for name, value in data.items()}
