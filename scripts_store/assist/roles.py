"""Which names in a script stand for what the runtime passes in. Found by patterns, since the text may not parse."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from runtime.sdk.kinds import SHAPES, kind_by_shape
from scripts_store.assist.messages import ScriptContext
from scripts_store.assist.sdk import run_parameters
from scripts_store.assist.source import Source

_CLASS = re.compile(r"^class +(\w+) *(?:\( *(?:shared\.)?(\w*))?", re.MULTILINE)
_FUNCTION = re.compile(r"def +(\w+) *\(((?:[^()]|\([^()]*\))*+)\)")
_PARAMETER = re.compile(r"(?:^|,)\s*(\**\w+)(\s*:(?:[^,=\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])*+)?")


@dataclass(frozen=True)
class Parameter:
    name: str
    role: str
    """What `shared` calls it."""
    annotation: tuple[int, int]
    """Where its annotation is, colon included, or would be."""


class Roles:
    def __init__(self, source: Source, context: ScriptContext) -> None:
        self.kind = context.kinds[0] if context.kinds else kind_by_shape(source.code)
        self.parameters = list(self._parameters(source.code))
        self.trackers = {"tracker_api"} | self._named("tracker_api")
        self.answers = self._named("validated_slots")
        """The names of the dict that holds a form's answers."""
        alias = rf"^ *(\w+) *= *{self.tracker_pattern}\.slots *$"
        self.slot_dicts: set[str] = set(re.findall(alias, source.code, re.MULTILINE) if ".slots" in source.code else ())

    @property
    def tracker_pattern(self) -> str:
        return _any_of(self.trackers)

    @property
    def answers_pattern(self) -> str:
        return _any_of(self.answers)

    @property
    def slots_pattern(self) -> str:
        return rf"(?:{self.tracker_pattern}\.slots|{_any_of(self.slot_dicts)})"

    def _named(self, role: str) -> set[str]:
        return {parameter.name for parameter in self.parameters if parameter.role == role}

    def _parameters(self, code: str) -> Iterator[Parameter]:
        """Those of `run` count by their position, and those of other functions by their usual names."""
        shape = SHAPES.get(self.kind) if self.kind else None
        passed = ["self", *run_parameters(shape.base)] if shape else []
        classes = [(match.start(), match[1]) for match in _CLASS.finditer(code)]
        for function in _FUNCTION.finditer(code):
            owner = function[1] == "run" and next((n for at, n in reversed(classes) if at < function.start()), None)
            by_position = dict(enumerate(passed)) if shape and owner == shape.name else {}
            for index, found in enumerate(_PARAMETER.finditer(function[2])):
                usual = found[1] if found[1] in ("tracker_api", "validated_slots", "event_stream") else None
                if (role := by_position.get(index, usual)) and role != "self" and found[1].isidentifier():
                    start = function.start(2)
                    yield Parameter(found[1], role, (start + found.end(1), start + found.end()))


def _any_of(names: set[str]) -> str:
    """Each name comes before the test of what precedes it, since a pattern that opens with letters is found faster."""
    return "(?:" + "|".join(rf"{name}(?<![\w.]{name})" for name in sorted(names)) + ")" if names else r"(?:\0)"
