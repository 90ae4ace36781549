"""Reads YAML as plain data, through libyaml: a parser in Python takes 20 times as long."""

from collections.abc import Iterator
from typing import Any

import yaml
from yaml import events

from runtime.sdk.values import clean_text
from runtime.translation import tr
from runtime.translation.libraries import reworded

MAX_DEPTH = 20
MAX_VALUES = 200_000  # an alias counts for all that it repeats
NULLS = {"", "~", "null", "Null", "NULL"}


class Unquoted(str):
    """A scalar without quotes. Where no model says what type a value has, 4 and "4" have to differ."""


class UnreadableYaml(Exception):
    def __init__(self, message: str, line: int | None) -> None:
        super().__init__(message)
        self.line = line


def load(text: str) -> Any:
    """Scalars stay text (`no`, `007`, `1.50`), and the model converts those that it wants otherwise."""
    return Reader(text).read()


class Reader:
    def __init__(self, text: str) -> None:
        self.stream: Iterator[Any] = yaml.parse(text, yaml.CBaseLoader)
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.count = 0

    def read(self) -> Any:
        try:
            return self.document()
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            cause, line = str(error.problem or error.context), mark.line + 1 if mark else None
        except yaml.YAMLError as error:
            cause, line = str(error).splitlines()[0], None
        raise UnreadableYaml(tr("not valid YAML: {cause}", cause=reworded("yaml", cause)), line)

    def document(self) -> Any:
        found = None
        for event in self.stream:
            if isinstance(event, events.NodeEvent):
                value = self.value(event, 0)
                if found is not None and value is not None:
                    raise _refusal(tr("a file holds one YAML document; remove the `---`"), event)
                found = value if found is None else found
        return found

    def value(self, event: Any, depth: int) -> Any:
        before = self.count
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                message = tr("*{name} names no anchor; put text that starts with * in quotes", name=event.anchor)
                raise _refusal(message, event)
            value, size = self.anchors[event.anchor]
        else:
            value, size = self.content(event, depth), 1
        self.count += size
        if self.count > MAX_VALUES:
            raise _refusal(tr("the file holds more than {limit:,} values", limit=MAX_VALUES), event)
        if event.anchor:
            self.anchors[event.anchor] = value, self.count - before
        return value

    def content(self, event: Any, depth: int) -> Any:
        if isinstance(event, events.ScalarEvent):
            if event.style:
                return clean_text(event.value)
            return None if event.value in NULLS else self.unquoted(event.value)
        if depth >= MAX_DEPTH:
            raise _refusal(tr("nested more than {limit} levels deep", limit=MAX_DEPTH), event)
        return (self.sequence if isinstance(event, events.SequenceStartEvent) else self.mapping)(event, depth)

    def unquoted(self, text: str) -> Any:
        return Unquoted(text)

    def sequence(self, start: Any, depth: int) -> Any:
        return [self.value(child, depth + 1) for child in self.children()]

    def mapping(self, start: Any, depth: int) -> Any:
        mapping: dict[str, Any] = {}
        for child in self.children():
            key = self.value(child, depth + 1)
            if not isinstance(key, str):
                raise _refusal(tr("a key must be text; put text that starts with {{{{ in quotes"), child)
            if key in mapping:
                raise _refusal(tr("the key {key!r} stands twice", key=key), child)
            mapping[key] = self.value(next(self.stream), depth + 1)
        if isinstance(mapping.get("<<"), dict):
            mapping = mapping.pop("<<") | mapping
        return mapping

    def children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.stream), events.CollectionEndEvent):
            yield event


def _refusal(message: str, event: Any) -> UnreadableYaml:
    return UnreadableYaml(message, event.start_mark.line + 1)
