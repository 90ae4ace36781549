"""Writes changed data back into the author's own YAML, through ruamel.yaml, which keeps comments and quotes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import pairwise
from textwrap import indent
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

FIRST_KEYS, LAST_KEYS = ("id", "format", "name", "type"), ("llm", "post_processing", "next", "position")
_NODES_BLOCK = re.compile(r"^nodes: *(?:#.*)?\n((?:(?:[ #-].*)?\n)+)", re.MULTILINE)
_PLACEHOLDER = "nodes: ELSEWHERE\n"


def dump(data: dict[str, Any]) -> str:
    return _write(_styled(data))


def rewrites(text: str, old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    """Ways to make `text`, which holds `old`, hold `new`, the gentlest first.

    Read each back before you use it: an edit in place can reach further than meant, through an alias for one.
    """
    for rewrite in (_node_by_node, _as_a_whole):
        with suppress(YAMLError, ValueError, LookupError):
            yield rewrite(text, old, new)


def _as_a_whole(text: str, old: Any, new: Any) -> str:
    return text if old == new else _write(_merged(_round_trip().load(text), old, new))


def _node_by_node(text: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    """Leaves the text of every other node untouched, so that a save costs what its change does."""
    if not (block := _NODES_BLOCK.search(text)):
        raise ValueError("the nodes are not written one below the other")
    margin = re.findall(r"^ *(?=- )", block[1], re.MULTILINE)[0]
    # The comments and empty lines above a node belong to it.
    pieces = re.finditer(rf"^(?: *(?:#.*)?\n)*+({margin}- )?", block[1], re.MULTILINE)
    starts = [piece.start() for piece in pieces if piece[1]]
    texts = [block[1][start:end] for start, end in pairwise([*starts, len(block[1])])]
    earlier = {node["id"]: (node, written) for node, written in zip(old["nodes"], texts, strict=True)}
    nodes = "".join(_node_text(*earlier.get(node["id"], ({}, "")), node, margin) for node in new["nodes"])
    rest = text[: block.start()] + _PLACEHOLDER + text[block.end() :]
    rest = _as_a_whole(rest, old | {"nodes": None}, new | {"nodes": None})
    return rest.replace(_PLACEHOLDER, text[block.start() : block.start(1)] + nodes)


def _node_text(old: dict[str, Any], written: str, new: dict[str, Any], margin: str) -> str:
    if old == new:
        return written
    dash = re.search(rf"^{margin}- ", written, re.MULTILINE)
    above, item = (written[: dash.start()], written[dash.start() :]) if dash else ("", "")
    changed = _as_a_whole(re.sub(rf"(?m)^{margin}[- ] ", "", item), old, new) if item else dump(new)
    return f"{above}{margin}- {indent(changed, f'{margin}  ').lstrip()}"


def _merged(written: Any, old: Any, new: Any) -> Any:
    if old == new:
        return written
    if isinstance(written, dict) and isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - new.keys():
            written.pop(key, None)
        for key, value in new.items():
            written[key] = _merged(written.get(key), old.get(key), value)
        return written
    if isinstance(written, list) and isinstance(old, list) and isinstance(new, list) and len(written) == len(old):
        return _merged_items(written, old, new)
    return _styled(new)


def _merged_items(written: list[Any], old: list[Any], new: list[Any]) -> list[Any]:
    def identity(index: int, item: Any) -> Any:
        return item.get("id", item.get("name", index)) if isinstance(item, dict) else index

    earlier = {identity(index, item): (written[index], item) for index, item in enumerate(old)}
    del written[len(new) :]
    for index, item in enumerate(new):
        merged = _merged(*earlier.pop(identity(index, item), (None, None)), item)
        if index < len(written):
            written[index] = merged
        else:
            written.append(merged)
    return written


def _styled(value: Any) -> Any:
    if isinstance(value, dict):
        middle = [key for key in value if key not in FIRST_KEYS + LAST_KEYS]
        mapping = CommentedMap((key, _styled(value[key])) for key in (*FIRST_KEYS, *middle, *LAST_KEYS) if key in value)
        if value.keys() == {"x", "y"}:
            mapping.fa.set_flow_style()
        return mapping
    if isinstance(value, list):
        return [_styled(item) for item in value]
    if isinstance(value, str) and not value.isprintable():
        fits_a_block = value.replace("\n", "").isprintable() and not value[0].isspace() and not value.endswith("\n\n")
        return LiteralScalarString(value) if fits_a_block else DoubleQuotedScalarString(value)
    return value


def _round_trip() -> YAML:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 1_000_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _write(document: Any) -> str:
    text = StringIO()
    _round_trip().dump(document, text)
    return text.getvalue()
