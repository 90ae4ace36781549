"""Follows a function's branches to find where it reads a field that may be absent.

In doubt a field counts as guarded: a missed read costs less than a false alarm.
"""

import ast
from collections.abc import Iterable

from scripts_store.assist.lint.conditions import NOTHING, Conditions, Present
from scripts_store.assist.lint.tree import is_named, text_in
from scripts_store.assist.messages import KnownSlot

_CATCH_KEY_ERRORS = {"KeyError", "LookupError", "Exception", "BaseException"}


class Guards:
    def __init__(self, answers: set[str], fields: dict[str, KnownSlot]) -> None:
        self._answers = answers
        self._conditions = Conditions(answers, fields)
        self._all, self._implied = self._conditions.uncertain, self._conditions.implied
        self.unguarded: dict[ast.Subscript, str] = {}

    def block(self, statements: Iterable[ast.stmt], present: Present = NOTHING) -> Present:
        """Returns what is present after them. That is everything if they never get there."""
        for statement in statements:
            present = self._statement(statement, present)
        return present

    def _statement(self, node: ast.stmt, present: Present) -> Present:
        match node:
            case ast.AugAssign(target=ast.Subscript(value=owner, slice=key) as target):
                present = self._visit(ast.copy_location(ast.Subscript(owner, key, ast.Load()), target), present)
            case ast.If() | ast.While():
                return self._branches(node, self._visit(node.test, present))
            case ast.For() | ast.AsyncFor():
                self._parts(node, present)
                return present | self._conditions.mentioned(node.iter) | self._conditions.written(node)
            case ast.Try() | ast.TryStar():
                return self._try(node, present)
            case ast.Assert():
                return self._visit(node.test, present) | self._implied(node.test)[0]
            case ast.Return() | ast.Raise() | ast.Continue() | ast.Break():
                self._parts(node, present)
                return self._all
            case ast.With() if any(_catches(item.context_expr) for item in node.items):
                return present
            case ast.FunctionDef() | ast.AsyncFunctionDef():  # the callers of any other function may guard it
                self.block(node.body, NOTHING if node.name == "run" else self._all)
                return present
            case ast.Match():
                present = self._visit(node.subject, present)
                guarded = present | self._implied(node.subject)[0]
                return self._all.intersection(*(self.block(case.body, guarded) for case in node.cases))
        return self._parts(node, present)

    def _branches(self, node: ast.If | ast.While, present: Present) -> Present:
        if_true, if_false = self._implied(node.test)
        after_body, after_else = self.block(node.body, present | if_true), self.block(node.orelse, present | if_false)
        # A test that may guard either branch says nothing once the two have met again.
        ends = any(
            isinstance(part[-1], ast.Return | ast.Raise | ast.Continue) for part in (node.body, node.orelse) if part
        )
        return present | (after_body & after_else) - (
            NOTHING if ends else (if_true & if_false) - self._conditions.written(node)
        )

    def _try(self, node: ast.Try | ast.TryStar, present: Present) -> Present:
        caught = any(handler.type is None or _catches(handler.type) for handler in node.handlers)
        after_body = present | self._conditions.mentioned(node) if caught else self.block(node.body, present)
        ends = [self.block(node.orelse, after_body), *(self.block(handler.body, present) for handler in node.handlers)]
        return self.block(node.finalbody, present) | self._all.intersection(*ends)

    def _parts(self, node: ast.AST, present: Present) -> Present:
        parts = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr) and node.value:
            self._conditions.remember(parts, node.value)
            parts.reverse()  # the value comes before its target
        for part in parts:
            present = self._statement(part, present) if isinstance(part, ast.stmt) else self._visit(part, present)
        return present

    def _visit(self, node: ast.AST, present: Present) -> Present:
        if key := self._conditions.key(node):
            if isinstance(node, ast.Subscript) and key.name in self._all - present and key.use == "read":
                self.unguarded[node] = key.name
            for default in node.args[1:] if isinstance(node, ast.Call) else ():
                present = self._visit(default, present)
            return present if key.use == "ask" else present | {key.name}
        match node:
            case ast.BoolOp(op=operator, values=[first, *others]):
                reached = present = self._visit(first, present)
                for before, value in zip(node.values, others, strict=False):
                    reached = self._visit(value, reached | self._implied(before)[isinstance(operator, ast.Or)])
                return present
            case ast.IfExp():
                present = self._visit(node.test, present)
                for value, implied in zip((node.body, node.orelse), self._implied(node.test), strict=True):
                    self._visit(value, present | implied)
                return present
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                tests = [test for loop in node.generators for test in loop.ifs]
                self._parts(node, present.union(*(self._implied(test)[0] for test in tests)))
                return present
            case ast.Name(ctx=ast.Store()) | ast.Attribute(attr="update") if self._replaces_answers(node):
                return self._all
        # Any other mention, as in `for name in ("note", "phone")`, is taken to be there to handle the field.
        return self._parts(node, present | (self._all & {text_in(node)}))

    def _replaces_answers(self, node: ast.Name | ast.Attribute) -> bool:
        return is_named(node.value if isinstance(node, ast.Attribute) else node, self._answers)


def _catches(node: ast.expr) -> bool:
    return any(is_named(inner, _CATCH_KEY_ERRORS) for inner in ast.walk(node))
