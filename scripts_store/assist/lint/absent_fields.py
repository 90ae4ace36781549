"""Reads of a field that may have no value."""

import ast
from collections.abc import Iterator

from runtime.translation import tr
from scripts_store.assist.lint.guards import Guards
from scripts_store.assist.lint.tree import Tree
from scripts_store.assist.messages import Hint, KnownSlot
from scripts_store.assist.roles import Roles


def unguarded_reads(tree: Tree, roles: Roles, fields: dict[str, KnownSlot]) -> Iterator[Hint]:
    guards = Guards(roles.answers, fields)
    guards.block(tree.root.body)
    for read, name in guards.unguarded.items():
        if fields[name].optional:
            reason = tr("`{name}` is optional, and this fails when it has no value.", name=name)
        else:
            reason = tr(
                "`{name}` is asked only when `{when}`, and this fails otherwise.", name=name, when=fields[name].when
            )
        answers, key = tree.text_of(read.value), tree.text_of(read.slice)
        advice = tr("Use `.get({key})`, or test `{key} in {answers}` first.", key=key, answers=answers)
        # None has no attributes and no sum, so there `.get` would only trade one crash for another.
        takes_none = isinstance(tree.parents.get(read), ast.If | ast.IfExp | ast.BoolOp | ast.UnaryOp | ast.Assign)
        fix = tree.replacing(read, f"{answers}.get({key})", tr("Read it with .get()"))
        yield tree.hint(read, "unguarded-field", f"{reason} {advice}", fix if takes_none else None)
