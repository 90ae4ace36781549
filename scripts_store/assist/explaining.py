"""Turns what jedi has found into a line of code and a few sentences."""

import inspect
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from scripts_store.assist.messages import Explanation, Signature
from scripts_store.assist.source import utf16_length
from scripts_store.assist.typed_copy import OUTLINE

MAX_TEXT = 800
MAX_CODE = 400
LINE_WIDTH = 60


def explain(name: Any, values: Sequence[Any] | None = None) -> Explanation | None:
    """`values` are what the name holds at the place in question."""
    if name.type == "keyword":
        return None
    values = name.infer() if values is None else values
    if name.type != "param" and values and values[0].type in ("function", "class", "module", "namespace"):
        return _definition(values[0])
    types = sorted({_type_of(value) for value in values}, key=lambda each: (each == "None", each))
    text = name.docstring(raw=True) if name.type != "param" else ""
    if not text and len(values) == 1 and values[0].module_name == OUTLINE:
        text = values[0].docstring(raw=True)
    return Explanation(code=f"{name.name.removesuffix('=')}: {' | '.join(types) or 'Any'}", text=_shortened(text))


def signature(found: Any) -> Signature:
    code = f"{found.name}("
    places: list[tuple[int, int]] = []
    for parameter in map(_plain, (parameter.to_string() for parameter in found.params)):
        code += ", " if places else ""
        places.append((utf16_length(code), utf16_length(code + parameter)))
        code += parameter
    text = _shortened(found.docstring(raw=True)).partition("\n\n")[0]
    return Signature(code=f"{code}){_result(found)}", text=text, parameters=places, active=found.index)


def _definition(value: Any) -> Explanation:
    text = _shortened(value.docstring(raw=True))
    if value.type in ("module", "namespace"):
        return Explanation(code=f"import {value.full_name or value.name}", text=text)
    is_async = value.get_line_code().lstrip().startswith("async ")
    head = f"{'class' if value.type == 'class' else 'async def' if is_async else 'def'} {value.name}"
    found = next(iter(value.get_signatures()), None)
    if not found or (value.type == "class" and not found.params):
        return Explanation(code=head, text=text)
    parameters = [_plain(parameter.to_string()) for parameter in found.params]
    listed = ", ".join(parameters)
    if len(listed) > MAX_CODE:
        listed = ", ".join(parameter.name for parameter in found.params)
    elif len(head + listed) > LINE_WIDTH:
        listed = "".join(f"\n    {parameter}," for parameter in parameters) + "\n"
    return Explanation(code=f"{head}({listed}){_result(found)}", text=text)


def _result(found: Any) -> str:
    _, arrow, result = found.to_string().rpartition(") -> ")
    return f" -> {_plain(result)}" if arrow else ""


def _type_of(value: Any) -> str:
    if value.name in ("list", "dict"):
        with suppress(TypeError):  # jedi cannot spell Any
            return str(value.name + _plain(value.get_type_hint() or "")[len(value.name) :])
    return "None" if value.name == "NoneType" else str(value.name)


def _plain(code: str) -> str:
    return " ".join(code.replace(f"{OUTLINE}.", "").split())


def _shortened(docstring: str) -> str:
    """Whole paragraphs, where they fit. Lines that were only wrapped are joined."""
    text = re.sub(r"(?<=\S)\n(?=[^\s>*-])", " ", inspect.cleandoc(docstring).replace("``", "`"))
    if len(text) <= MAX_TEXT:
        return text
    return text[:MAX_TEXT].rpartition("\n\n")[0] or text[:MAX_TEXT] + "…"
