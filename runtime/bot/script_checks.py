"""Finds faults in a script by parsing it. Nothing here runs it."""

import ast
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain

from runtime.bot.documents import script_path
from runtime.bot.problems import Problem
from runtime.sdk.kinds import SHAPES, ScriptKind, compile_flags
from runtime.translation import author_language, tr
from runtime.translation.libraries import reworded


@dataclass(frozen=True)
class _Findings:
    fault: tuple[str, int | None] | None
    imports: tuple[tuple[str, int], ...] = ()
    """Each name that it imports from `scripts`, as a path without .py, and its line."""


def script_problems(scripts: Mapping[str, str], script: str, kind: ScriptKind | None) -> Iterator[Problem]:
    """The faults of a script that runs as `kind`, and of the bot's scripts that it imports."""
    waiting: list[tuple[str, ScriptKind | None]] = [(script, kind)]
    seen = {script}
    while waiting:
        name, role = waiting.pop()
        findings = _examine(scripts[name], role, author_language.get())
        if findings.fault:
            yield Problem(file=script_path(name), message=findings.fault[0], line=findings.fault[1])
        for module, line in findings.imports:
            top = module.partition("/")[0]
            helpers = _loaded_by(module, scripts)
            if f"{top}.py" not in scripts and not any(other.startswith(f"{top}/") for other in chain(helpers, scripts)):
                message = tr("there is no script {path}", path=script_path(f"{top}.py"))
                yield Problem(file=script_path(name), message=message, line=line)
            waiting += [(helper, None) for helper in helpers if helper not in seen]
            seen.update(helpers)


def imported_by(script: str, scripts: Mapping[str, str]) -> set[str]:
    """The scripts that its own import statements run."""
    imports = _imported_scripts(tree) if "scripts" in scripts[script] and (tree := tree_of(scripts[script])) else ()
    return {helper for module, _ in imports for helper in _loaded_by(module, scripts)}


def _loaded_by(module: str, scripts: Mapping[str, str]) -> list[str]:
    packages = accumulate(f"{part}/" for part in module.split("/"))
    candidates = ["__init__.py", *(f"{package}__init__.py" for package in packages), f"{module}.py"]
    return [script for script in candidates if script in scripts]


def tree_of(source: str) -> ast.Module | None:
    """None if Python cannot read it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


@lru_cache(maxsize=2048)
def _examine(source: str, kind: ScriptKind | None, _language: str) -> _Findings:
    """The language is part of the cache's key, since a fault is worded in it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
            compile(tree, "script", "exec", compile_flags(kind), dont_inherit=True)
    except SyntaxError as error:
        return _Findings((tr("syntax error: {cause}", cause=reworded("python", error.msg)), error.lineno))
    except (ValueError, RecursionError, MemoryError):
        return _Findings((tr("Python cannot read this script: it is nested too deeply or is not text"), None))
    return _Findings(_shape_fault(tree, kind) if kind else None, tuple(_imported_scripts(tree)))


def _shape_fault(tree: ast.Module, kind: ScriptKind) -> tuple[str, int | None] | None:
    classes = {node.name: node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}
    if (shape := SHAPES.get(kind)) is None:
        return _definitions_alone(tree)
    undefined = tr("the script must define `{shape}`", shape=shape)
    if shape.name not in classes:
        return None if shape.name in _bound_names(tree) else (undefined, None)
    if not classes[shape.name].bases:
        return undefined, classes[shape.name].lineno
    other_bases = {other.base for other in SHAPES.values()} - {shape.base}
    for base in classes[shape.name].bases:
        if (name := ast.unparse(base).removeprefix("shared.")) in other_bases:
            if shape.name == "processor":
                return tr("the mode {mode} needs `{shape}`, not {base}", mode=kind, shape=shape, base=name), base.lineno
            return tr("this script needs `{shape}`, not {base}", shape=shape, base=name), base.lineno
    return None


def _definitions_alone(tree: ast.Module) -> tuple[str, int] | None:
    """As a field validator, such a script would run nothing, and so accept everything."""
    defined = [node for node in tree.body if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef)]
    running = (inner for node in tree.body if node not in defined for inner in ast.walk(node))
    if not defined or any(isinstance(node, ast.Name) and node.id in ("value", "tracker_api") for node in running):
        return None
    return tr("a field validator is bare statements on `value`; nothing calls what is defined here"), defined[0].lineno


def _bound_names(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.alias):
            yield node.asname or node.name


def _imported_scripts(tree: ast.Module) -> Iterator[tuple[str, int]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules = [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
        else:
            continue
        for module in modules:
            if module.startswith("scripts."):
                yield module.removeprefix("scripts.").replace(".", "/"), node.lineno
