"""What a test in a script says about which fields have a value."""

import ast
from typing import TypeGuard

from scripts_store.assist.lint.keys import Key, key_in
from scripts_store.assist.lint.tree import is_named, text_in
from scripts_store.assist.messages import KnownSlot

Present = frozenset[str]
"""The fields that are sure to have a value at some place."""

NOTHING: Present = frozenset()


class Conditions:
    def __init__(self, answers: set[str], fields: dict[str, KnownSlot]) -> None:
        self._answers = answers
        self._fields = {name: field for name, field in fields.items() if field.optional or field.when}
        self.uncertain = frozenset(self._fields)
        self._variables: dict[str, tuple[Present, Present]] = {}
        self._fields_in: dict[str, set[str]] = {}

    def implied(self, test: ast.expr) -> tuple[Present, Present]:
        """What is present if the test holds, and what if it does not."""
        if key := self.key(test):
            found, decided = frozenset([key.name]), self._decided_by(test)
            is_absent = isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.NotIn)
            return (decided, found | decided) if is_absent else (found | decided, decided)
        match test:
            case ast.UnaryOp(op=ast.Not(), operand=inner):
                if_true, if_false = self.implied(inner)
                return if_false, if_true
            case ast.BoolOp(op=operator, values=values):
                if_true_each, if_false_each = zip(*map(self.implied, values), strict=True)
                if isinstance(operator, ast.And):
                    return NOTHING.union(*if_true_each), self.uncertain.intersection(*if_false_each)
                return self.uncertain.intersection(*if_true_each), NOTHING.union(*if_false_each)
            case ast.Compare(left=inner, ops=[operator], comparators=[ast.Constant(value=None)]):
                if_true, if_false = self.implied(inner)
                return (if_false, if_true) if isinstance(operator, ast.Is | ast.Eq) else (if_true, if_false)
            case ast.NamedExpr(value=inner):
                return self.implied(inner)
            case ast.Name(id=name) if name in self._variables:
                return self._variables[name]
        either = self.mentioned(test) | self._decided_by(test)
        return either, either

    def remember(self, parts: list[ast.AST], value: ast.expr) -> None:
        for name in (inner.id for part in parts if part is not value for inner in ast.walk(part) if _is_stored(inner)):
            self._variables[name], self._fields_in[name] = self.implied(value), self._names_in(value)

    def _names_in(self, node: ast.AST) -> set[str]:
        """Its strings, and those behind its variables."""
        inner = list(ast.walk(node))
        behind = (self._fields_in.get(each.id, ()) for each in inner if isinstance(each, ast.Name))
        return set(filter(None, map(text_in, inner))).union(*behind)

    def mentioned(self, node: ast.AST) -> Present:
        return self.uncertain & self._names_in(node)

    def written(self, node: ast.AST) -> Present:
        return frozenset(key.name for key in map(self.key, ast.walk(node)) if key and key.use == "write")

    def _decided_by(self, test: ast.expr) -> Present:
        """Looking at a field that `when` names may be the author's way to repeat that condition."""
        names = self._names_in(test)
        return frozenset(name for name, field in self._fields.items() if (names - {name}) & set(field.decided_by))

    def key(self, node: ast.AST) -> Key | None:
        return key_in(node, lambda owner: is_named(owner, self._answers))


def _is_stored(node: ast.AST) -> TypeGuard[ast.Name]:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
