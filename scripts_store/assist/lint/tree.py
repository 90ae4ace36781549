"""A parsed script, and the making of hints about its parts."""

import ast
from collections.abc import Iterable
from difflib import get_close_matches

from runtime.translation import tr
from scripts_store.assist.messages import Hint, QuickFix, Replacement
from scripts_store.assist.source import Source

Located = ast.expr | ast.stmt | ast.alias


class Tree:
    def __init__(self, source: Source, root: ast.Module) -> None:
        self.source, self.root = source, root
        self.nodes: list[ast.AST] = [self.root]
        self.parents: dict[ast.AST, ast.AST] = {}
        for node in self.nodes:
            for child in ast.iter_child_nodes(node):
                self.parents[child] = node
                self.nodes.append(child)

    def function_around(self, node: ast.AST) -> ast.AST | None:
        while parent := self.parents.get(node):
            if isinstance(node := parent, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
                return node
        return None

    def text_of(self, node: Located) -> str:
        return self.source.text[slice(*self.source.offsets_of(node))]

    def hint(self, node: Located, rule: str, message: str, fix: QuickFix | None = None) -> Hint:
        span = self.source.span(*self.source.offsets_of(node))
        return Hint(span=span, severity="warning", message=message, rule=rule, fix=fix)

    def line_hint(self, line: int, rule: str, message: str) -> Hint:
        return Hint(span=self.source.span_of_line(line), severity="warning", message=message, rule=rule)

    def replacing(self, node: Located, text: str, title: str) -> QuickFix:
        return QuickFix(
            title=title, edits=[Replacement(span=self.source.span(*self.source.offsets_of(node)), text=text)]
        )

    def unknown_name(self, node: Located, rule: str, message: str, name: str, meant: str | None) -> Hint:
        """About the last place where `name` stands in the node."""
        start, end = self.source.offsets_of(node)
        if (found := self.source.text.rfind(name, start, end)) < 0:  # it is spelt with escapes
            return self.hint(node, rule, message)
        hint = Hint(span=self.source.span(found, found + len(name)), severity="warning", message=message, rule=rule)
        if meant:
            hint.message += " " + tr("Did you mean `{name}`?", name=meant)
            edit = Replacement(span=hint.span, text=meant)
            hint.fix = QuickFix(title=tr("Change to {name}", name=meant), edits=[edit])
        return hint


def closest(name: str, known: Iterable[str], cutoff: float = 0.75) -> str | None:
    by_lower_case = {each.lower(): each for each in known}
    return next((by_lower_case[each] for each in get_close_matches(name.lower(), by_lower_case, 1, cutoff)), None)


def text_in(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def is_named(node: ast.AST | None, names: set[str]) -> bool:
    return isinstance(node, ast.Name) and node.id in names
