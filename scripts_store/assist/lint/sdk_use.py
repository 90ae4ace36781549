"""Mistakes in the use of `shared` and `tracker_api`."""

import ast
from collections.abc import Iterator

from runtime.translation import tr
from scripts_store.assist import sdk
from scripts_store.assist.lint.tree import Tree, closest, is_named
from scripts_store.assist.messages import Hint
from scripts_store.assist.roles import Roles

_NEEDS_THE_RESULT = (
    ast.Expr | ast.Attribute | ast.Subscript | ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Compare | ast.AugAssign
    | ast.FormattedValue | ast.If | ast.While | ast.AsyncFor | ast.For
)  # fmt: skip
_TAKES_NO_COROUTINE = {"print", "str", "int", "float", "len", "loads", "debug", "info", "warning", "error"}


def sdk_hints(tree: Tree, roles: Roles) -> Iterator[Hint]:
    members = sdk.members(sdk.TRACKER)
    for node in tree.nodes:
        if isinstance(node, ast.ImportFrom) and node.module == "shared":
            yield from _unknown_imports(tree, node)
        elif isinstance(node, ast.Attribute) and is_named(node.value, roles.trackers):
            call = tree.parents[node]
            if node.attr not in members:
                yield from _unknown_member(tree, node)
            elif isinstance(call, ast.Call) and call.func is node:
                yield from _awaiting(tree, roles, call, node.attr)


def _unknown_imports(tree: Tree, statement: ast.ImportFrom) -> Iterator[Hint]:
    for alias in statement.names:
        if alias.name not in (*sdk.definitions(), "*"):
            message = tr("`{owner}` has no `{name}`.", owner="shared", name=alias.name)
            yield tree.unknown_name(
                alias, "unknown-member", message, alias.name, closest(alias.name, sdk.definitions())
            )


def _unknown_member(tree: Tree, node: ast.Attribute) -> Iterator[Hint]:
    assigned = (n.attr for n in tree.nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store))
    if not node.attr.startswith("_") and node.attr not in assigned:
        message = tr("`{owner}` has no `{name}`.", owner=tree.text_of(node.value), name=node.attr)
        meant = closest(node.attr, sdk.members(sdk.TRACKER), cutoff=0.65)
        yield tree.unknown_name(node, "unknown-member", message, node.attr, meant)


def _awaiting(tree: Tree, roles: Roles, call: ast.Call, method: str) -> Iterator[Hint]:
    parent = tree.parents[call]
    if method not in sdk.awaited_methods():
        if isinstance(parent, ast.Await):
            fix = tree.replacing(parent, tree.text_of(call), tr("Remove await"))
            yield tree.hint(parent, "needless-await", tr("`{method}` is called without `await`.", method=method), fix)
    elif _is_never_awaited(tree, call):
        message = tr("`{method}` does nothing without `await`.", method=method)
        function = tree.function_around(call)
        if isinstance(function, ast.AsyncFunctionDef) or (not function and roles.kind == "field_validator"):
            awaited = f"await {tree.text_of(call)}"
            awaited = f"({awaited})" if isinstance(parent, ast.Attribute | ast.Subscript) else awaited
            yield tree.hint(call.func, "missing-await", message, tree.replacing(call, awaited, tr("Add await")))
        else:
            yield tree.hint(call.func, "missing-await", f"{message} {tr('That needs an `async def`.')}")


def _is_never_awaited(tree: Tree, node: ast.AST, *, follow_names: bool = True) -> bool:
    """A coroutine that is handed on, say to `asyncio.gather`, may be awaited there."""
    match parent := tree.parents[node]:
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)) if follow_names:
            reads = [n for n in tree.nodes if isinstance(n, ast.Name) and n.id == name and isinstance(n.ctx, ast.Load)]
            return all(_is_never_awaited(tree, read, follow_names=False) for read in reads)
        case ast.Return():  # a plain function's caller can await it
            return isinstance(tree.function_around(node), ast.AsyncFunctionDef)
        case ast.keyword():
            return _is_never_awaited(tree, parent, follow_names=False)
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name in _TAKES_NO_COROUTINE or name in sdk.members(sdk.TRACKER) or name.endswith("Error")
    return isinstance(parent, _NEEDS_THE_RESULT | ast.Assign)
