"""Reads YAML 1.2, as Rasa does, and keeps the line of each value."""

import re
from typing import Any

from yaml import events

from runtime.bot.yaml_reading import Reader, UnreadableYaml
from runtime.rasa.report import Report
from runtime.rasa.source import Item, Listed, Where, empty_item
from runtime.translation import tr

MAX_GROWTH = 20
_BOOLEANS = {"true": True, "True": True, "TRUE": True, "false": False, "False": False, "FALSE": False}
_INTEGER = re.compile(r"[-+]?[0-9]{1,100}")
_FLOAT = re.compile(r"[-+]?(?:\.[0-9]{1,100}|[0-9]{1,100}(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]{1,2})?")


def load(text: str, file: str, report: Report) -> Item:
    """Empty if the file holds no keys. Raises UnreadableYaml."""
    document = _ItemReader(text, file, report).read()
    if document and not isinstance(document, Item):
        report.left_out(Where(file, 1), tr("No key of Rasa's begins a line of this file, read as UTF-8."))
    return document if isinstance(document, Item) else empty_item(Where(file, 1))


class _ItemReader(Reader):
    def __init__(self, text: str, file: str, report: Report) -> None:
        super().__init__(text)
        self.file, self.report = file, report
        self.characters, self.most_characters = 0, MAX_GROWTH * len(text)
        self.anchored: dict[str | None, int] = {}

    def value(self, event: Any, depth: int) -> Any:
        """Counts an alias as all the text that it repeats."""
        before, value = self.characters, super().value(event, depth)
        if isinstance(event, events.AliasEvent):
            self.characters += self.anchored[event.anchor]
        else:
            self.characters += len(getattr(event, "value", " "))
            self.anchored[event.anchor] = self.characters - before
        if self.characters > self.most_characters:
            raise UnreadableYaml(tr("aliases make the file over {times} times as long", times=MAX_GROWTH), _line(event))
        return value

    def unquoted(self, text: str) -> Any:
        if _INTEGER.fullmatch(text):
            return int(text)
        return float(text) if _FLOAT.fullmatch(text) else _BOOLEANS.get(text, text)

    def sequence(self, start: Any, depth: int) -> Listed:
        listed = Listed()
        listed.lines = []
        for child in self.children():
            listed.lines.append(_line(child))
            listed.append(self.value(child, depth + 1))
        return listed

    def mapping(self, start: Any, depth: int) -> Item:
        item = empty_item(Where(self.file, _line(start)))
        for child in self.children():
            if not isinstance(child, events.ScalarEvent):
                raise UnreadableYaml(tr("a key must be text; put text that starts with {{{{ in quotes"), _line(child))
            self.value(child, depth + 1)
            if (key := child.value) in item:
                self.report.left_out(item.at(key), tr("`{key}` stands twice; the later one counts.", key=key))
            value = next(self.stream)
            is_block = getattr(value, "style", None) in ("|", ">")
            item[key], item.lines[key] = self.value(value, depth + 1), _line(value) + 1 if is_block else _line(child)
        if isinstance(merged := item.get("<<"), Item | Listed):
            del item["<<"]
            for other in merged if isinstance(merged, Listed) else [merged]:
                item.update(other | item if isinstance(other, Item) else {})
        return item


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
