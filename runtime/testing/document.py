"""A test as the editor holds it: short forms are spelt out, and each value is one text (see `spelling`)."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from runtime.bot import yaml_writing
from runtime.bot.conversation_tests import ConversationTest, Step
from runtime.bot.documents import parse
from runtime.bot.parts import Part
from runtime.bot.problems import FaultyBot
from runtime.bot.yaml_reading import Unquoted
from runtime.bot.yaml_writing import Plain, Quoted
from runtime.testing.given import is_typed
from runtime.testing.spelling import spelled, value_of

_COMMENT = re.compile(r"(?:^|\s)#")
_VALUE_MAPS = {"slots", "set_slots", "arguments", "headers", "body", "payload"}
_SHORT_FOR = {"model": "text", "buttons": "title", "events": "type"}
_LISTS = ("bot", "contains", "not_contains", *_SHORT_FOR)


class TestDocument(ConversationTest):
    unreadable: str | None = None
    """The whole text of a file that does not have the shape of a test. No other key counts then."""
    commented: str | None = None
    """The text that it was read from, if that may hold comments. A copy in a new file is written from it."""


@lru_cache(maxsize=2048)
def read_document(path: str, text: str) -> TestDocument:
    try:
        document = as_document(parse(ConversationTest, path, text))
    except FaultyBot:
        return TestDocument(unreadable=text)
    return document.model_copy(update={"commented": text}) if _COMMENT.search(text) else document


def as_document(test: ConversationTest) -> TestDocument:
    return TestDocument.model_validate(_data(test, spelled))


def write_document(document: TestDocument, path: str, earlier_text: str | None) -> str:
    """Keeps the comments and layout of the earlier text."""
    if document.unreadable is not None:
        return document.unreadable
    data, earlier_text = _file_data(document), earlier_text or document.commented
    if earlier_text is not None and (earlier := read_document(path, earlier_text)).unreadable is None:
        if (old := _file_data(earlier)) == data:
            return earlier_text
        for text in yaml_writing.rewrites(earlier_text, old, data):
            if (written := read_document(path, text)).unreadable is None and _file_data(written) == data:
                return text
    return yaml_writing.dump(data)


def _data(part: Any, change: Callable[[Any], Any]) -> Any:
    """The keys that are set, with `change` applied to each value of free type."""
    if isinstance(part, list):
        return [_data(item, change) for item in part]
    if isinstance(part, dict):
        return {key: _data(item, change) for key, item in part.items()}
    if not isinstance(part, Part):
        return part
    data = {}
    for key, value in part:
        if key in _VALUE_MAPS and isinstance(value, dict) and key in part.model_fields_set:
            data[key] = {name: change(item) for name, item in value.items()}
        elif key in part.model_fields_set and value is not None:
            data[key] = change(value) if key == "data" else _data(value, change)
    return data


def _file_data(document: TestDocument) -> dict[str, Any]:
    data: dict[str, Any] = _data(
        document, lambda typed: _for_yaml(value_of(typed) if isinstance(typed, str) else typed)
    )
    data.pop("commented", None)
    for holder in (data, *data.get("steps", ())):
        for name, stand_in in holder.get("stand_ins", {}).items():
            holder["stand_ins"][name] = _short_stand_in(stand_in)
    if "steps" in data:
        data["steps"] = [_short_step(step) for step in data["steps"]]
    return data


def _for_yaml(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _for_yaml(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_for_yaml(item) for item in value]
    if not isinstance(value, str):
        return value
    if is_typed(value):
        return Plain(str(value)) if isinstance(value, Unquoted) else Quoted(value)
    return str(value)


def _short_stand_in(stand_in: dict[str, Any]) -> dict[str, Any]:
    keys = {"json" if key == "data" else key: value for key, value in stand_in.items() if value is not None}
    later = {"then": [_short_stand_in(answer) for answer in keys["then"]]} if "then" in keys else {}
    return _short_keys(keys | later, "says")


def _short_step(step: dict[str, Any]) -> dict[str, Any]:
    for key, only_key in _SHORT_FOR.items():
        if key in step:
            items = (_short_keys(item, "text") for item in step[key])
            step[key] = [item[only_key] if item.keys() == {only_key} else item for item in items]
    return _short_keys({key: step[key] for key in Step.model_fields if key in step}, *_LISTS)


def _short_keys(data: dict[str, Any], *lists: str) -> dict[str, Any]:
    """One item needs no list, unless it is one. A failure needs no message."""
    alone = {key: data[key][0] for key in lists if len(data.get(key, ())) == 1 and not isinstance(data[key][0], list)}
    return data | alone | ({"fails": True} if data.get("fails") == "" else {})
