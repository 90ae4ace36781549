"""Renames within scripts, by parsing them. What is not certain is left, and its line reported."""

import ast
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from flows_editor.renaming.messages import command_of
from runtime.bot.script_checks import tree_of

Finder = Callable[[ast.Module], Iterator[ast.expr]]

_SLOT_ARGUMENTS = {"get_slot": "name", "set_slot": "name", "FieldError": "field"}


class RewrittenScript(NamedTuple):
    source: str
    lines: list[int]
    """Those that still mention the old name."""
    parsed: bool = True


def rename_slot(source: str, old: str, new: str) -> RewrittenScript:
    # Also as a key in JSON text, and as a placeholder of `format` or `%`.
    mention = re.compile(rf"""\A{re.escape(old)}\Z | (?: ["{{] | %\( ) {re.escape(old)} ["}}):!]""", re.VERBOSE)
    return _rewrite(source, old, new, _slot_names, lambda text: bool(mention.search(text)))


def rename_intent(source: str, old: str, new: str) -> RewrittenScript:
    return _rewrite(source, old, new, _intent_names, lambda text: old in (text, command_of(text)))


def _name_of(node: ast.expr) -> str | None:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else None


def _slot_names(tree: ast.Module) -> Iterator[ast.expr]:
    holders = {"slots", "validated_slots"}
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and node.name == "form_validator":
            runs = (item for item in node.body if isinstance(item, ast.AsyncFunctionDef) and item.name == "run")
            holders |= {parameter.arg for run in runs for parameter in run.args.args[2:3]}
    for node in ast.walk(tree):
        match node:
            case ast.Call(func, args, keywords) if parameter := _SLOT_ARGUMENTS.get(_name_of(func) or ""):
                yield from args[:1] or (keyword.value for keyword in keywords if keyword.arg == parameter)
            case (
                ast.Subscript(holder, key)
                | ast.Call(ast.Attribute(holder, "get" | "pop" | "setdefault"), [key, *_])
                | ast.Compare(key, [ast.In() | ast.NotIn()], [holder])
            ) if _name_of(holder) in holders:
                yield key
            case ast.Dict(keys, values) if any(
                key is None and _name_of(value) in holders for key, value in zip(keys, values, strict=True)
            ):
                yield from filter(None, keys)


def _intent_names(tree: ast.Module) -> Iterator[ast.expr]:
    for node in ast.walk(tree):
        match node:
            case ast.Compare(ast.Call(ast.Attribute(attr="get_latest_intent")), [_], [other]):
                yield from other.elts if isinstance(other, ast.List | ast.Tuple | ast.Set) else [other]
            case ast.Dict(keys, values):
                pairs = zip(keys, values, strict=True)
                yield from (value for key, value in pairs if _text_of(key) == "payload" and _is_command(value))


def _text_of(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _is_command(node: ast.expr) -> bool:
    return command_of(_text_of(node) or "") is not None


def _rewrite(source: str, old: str, new: str, find: Finder, mentions: Callable[[str], bool]) -> RewrittenScript:
    if not (tree := tree_of(source)):
        quoted = re.compile(rf"""["'/]{re.escape(old)}["'{{]""")
        numbers = [number for number, line in enumerate(source.split("\n"), 1) if quoted.search(line)]
        return RewrittenScript(source, numbers, parsed=False)

    lines = source.encode().splitlines(keepends=True)  # the parser counts bytes
    start = re.compile(rf"""[rRuU]?(?:"{{1,3}}|'{{1,3}})/?({re.escape(old)})["'{{@\s]""".encode())
    sure = {node for node in find(tree) if (text := _text_of(node)) and old in (text, command_of(text))}
    done = set()
    for node in sorted(sure, key=lambda node: node.col_offset, reverse=True):
        line = lines[node.lineno - 1]
        if literal := start.match(line, node.col_offset):
            lines[node.lineno - 1] = line[: literal.start(1)] + new.encode() + line[literal.end(1) :]
            done.add(node)
    left = {
        node.lineno
        for node in ast.walk(tree)
        if (isinstance(node, ast.Constant) and node not in done and mentions(_text_of(node) or ""))
        or (isinstance(node, ast.Call) and _name_of(node.func) in ("dict", "update") and _has_keyword(node, old))
    }
    return RewrittenScript(b"".join(lines).decode(), sorted(left))


def _has_keyword(call: ast.Call, name: str) -> bool:
    return any(keyword.arg == name for keyword in call.keywords)
