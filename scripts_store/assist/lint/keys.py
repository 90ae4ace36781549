"""Finds where a script names a key of a dict."""

import ast
from collections.abc import Callable
from typing import Literal, NamedTuple

from scripts_store.assist.lint.tree import text_in


class Key(NamedTuple):
    name: str
    node: ast.expr
    use: Literal["read", "ask", "write"]
    """To read fails if the key is absent; to ask does not."""


def key_in(node: ast.AST, is_the_dict: Callable[[ast.AST], bool]) -> Key | None:
    use: Literal["read", "ask", "write"]
    match node:
        case ast.Subscript(value=owner, slice=key, ctx=context):
            use = "write" if isinstance(context, ast.Store) else "read"
        case ast.Call(func=ast.Attribute(value=owner, attr="get" | "pop"), args=[key, *_]):
            use = "ask"
        case ast.Call(func=ast.Attribute(value=owner, attr="setdefault"), args=[key, *_]):
            use = "write"
        case ast.Compare(left=key, ops=[ast.In() | ast.NotIn()], comparators=[container]):
            owner, use = _without_keys_call(container), "ask"
        case _:
            return None
    name = text_in(key)
    return Key(name, key, use) if name and is_the_dict(owner) else None


def _without_keys_call(node: ast.expr) -> ast.expr:
    match node:
        case ast.Call(func=ast.Attribute(value=owner, attr="keys")):
            return owner
    return node
