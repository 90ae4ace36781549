"""The one sandboxed language of templates and conditions: a bounded subset of Jinja over slots."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, time
from functools import lru_cache
from typing import Any

from minijinja import Environment, TemplateError

FUEL = 50_000
MAX_OUTPUT_CHARACTERS = 100_000
FILTERS = {
    *("abs", "capitalize", "count", "d", "default", "first", "float", "int", "join", "last", "length", "list"),
    *("lower", "max", "min", "replace", "reverse", "round", "sort", "string", "sum", "title", "trim", "unique"),
    "upper",
}
_TAGS = re.compile(r"\{\{.*?(?:\}\}|\Z)|\{%.*?(?:%\}|\Z)", re.DOTALL)
_STRINGS = re.compile(r""" "(?:[^"\\]|\\.)*+"? | '(?:[^'\\]|\\.)*+'? """, re.VERBOSE | re.DOTALL)
_FILTER_USE = re.compile(r"(?:\||\{%[-+]?\s*filter\b)[\s]*(\w+)")
_DATE_PART = re.compile(r"\.(?:year|month|day|hour|minute|second|strftime|isoformat|weekday|isoweekday)\b")


class ExpressionError(Exception):
    pass


def _printed(value: Any) -> Any:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.15g}"  # 240, not 240.0; 0.3, not 0.30000000000000004
    if isinstance(value, list):
        return ", ".join(str(_printed(item)) for item in value)
    return value


_environment = Environment(fuel=FUEL, debug=False, undefined_behavior="chainable", finalizer=_printed)
_environment.remove_global("debug")


@dataclass(frozen=True, slots=True)
class _Compiled:
    source: str
    names: frozenset[str]

    def context(self, slots: Mapping[str, object]) -> dict[str, object]:
        """A date or time is its ISO text, so that it compares with text; its parts come from the typed value."""
        used = {name: slots[name] for name in self.names if name in slots}
        return {name: _comparable(value) for name, value in used.items()} | {"_typed": used}


def _comparable(value: object) -> object:
    if isinstance(value, time) and not value.second:
        return value.isoformat("minutes")
    return value.isoformat() if isinstance(value, date | time) else value


@lru_cache(maxsize=8192)
def _compile(template: str) -> _Compiled:
    for tag in _TAGS.findall(template):
        for name in _FILTER_USE.findall(_STRINGS.sub("", tag)):
            if name not in FILTERS:
                raise ExpressionError(f"there is no filter {name!r}; use one of {', '.join(sorted(FILTERS))}")
    try:
        names = frozenset(_environment.undeclared_variables_in_str(template))
    except TemplateError as error:
        raise _explained(error) from None

    def typed(use: re.Match[str]) -> str:
        return f"_typed.{use[0]}" if use[1] in names else use[0]

    date_part_use = re.compile(rf"{_STRINGS.pattern} | (?<![\w.])(\w+){_DATE_PART.pattern}", _STRINGS.flags)
    return _Compiled(_TAGS.sub(lambda tag: date_part_use.sub(typed, tag[0]), template), names)


def _explained(error: Exception) -> ExpressionError:
    return ExpressionError(re.sub(r" \(in <\w+>:\d+\)", "", str(error).splitlines()[0]))


def _as_template(condition: str) -> str:
    if not condition.strip():
        raise ExpressionError("the condition is empty")
    if condition.lstrip().startswith("{{"):
        raise ExpressionError("write a condition without {{ }}, such as: guests > 8")
    return f"{{% if {condition} %}}1{{% endif %}}"


def check_template(template: str) -> None:
    _compile(template)


def check_condition(condition: str) -> None:
    _compile(_as_template(condition))


def render(template: str, slots: Mapping[str, object]) -> str:
    if "{" not in template:
        return template.removesuffix("\n")
    compiled = _compile(template)
    try:
        text = _environment.render_str(compiled.source, None, **compiled.context(slots))
    except (TemplateError, ValueError, TypeError, OverflowError) as error:
        raise _explained(error) from None
    if len(text) > MAX_OUTPUT_CHARACTERS:
        raise ExpressionError(f"the text is longer than {MAX_OUTPUT_CHARACTERS:,} characters")
    return text


def holds(condition: str, slots: Mapping[str, object]) -> bool:
    return bool(render(_as_template(condition), slots))
