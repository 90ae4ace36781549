"""Where a bot names secrets and variables. Their values belong to a server, and are no part of the bot."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from runtime.bot.documents import SETTINGS_PATH, flow_path, script_path
from runtime.bot.model import Bot, Flow, Settings
from runtime.bot.parts import Location, Referring
from runtime.bot.remembering import remembered
from runtime.bot.script_checks import tree_of
from runtime.bot.value_names import KINDS, Named, named_by


class ValueUse(NamedTuple):
    named: Named
    file: str
    node: str | None = None
    location: Location = ()
    line: int | None = None


def value_uses(bot: Bot) -> Iterator[ValueUse]:
    yield from _uses_in_settings(bot.settings)
    for flow_id, flow in bot.flows.items():
        yield from _uses_in_flow(flow, flow_path(flow_id))
    for script, source in bot.scripts.items():
        yield from (ValueUse(named, script_path(script), line=line) for line, named in _read_by(source))


@remembered
def _uses_in_settings(settings: Settings) -> list[ValueUse]:
    return list(_uses_in(settings, SETTINGS_PATH))


@remembered
def _uses_in_flow(flow: Flow, file: str) -> list[ValueUse]:
    in_trigger = _uses_in(flow.trigger, file, under=("trigger",)) if flow.trigger else ()
    return [*in_trigger, *(use for node in flow.nodes for use in _uses_in(node, file, node.id))]


def _uses_in(whole: Referring, file: str, node: str | None = None, under: Location = ()) -> Iterator[ValueUse]:
    for outer, part in whole.with_inner_parts(under):
        yield from (ValueUse(named, file, node, (*outer, *inner)) for inner, named in named_by(part) if named.name)


@lru_cache(maxsize=2048)
def _read_by(source: str) -> list[tuple[int, Named]]:
    """Only names that are written out."""
    if not (tree := tree_of(source)):
        return []
    found = set()
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        match call.func, [*call.args, *(keyword.value for keyword in call.keywords)]:
            case ast.Attribute(attr=method), [ast.Constant(value=str(name))] if kind := KINDS.get(f"{method}s"):
                found.add((call.lineno, Named(kind, name)))
    return sorted(found)
