"""Mistakes in the course of a script: lines that never run, and a `run` that takes or returns the wrong things."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from runtime.sdk.kinds import SHAPES
from runtime.translation import tr
from scripts_store.assist.lint.tree import Tree
from scripts_store.assist.messages import Hint
from scripts_store.assist.roles import Roles
from scripts_store.assist.sdk import Function, run_parameters

_LEAVES = ast.Return | ast.Raise | ast.Continue | ast.Break


def unreachable_lines(tree: Tree) -> Iterator[Hint]:
    blocks = (getattr(node, part, None) for node in tree.nodes for part in ("body", "orelse", "finalbody"))
    for block in blocks:
        for before, statement in pairwise(block if isinstance(block, list) else ()):
            if isinstance(before, _LEAVES):
                keyword = type(before).__name__.lower()
                message = tr("This never runs, since `{keyword}` comes first. Check the indentation.", keyword=keyword)
                yield tree.line_hint(statement.lineno, "unreachable", message)
                break


def run_hints(tree: Tree, roles: Roles) -> Iterator[Hint]:
    if not (roles.kind and (shape := SHAPES.get(roles.kind))):
        return
    classes = (node for node in tree.root.body if isinstance(node, ast.ClassDef) and node.name == shape.name)
    for run in (node for owner in classes for node in owner.body if isinstance(node, Function)):
        if run.name != "run" or run.decorator_list:
            continue
        passed = ["self", *run_parameters(shape.base)]
        if not _takes(run.args, len(passed)):
            message = tr("`run` needs these parameters: `{names}`.", names=", ".join(passed))
            yield tree.line_hint(run.lineno, "run-parameters", message)
        elif roles.kind == "form_validator":
            yield from _missing_answers(tree, run, next(iter(run.args.args[2:]), ast.arg(passed[2])).arg)
        elif roles.kind == "stream" and _can_end(run.body):
            yield tree.line_hint(run.lineno, "missing-return", tr("`run` must return text for every chunk."))


def _takes(parameters: ast.arguments, count: int) -> bool:
    most = len(parameters.posonlyargs + parameters.args)
    return most - len(parameters.defaults) <= count and (count <= most or parameters.vararg is not None)


def _missing_answers(tree: Tree, run: Function, answers: str) -> Iterator[Hint]:
    message = tr("Accept the form with `return {answers}`, or reject it with `raise ValueError(…)`.", answers=answers)
    if _can_end(run.body):
        yield tree.line_hint(run.lineno, "missing-return", message)
    for node in (node for node in ast.walk(run) if isinstance(node, ast.Return)):
        if isinstance(node.value, ast.Constant | None) and tree.function_around(node) is run:
            yield tree.hint(node, "missing-return", message)


def _can_end(block: list[ast.stmt]) -> bool:
    """Whether it may run out without `return` or `raise`. In doubt it does not."""
    return all(map(_can_pass, block))


def _can_pass(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.If):
        return _can_end(statement.body) or _can_end(statement.orelse)
    if isinstance(statement, ast.For | ast.AsyncFor):
        return _can_end(statement.orelse)
    return isinstance(statement, Function) or not any(isinstance(node, _LEAVES) for node in ast.walk(statement))
