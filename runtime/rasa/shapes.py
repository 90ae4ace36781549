"""Takes values of an expected shape from a project's files, and reports those of another."""

from collections.abc import Container, Iterator
from typing import Any

from runtime.rasa.report import Report
from runtime.rasa.source import Item, Listed, Where, empty_item
from runtime.translation import tr


def entries(parent: Item, key: str) -> Iterator[tuple[Any, Where]]:
    """A single value counts as a list of one."""
    value = parent.get(key)
    pairs = zip(value, value.lines, strict=True) if isinstance(value, Listed) else [(value, parent.at(key).line)]
    yield from ((entry, Where(parent.where.file, line)) for entry, line in pairs if entry is not None)


def items(parent: Item, key: str, report: Report) -> list[Item]:
    found = []
    for entry, where in entries(parent, key):
        if isinstance(entry, Item):
            found.append(entry)
        else:
            misshapen(where, key, report)
    return found


def section(parent: Item, key: str, report: Report) -> Item:
    if isinstance(value := parent.get(key), Item):
        return value
    if value:
        misshapen(parent.at(key), key, report)
    return empty_item(parent.at(key))


def named(parent: Item, key: str, report: Report) -> Iterator[tuple[str, Item]]:
    """Each is a bare name, or a name with settings. Its Item is placed at the name."""
    for entry, where in entries(parent, key):
        if isinstance(entry, Item):
            for name in entry:
                settings, found = section(entry, name, report), empty_item(entry.at(name))
                found.update(settings)
                found.lines = settings.lines
                yield name, found
        elif isinstance(entry, list) or not str(entry).strip():
            misshapen(where, key, report)
        else:
            yield str(entry), empty_item(where)


def misshapen(where: Where, key: str, report: Report) -> None:
    report.left_out(where, tr("This is not what `{key}` can hold.", key=key))


def only(item: Item, known: Container[str], report: Report) -> None:
    for key in item:
        if key not in known:
            report.left_out(item.at(key), tr("The key `{key}` has no counterpart here.", key=key))
