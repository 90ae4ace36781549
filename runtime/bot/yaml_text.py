"""Reads YAML as plain data, and writes changed data back into the author's own text."""

from collections.abc import Iterator
from io import StringIO
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

MAX_DEPTH = 20
MAX_VALUES = 200_000  # an alias counts for all that it repeats
NULLS = {"", "~", "null", "Null", "NULL"}
FIRST_KEYS, LAST_KEYS = ("id", "format", "name", "type"), ("llm", "post_processing", "next", "position")


class UnreadableYaml(Exception):
    def __init__(self, message: str, line: int | None) -> None:
        super().__init__(message)
        self.line = line


def load(text: str) -> Any:
    """Scalars stay text (`no`, `007`, `1.50`), and the model converts those that it wants otherwise.

    A key without a value is left out.
    """
    try:
        return _Reader(YAML(typ="safe", pure=True).parse(text)).document()
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise UnreadableYaml(f"not valid YAML: {error.problem or error.context}", mark and mark.line + 1) from None
    except YAMLError as error:
        raise UnreadableYaml(f"not valid YAML: {str(error).splitlines()[0]}", None) from None


class _Reader:
    def __init__(self, stream: Iterator[Any]) -> None:
        self.stream = stream
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.count = 0

    def document(self) -> Any:
        found = None
        for event in self.stream:
            if isinstance(event, events.NodeEvent):
                value = self.value(event, 0)
                if found is not None and value is not None:
                    raise _refusal("a file holds one YAML document; remove the `---`", event)
                found = value if found is None else found
        return found

    def value(self, event: Any, depth: int) -> Any:
        before = self.count
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                raise _refusal(f"*{event.anchor} names no anchor; put text that starts with * in quotes", event)
            value, size = self.anchors[event.anchor]
        else:
            value, size = self.content(event, depth), 1
        self.count += size
        if self.count > MAX_VALUES:
            raise _refusal(f"the file holds more than {MAX_VALUES:,} values", event)
        if event.anchor:
            self.anchors[event.anchor] = value, self.count - before
        return value

    def content(self, event: Any, depth: int) -> Any:
        if isinstance(event, events.ScalarEvent):
            return None if not event.style and event.value in NULLS else event.value
        if depth >= MAX_DEPTH:
            raise _refusal(f"nested more than {MAX_DEPTH} levels deep", event)
        if isinstance(event, events.SequenceStartEvent):
            return [item for child in self.children() if (item := self.value(child, depth + 1)) is not None]
        mapping: dict[str, Any] = {}
        for child in self.children():
            key = self.value(child, depth + 1)
            if not isinstance(key, str):
                raise _refusal("a key must be text; put text that starts with {{ in quotes", child)
            if key in mapping:
                raise _refusal(f"the key {key!r} stands twice", child)
            mapping[key] = self.value(next(self.stream), depth + 1)
        if isinstance(mapping.get("<<"), dict):
            mapping = mapping.pop("<<") | mapping
        return {key: value for key, value in mapping.items() if value is not None}

    def children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.stream), events.CollectionEndEvent):
            yield event


def _refusal(message: str, event: Any) -> UnreadableYaml:
    return UnreadableYaml(message, event.start_mark.line + 1)


def dump(data: dict[str, Any]) -> str:
    return _write(_styled(data))


def rewrite(text: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    """Changes `text`, which holds `old`, to hold `new`. Comments, order and quoting stay where values do."""
    return _write(_merged(_round_trip().load(text), old, new))


def _merged(written: Any, old: Any, new: Any) -> Any:
    if old == new:
        return written
    if isinstance(written, dict) and isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - new.keys():
            written.pop(key, None)
        for key, value in new.items():
            written[key] = _merged(written.get(key), old.get(key), value)
        return written
    if isinstance(written, list) and isinstance(old, list) and isinstance(new, list) and len(written) == len(old):
        return _merged_items(written, old, new)
    return _styled(new)


def _merged_items(written: list[Any], old: list[Any], new: list[Any]) -> list[Any]:
    def identity(index: int, item: Any) -> Any:
        return item.get("id", item.get("name", index)) if isinstance(item, dict) else index

    earlier = {identity(index, item): (written[index], item) for index, item in enumerate(old)}
    del written[len(new) :]
    for index, item in enumerate(new):
        merged = _merged(*earlier.pop(identity(index, item), (None, None)), item)
        if index < len(written):
            written[index] = merged
        else:
            written.append(merged)
    return written


def _styled(value: Any) -> Any:
    if isinstance(value, dict):
        middle = [key for key in value if key not in FIRST_KEYS + LAST_KEYS]
        mapping = CommentedMap((key, _styled(value[key])) for key in (*FIRST_KEYS, *middle, *LAST_KEYS) if key in value)
        if value.keys() == {"x", "y"}:
            mapping.fa.set_flow_style()
        return mapping
    if isinstance(value, list):
        return [_styled(item) for item in value]
    if isinstance(value, str) and not value.isprintable():
        fits_a_block = value.replace("\n", "").isprintable() and not value[0].isspace() and not value.endswith("\n\n")
        return LiteralScalarString(value) if fits_a_block else DoubleQuotedScalarString(value)
    return value


def _round_trip() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 1_000_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _write(document: Any) -> str:
    text = StringIO()
    _round_trip().dump(document, text)
    return text.getvalue()
