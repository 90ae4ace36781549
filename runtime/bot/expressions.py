"""The one sandboxed language of templates and conditions: a bounded subset of Jinja over slots."""

import json
import re
import string
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime, time
from functools import lru_cache
from time import thread_time
from typing import Any
from urllib.parse import quote

from minijinja import Environment, TemplateError

from runtime.bot.comparing import compare, with_typed_comparisons
from runtime.bot.tags import variables_in
from runtime.bot.template_limits import check_limits, code_of, factor, tags, with_checked_factors, with_tags
from runtime.translation import tr
from runtime.translation.libraries import reworded

Slots = Mapping[str, object]

FUEL = 50_000
COMPARING_SECONDS = 0.25
MAX_OUTPUT_CHARACTERS = 100_000
FILTERS = {
    *("abs", "capitalize", "default", "first", "float", "int", "join", "last", "length", "list", "lower", "max"),
    *("min", "replace", "reverse", "round", "sort", "string", "sum", "title", "trim", "unique", "upper"),
}
_PRINTED_NAME = re.compile(r"\{\{ *(\w+)(?= *(?:\}\}|\| default))")
_FILTER_USE = re.compile(r"(?:\||\{%[-+]?\s*filter\b)\s*(\w+)")


_deadline: ContextVar[float] = ContextVar("deadline")


class ExpressionError(Exception):
    pass


def printed(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.15g}"  # 240, not 240.0; 0.3, not 0.30000000000000004
    if isinstance(value, list):
        return ", ".join(map(printed, value))
    if isinstance(value, time | datetime):
        return value.isoformat(timespec="seconds" if value.second else "minutes")
    return str(value)


def _in_url(value: Any) -> str:
    if (text := printed(value)) in (".", ".."):
        raise ValueError(tr("{text!r} in a URL would lead to another path", text=text))
    return quote(text, safe="")


def _in_json(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


def _compare_in_time(left: Any, sign: str, right: Any) -> bool:
    """Fuel counts a search through a long list as one step."""
    if thread_time() > _deadline.get():
        raise ValueError(tr("its comparisons take too long; use a script"))
    return compare(left, sign, right)


def _new_environment(finalizer: Callable[[Any], str]) -> Environment:
    environment = Environment(fuel=FUEL, debug=False, undefined_behavior="chainable", finalizer=finalizer)
    for name in ("debug", "dict", "namespace", "range"):  # or an empty slot of that name would count as set
        environment.remove_global(name)
    environment.add_global("_compare", _compare_in_time)
    environment.add_filter("_factor", factor)
    environment.add_filter("length", lambda value: len(value or ()))
    environment.add_test("none", lambda value: value is None)
    return environment


_text, _url = _new_environment(printed), _new_environment(_in_url)
_json_text = _new_environment(lambda value: _in_json(printed(value)))
_python = _new_environment(lambda value: str(value))
_python_in_json = _new_environment(lambda value: _in_json(value) if isinstance(value, str) else str(value))


@dataclass(frozen=True, slots=True)
class _Compiled:
    source: str
    names: frozenset[str]

    def context(self, slots: Slots) -> dict[str, object]:
        """An empty slot is an unknown one, which prints as nothing and takes a `default`."""
        return {name: slots[name] for name in self.names if slots.get(name) is not None}


@contextmanager
def _explaining() -> Iterator[None]:
    _deadline.set(thread_time() + COMPARING_SECONDS)
    try:
        yield
    except (TemplateError, ValueError, TypeError, ArithmeticError) as error:
        message = re.sub(r" \(in <\w+>:\d+\)", "", str(error).splitlines()[0])
        raise ExpressionError(reworded("minijinja", message)) from None


@lru_cache(maxsize=8192)
def _compile(template: str) -> _Compiled:
    with _explaining():
        check_limits(template)
        names = frozenset(_text.undeclared_variables_in_str(template))
    names |= variables_in(template)  # the engine overlooks some, as in `a[:2]` and `set a = a`
    for tag in tags(template):
        for name in _FILTER_USE.findall(code_of(tag)):
            if name not in FILTERS:
                filters = ", ".join(sorted(FILTERS))
                raise ExpressionError(
                    tr("there is no filter {name!r}; use one of {filters}", name=name, filters=filters)
                )
    source = with_tags(lambda tag: with_checked_factors(with_typed_comparisons(tag)), template)
    return _Compiled(source, names - {"_compare"})


def _as_template(condition: str) -> str:
    if not condition.strip():
        raise ExpressionError(tr("the condition is empty"))
    if condition.lstrip().startswith("{{"):
        raise ExpressionError(tr("write a condition without {{{{ }}}}, such as: guests > 8"))
    return f"{{% if {condition} %}}1{{% endif %}}"


def check_template(template: str) -> None:
    _compile(template)


def check_condition(condition: str) -> None:
    _compile(_as_template(condition))


def slots_in(condition: str) -> frozenset[str]:
    return _compile(_as_template(condition)).names


def render(template: str, slots: Slots, environment: Environment = _text) -> str:
    if "{" not in template:
        return template.removesuffix("\n")
    compiled = _compile(template)
    with _explaining():
        text = environment.render_str(compiled.source, None, **compiled.context(slots))
    if len(text) > MAX_OUTPUT_CHARACTERS:
        raise ExpressionError(tr("the text is longer than {limit:,} characters", limit=MAX_OUTPUT_CHARACTERS))
    return text


def render_url(template: str, slots: Slots) -> str:
    """What the author wrote is encoded only where a URL cannot hold it."""
    scheme, _, host, *rest = render(template, slots, _url).split("/", 3)
    return "/".join([scheme, "", host, *(quote(part, safe=string.punctuation) for part in rest)])


def render_payload(template: str, slots: Slots) -> str:
    """In a command's JSON, a quotation mark in a slot must not end its text."""
    return render(template, slots, _json_text if template.startswith("/") else _text)


def render_as_python(template: str, slots: Slots) -> str:
    """An empty slot prints as None, and a list in brackets."""
    return render(_with_decimal_points(template, slots), slots, _python)


def render_payload_as_python(template: str, slots: Slots) -> str:
    return render(_with_decimal_points(template, slots), slots, _python_in_json if template[:1] == "/" else _python)


def _with_decimal_points(template: str, slots: Slots) -> str:
    """The engine would hand 2.0 over as 2."""
    return _PRINTED_NAME.sub(lambda tag: tag[0] + " | string" * isinstance(slots.get(tag[1]), float), template)


def holds(condition: str, slots: Slots) -> bool:
    return bool(render(_as_template(condition), slots))


def evaluate(template: str, slots: Slots) -> object:
    """A single {{ expression }} keeps the type of its value. Any other template is text, or None if it is empty."""
    template = template.strip()
    if not (template.startswith("{{") and list(tags(template)) == [template]):
        return render(template, slots) or None
    compiled = _compile(template)
    if (name := template[2:-2].strip()) in compiled.names:
        return slots.get(name)  # as it is: a trip through the engine would turn 2.0 into 2
    with _explaining():
        return _text.eval_expr(compiled.source[2:-2], **compiled.context(slots))
