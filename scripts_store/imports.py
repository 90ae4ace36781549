"""Which scripts import a script, and what those lines become when it moves."""

import ast
import keyword
import re
from collections.abc import Iterator, Mapping

from runtime.bot.script_checks import tree_of
from runtime.documented import Documented


class ScriptImport(Documented):
    script: str
    line: int
    code: str
    becomes: str | None
    """After the move, with the same names bound. None if that cannot be written."""


def imports_of(scripts: Mapping[str, str], imported: str, moved_to: str | None = None) -> list[ScriptImport]:
    old, new = _module(imported), _module(moved_to or imported)
    return [found for script, source in scripts.items() if old for found in _imports_in(script, source, old, new)]


def _module(script: str) -> str | None:
    parts = ["scripts", *script.removesuffix(".py").removesuffix("/__init__").split("/")]
    return ".".join(parts) if all(part.isidentifier() and not keyword.iskeyword(part) for part in parts) else None


def _imports_in(script: str, source: str, old: str, new: str | None) -> Iterator[ScriptImport]:
    if (name := old.rpartition(".")[2]) not in source:
        return
    if not (tree := tree_of(source)):
        likely = re.compile(rf"\s*(?:from|import)\s+scripts\b.*\b{name}\b")
        lines = ((number, line) for number, line in enumerate(source.split("\n"), 1) if likely.match(line))
        yield from (ScriptImport(script=script, line=number, code=line.strip(), becomes=None) for number, line in lines)
        return
    statements = (node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom))
    for node in sorted(statements, key=lambda node: node.lineno):
        if old in _modules_named(node):
            code = ast.get_source_segment(source, node) or ""
            # Writing the statement anew would lose a comment inside it.
            becomes = (
                _followed(node, old, new, source.split("\n")[node.lineno - 1]) if new and "#" not in code else None
            )
            yield ScriptImport(script=script, line=node.lineno, code=code, becomes=becomes)


def _modules_named(node: ast.Import | ast.ImportFrom) -> list[str | None]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]


def _followed(node: ast.Import | ast.ImportFrom, old: str, new: str, line: str) -> str | None:
    if isinstance(node, ast.Import):
        if any(alias.name == old and not alias.asname for alias in node.names):
            return None  # the code spells out the old name wherever it uses the script
        return ast.unparse(ast.Import([ast.alias(new if a.name == old else a.name, a.asname) for a in node.names]))
    if node.module == old:
        return ast.unparse(ast.ImportFrom(new, node.names, 0))
    package, _, name = new.rpartition(".")
    bound = [alias.asname or alias.name for alias in node.names if f"{node.module}.{alias.name}" == old]
    others = [alias for alias in node.names if f"{node.module}.{alias.name}" != old]
    moved = ast.ImportFrom(package, [ast.alias(name, None if alias == name else alias) for alias in bound], 0)
    before = line[: node.col_offset]
    separator = "; " if before.strip() else f"\n{before}"
    return separator.join(map(ast.unparse, [*([ast.ImportFrom(node.module, others, 0)] if others else []), moved]))
