"""What a project's files hold, and where."""

from typing import Any, NamedTuple


class Where(NamedTuple):
    file: str
    """Relative to the project."""
    line: int


class Item(dict[str, Any]):
    """A YAML mapping. Its values are Items, lists and YAML 1.2 scalars."""

    where: Where
    lines: dict[str, int]
    """Of its values. That of a block of text is the line on which the text begins."""

    def at(self, key: str) -> Where:
        return Where(self.where.file, self.lines.get(key, self.where.line))


class Listed(list[Any]):
    """A YAML sequence."""

    lines: list[int]


def empty_item(where: Where) -> Item:
    item = Item()
    item.where, item.lines = where, {}
    return item
