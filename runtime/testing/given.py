"""Gives types to the values that a test hands to the bot: slots, JSON answers and a model's arguments."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from pydantic_core import to_jsonable_python

from runtime.bot.model import Bot
from runtime.bot.remembering import remembered
from runtime.bot.slots import USER
from runtime.bot.yaml_reading import Unquoted
from runtime.engine.users import vouched

BOOLEANS = {"true": True, "false": False}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,99})(?:\.[0-9]+)?(?:[eE][+-]?[0-9]{1,2})?")  # as in JSON, so 007 is text
_DAY, _CLOCK = r"\d{4}-\d\d-\d\d", r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?"
_TEXT_TYPES = {"text", "email", "phone", "choice", "list"}


def as_json(written: Any) -> Any:
    return _each_text(written, lambda text: _json_scalar(text) if isinstance(text, Unquoted) else text)


def as_slots(bot: Bot, written: Mapping[str, Any]) -> dict[str, Any]:
    """A slot that the bot declares, or that is a form's field, has that type whether it is quoted or not."""
    types, zone = declared_types(bot), ZoneInfo(bot.settings.timezone)
    return {str(name): _slot(value, types.get(name), zone) for name, value in written.items() if name != USER}


def user_of(slots: Mapping[str, Any]) -> dict[str, Any] | None:
    """An author names the signed-in customer among the slots. Raises ValueError."""
    return None if slots.get(USER) is None else vouched(as_json(slots[USER]))


def as_written(value: Any) -> Any:
    """The other way: a value of the bot's, as a test's file would give it."""
    if isinstance(value, dict):
        return {str(key): as_written(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [as_written(item) for item in value]
    if isinstance(value, bool | int | float):
        return Unquoted(json.dumps(value))
    return Unquoted(value) if isinstance(value, date | time | Decimal) else to_jsonable_python(value)


@remembered
def declared_types(bot: Bot) -> Mapping[str, str]:
    """Without the names that two forms give different types."""
    fields = (field for flow in bot.flows.values() for form in flow.forms for field in form.fields)
    types: dict[str, set[str]] = {}
    for slot in (*bot.settings.slots, *fields):
        types.setdefault(slot.name, set()).add(slot.type)
    return {name: kinds.pop() for name, kinds in types.items() if len(kinds) == 1}


def _slot(written: Any, kind: str | None, zone: ZoneInfo) -> Any:
    def read(text: str) -> Any:
        if kind in _TEXT_TYPES or not (kind or isinstance(text, Unquoted)):
            return str(text)
        if isinstance(moment := as_moment(text), datetime):
            return moment if moment.tzinfo else moment.replace(tzinfo=zone)
        return _json_scalar(text) if moment is None else moment

    return _each_text(written, read)


def as_moment(text: str) -> date | time | None:
    with suppress(ValueError):
        if re.fullmatch(_DAY, text):
            return date.fromisoformat(text)
        if re.fullmatch(_CLOCK, text):
            return time.fromisoformat(text if text[1] != ":" else f"0{text}")
        if re.match(rf"{_DAY}[T ]{_CLOCK}", text):
            return datetime.fromisoformat(text)
    return None


def is_typed(text: str) -> bool:
    """Whether it means something else without quotes than with them."""
    return as_moment(text) is not None or not isinstance(_json_scalar(text), str)


def _json_scalar(text: str) -> Any:
    return json.loads(text) if _NUMBER.fullmatch(text) else BOOLEANS.get(text.lower(), str(text))


def _each_text(written: Any, read: Callable[[str], Any]) -> Any:
    if isinstance(written, dict):
        return {str(key): _each_text(value, read) for key, value in written.items()}
    if isinstance(written, list):
        return [_each_text(item, read) for item in written]
    return read(written) if isinstance(written, str) else written
