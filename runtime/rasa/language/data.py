"""The examples, synonyms, regexes and lookups of a project."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from runtime.rasa import shapes
from runtime.rasa.language.annotations import Example, example_of
from runtime.rasa.report import Report
from runtime.rasa.source import Item, Where
from runtime.translation import tr

KINDS = ("intent", "synonym", "regex", "lookup")
MAX_CHARACTERS = 2000  # of an example


class Line(NamedTuple):
    text: str
    where: Where


@dataclass
class Table:
    """All that the data lists under one name."""

    where: Where
    lines: list[Line] = field(default_factory=list)


@dataclass
class Data:
    intents: dict[str, Where] = field(default_factory=dict)
    examples: list[Example] = field(default_factory=list)
    synonyms: dict[str, Table] = field(default_factory=dict)
    patterns: dict[str, Table] = field(default_factory=dict)
    lookups: dict[str, Table] = field(default_factory=dict)

    @cached_property
    def entities(self) -> dict[str, list[Example]]:
        """The examples that mark each."""
        found: dict[str, list[Example]] = {}
        for example in self.examples:
            for name in dict.fromkeys(annotation.entity for annotation in example.annotations):
                found.setdefault(name, []).append(example)
        return found


def data_of(nlu: list[Item], report: Report) -> Data:
    data, with_metadata = Data(), list[Where]()
    tables = {"synonym": data.synonyms, "regex": data.patterns, "lookup": data.lookups}
    for item in nlu:
        kind = next((kind for kind in KINDS if kind in item), None)
        if not kind or item[kind] in (None, "") or isinstance(item[kind], list | dict):
            report.left_out(item.where, tr("This names no intent, synonym, regex or lookup."))
            continue
        shapes.only(item, (kind, "examples", "metadata"), report)
        name, lines = str(item[kind]), _lines(item, with_metadata, report)
        if kind != "intent":
            tables[kind].setdefault(name, Table(item.where)).lines += lines
            continue
        data.intents.setdefault(name, item.where)
        for text, where in lines:
            if len(text) > MAX_CHARACTERS:
                report.left_out(where, tr("An example has at most {most:,} characters.", most=MAX_CHARACTERS))
            else:
                data.examples.append(example_of(name, text, where, report))
    for where in {where.file: where for where in reversed(with_metadata)}.values():
        report.left_out(where, tr("The `metadata` of this file's examples is of no use here."))
    return data


def _lines(item: Item, with_metadata: list[Where], report: Report) -> Iterator[Line]:
    with_metadata += [item.at("metadata")] if item.get("metadata") else []
    if isinstance(block := item.get("examples"), str):
        file, first = item.at("examples")
        for number, line in enumerate(map(str.strip, block.split("\n")), first):
            if line.startswith("-") and (text := line[1:].strip()):
                yield Line(text, Where(file, number))
            elif line:
                report.left_out(Where(file, number), tr("This line is no example: each begins with “- ”."))
        return
    for entry, where in shapes.entries(item, "examples"):
        if isinstance(entry, Item):
            shapes.only(entry, ("text", "metadata"), report)
            with_metadata += [entry.at("metadata")] if entry.get("metadata") else []
        written = entry.get("text") if isinstance(entry, Item) else entry
        if isinstance(written, str | int | float) and (text := str(written).strip()):
            yield Line(text, where)
        else:
            shapes.misshapen(where, "examples", report)
