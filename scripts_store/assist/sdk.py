"""The SDK as authors see it, read from its own source: public names, their types and their docstrings."""

import ast
import copy
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = ast.ClassDef | ast.FunctionDef
TRACKER = "RemoteLLMTrackerApi"

_HEAD = """\
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator, Iterable, Mapping
from datetime import date, datetime, time
from typing import Any, Literal, TypeVar
from builtins import bool, dict, float, int, list, str
Model = TypeVar("Model")
"""


@cache
def definitions() -> dict[str, Definition]:
    """The classes and functions that `shared` offers."""
    modules = (ast.parse((files("runtime.sdk") / name).read_text("utf-8")) for name in ("tracker.py", "shared.py"))
    defined = (node for module in modules for node in module.body if isinstance(node, Definition))
    return {node.name: node for node in defined if not node.name.startswith("_")}


@cache
def members(owner: str) -> dict[str, ast.stmt]:
    body = definitions()[owner].body
    return {name: node for node in body if (name := _name_of(node)) and not name.startswith("_")}


@cache
def awaited_methods() -> set[str]:
    return {name for name, node in members(TRACKER).items() if isinstance(node, ast.AsyncFunctionDef)}


@cache
def run_parameters(base: str) -> dict[str, str]:
    """With their annotations, and without `self`."""
    run = members(base)["run"]
    assert isinstance(run, Function)
    return {parameter.arg: ast.unparse(parameter.annotation) for parameter in run.args.args if parameter.annotation}


def outline(language: str) -> str:
    """A module with the SDK's definitions, but nothing private and no code."""
    catalogue = (files(__package__) / "sdk.de.toml").read_text("utf-8") if language == "de" else ""
    translations = tomllib.loads(catalogue)
    outlined = [_outlined(node) for node in definitions().values()]
    for name, docstring in (found for node in outlined for found in docstrings(node)):
        docstring.value = translations.get(name, docstring.value)
    return _HEAD + "\n".join(map(ast.unparse, outlined)) + "\n"


def docstrings(owner: Definition) -> Iterator[tuple[str, ast.Constant]]:
    """By the dotted name of what each describes."""
    name = owner.name
    for node in owner.body:
        if member := _name_of(node):
            name = f"{owner.name}.{member}"
        first = node.body[0] if isinstance(node, Function) else node
        if isinstance(first, ast.Expr) and isinstance(first.value, ast.Constant):
            yield name, first.value


def _outlined(original: Definition) -> Definition:
    outlined = copy.deepcopy(original)
    if isinstance(outlined, ast.FunctionDef):
        outlined.body = outlined.body[:1]
        return outlined
    outlined.bases = [base for base in outlined.bases if ast.unparse(base) != "ABC"]
    outlined.decorator_list = []
    constructor = {"__init__"} if outlined.name != TRACKER else set()  # scripts never make a tracker
    outlined.body = [node for node in outlined.body if _name_of(node) in {None, *members(original.name), *constructor}]
    for node in outlined.body:
        if isinstance(node, Function):
            node.decorator_list, node.body = [], node.body[:1] if ast.get_docstring(node) else [ast.Pass()]
    return outlined


def _name_of(node: ast.stmt) -> str | None:
    if isinstance(node, ast.AnnAssign):
        return ast.unparse(node.target)
    return node.name if isinstance(node, Function) else None
