"""Reads the entities that an example marks: [x](e), [x](e:value), [x]{…} and [x][{…}, {…}]."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from runtime.engine.entities.words import words_in
from runtime.rasa.report import Report
from runtime.rasa.source import Where
from runtime.translation import tr

_MARKED = re.compile(
    r"\[(?P<text>[^\[\]]++)\]"
    r"(?:\((?P<entity>[^:()]++)(?::(?P<value>[^()]++))?\)|(?P<json>\{[^{}]*+\}|\[\s*+\{[^\[\]]*+\]))"
)
_KEYS = {"entity", "value", "role", "group"}


class Annotation(NamedTuple):
    entity: str
    start: int
    end: int
    text: str
    value: str
    role: str | None
    group: str | None


@dataclass(frozen=True)
class Example:
    intent: str
    text: str
    annotations: list[Annotation]
    where: Where

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(word.folded for word in words_in(self.text))

    @cached_property
    def runs(self) -> list[tuple[int, int]]:
        """The words of each annotation; the end is exclusive."""
        words = words_in(self.text) if self.annotations else []
        return [
            (sum(word.end <= marked.start for word in words), sum(word.start < marked.end for word in words))
            for marked in self.annotations
        ]

    @cached_property
    def marked_words(self) -> set[int]:
        return {index for run in self.runs for index in range(*run)}


def example_of(intent: str, written: str, where: Where, report: Report) -> Example:
    text, done, annotations = "", 0, []
    for match in _MARKED.finditer(written):
        text += written[done : match.start()]
        start, text, done = len(text), text + match["text"], match.end()
        for keys in _described(match, where, report):
            value, role, group = (None if keys.get(k) is None else str(keys[k]) for k in ("value", "role", "group"))
            spelt = match["text"].strip()
            annotations.append(Annotation(str(keys["entity"]), start, len(text), spelt, value or spelt, role, group))
    return Example(intent, text + written[done:], annotations, where)


def _described(match: re.Match[str], where: Where, report: Report) -> list[dict[str, object]]:
    if match["entity"]:
        return [{"entity": match["entity"].strip(), "value": match["value"]}]
    try:
        read = json.loads(match["json"])
    except ValueError:
        read = None
    described = read if isinstance(read, list) else [read]
    if not all(isinstance(keys, dict) and keys.get("entity") for keys in described):
        report.left_out(where, tr("The annotation of “{text}” is no JSON that names an entity.", text=match["text"]))
        return []
    for keys in described:
        for key in keys.keys() - _KEYS:
            report.left_out(where, tr("The key `{key}` has no counterpart here.", key=key))
        if not isinstance(keys.get("value"), str | None):
            report.changed(where, tr("The value of “{text}” is text here.", text=match["text"]))
    return described
