"""Writes changed data back into the author's own YAML, through ruamel.yaml, which keeps comments and quotes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from io import StringIO
from itertools import pairwise
from textwrap import indent
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.representer import RoundTripRepresenter
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

FIRST_KEYS, LAST_KEYS = ("id", "format", "name", "type"), ("llm", "post_processing", "next", "position")
_LIST_BLOCK = r"^{key}: *(?:#.*)?\n((?:(?:[ #-].*)?\n)+)"
_NEEDS_NO_QUOTES = re.compile(r"(?!(?i:true|false|null)$)[^\W\d_][^:#]*(?<! )")
Quoted = DoubleQuotedScalarString


@dataclass(frozen=True)
class Plain:
    """A number, date or the like, written just so. It equals no text, so that a change of quotes is a change."""

    text: str


class _Representer(RoundTripRepresenter):
    def represent_plain(self, plain: Plain) -> ScalarNode:
        tag = self.dumper.resolver.resolve(ScalarNode, plain.text, (True, False))
        return self.represent_scalar(tag, plain.text)


_Representer.add_representer(Plain, _Representer.represent_plain)


def dump(data: dict[str, Any]) -> str:
    """Sets out by itself what needs no thought, since ruamel.yaml takes four seconds for a megabyte."""
    return "".join(_entry(key, data[key]) for key in _in_order(data)) or "{}\n"


def _entry(key: str, value: Any) -> str:
    if len(key) < 80 and _bare(key):
        if written := _bare(value):
            return f"{key}: {written}\n"
        if _is_position(value) and all(type(number) is int for number in value.values()):
            return f"{key}: {{{', '.join(f'{axis}: {number}' for axis, number in value.items())}}}\n"
        if _is_block(value):
            return f"{key}:\n{_indented(dump(value))}"
        if value and isinstance(value, list) and all(_bare(item) or _is_block(item) for item in value):
            return f"{key}:\n" + _indented("".join(f"- {_item(item)}" for item in value))
    return _write(_styled({key: value}))


def _item(item: Any) -> str:
    return _indented(dump(item)).removeprefix("  ") if isinstance(item, dict) else f"{_bare(item)}\n"


def _bare(value: Any) -> str | None:
    if type(value) in (bool, int):
        return str(value).lower()
    return value if type(value) is str and value.isprintable() and _NEEDS_NO_QUOTES.fullmatch(value) else None


def _is_position(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() == {"x", "y"}


def _is_block(value: Any) -> bool:
    return isinstance(value, dict) and bool(value) and not _is_position(value)


def _indented(text: str) -> str:
    return indent(text, "  ", lambda line: line != "\n")


def rewrites(text: str, old: dict[str, Any], new: dict[str, Any], long_list: str = "nodes") -> Iterator[str]:
    """Ways to make `text`, which holds `old`, hold `new`, the gentlest first.

    Read each back before you use it: an edit in place can reach further than meant, through an alias for one.
    """
    for rewrite in (partial(_item_by_item, key=long_list), _as_a_whole):
        with suppress(Exception):  # ruamel.yaml fails in many ways on odd YAML, and the save must not
            yield rewrite(text, old, new)


def _as_a_whole(text: str, old: Any, new: Any) -> str:
    return text if old == new else _write(_merged(_round_trip().load(text), old, new))


def _item_by_item(text: str, old: dict[str, Any], new: dict[str, Any], key: str) -> str:
    """Leaves the text of every other node or step untouched, so that a save costs what its change does."""
    if not (block := re.search(_LIST_BLOCK.format(key=key), text, re.MULTILINE)) or not new[key]:
        raise ValueError("the items are not written one below the other")
    margin = re.findall(r"^ *(?=- )", block[1], re.MULTILINE)[0]
    # The comments and empty lines above an item belong to it.
    pieces = re.finditer(rf"^(?: *(?:#.*)?\n)*+({margin}- )?", block[1], re.MULTILINE)
    starts = [piece.start() for piece in pieces if piece[1]]
    texts = [block[1][start:end] for start, end in pairwise([*starts, len(block[1])])]
    earlier = dict(enumerate(zip(old[key], texts, strict=True)))
    pairs = zip(_origins(old[key], new[key]), new[key], strict=True)
    items = "".join(_item_text(*earlier.get(origin, ({}, "")), item, margin) for origin, item in pairs)
    placeholder = f"{key}: ELSEWHERE\n"
    rest = text[: block.start()] + placeholder + text[block.end() :]
    rest = _as_a_whole(rest, old | {key: None}, new | {key: None})
    return rest.replace(placeholder, text[block.start() : block.start(1)] + items)


def _origins(old: list[dict[str, Any]], new: list[dict[str, Any]]) -> list[int]:
    """Each new item's index among the old, or -1. Those without ids pair with their equals, and the rest in order."""
    if all("id" in item for item in (*old, *new)):
        by_id = {item["id"]: index for index, item in enumerate(old)}
        return [by_id.get(item["id"], -1) for item in new]
    left, origins = dict(enumerate(old)), []
    for item in new:
        origins.append(next((index for index, candidate in left.items() if candidate == item), -1))
        left.pop(origins[-1], None)
    changed = iter(left)
    return [next(changed, -1) if origin < 0 else origin for origin in origins]


def _item_text(old: dict[str, Any], written: str, new: dict[str, Any], margin: str) -> str:
    if old == new:
        return written
    dash = re.search(rf"^{margin}- ", written, re.MULTILINE)
    above, item = (written[: dash.start()], written[dash.start() :]) if dash else ("", "")
    item = re.sub(rf"(?m)^{margin}[- ] ", "", item)
    changed = (_moved(item, old, new) or _as_a_whole(item, old, new)) if item else dump(new)
    return f"{above}{margin}- {indent(changed, f'{margin}  ').lstrip()}"


def _moved(item: str, old: dict[str, Any], new: dict[str, Any]) -> str | None:
    """Tidying moves every node of a flow, and taking each through ruamel.yaml would take seconds."""
    if "position" not in new or old | {"position": None} != new | {"position": None} or item.startswith("{"):
        return None
    line = "position: {{x: {x}, y: {y}}}".format_map(new["position"])
    if "position" not in old:
        return f"{item}{line}\n"
    moved, found = re.subn(r"(?m)^position: \{[^{}]*\}", line, item)
    return moved if found else None


def _merged(written: Any, old: Any, new: Any) -> Any:
    if old == new:
        return written
    if isinstance(written, CommentedMap) and isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - new.keys():
            written.pop(key, None)
        keys = _in_order(new)
        for index, key in enumerate(keys):
            if key in written:
                written[key] = _merged(written[key], old.get(key), new[key])
            else:
                place = next((list(written).index(later) for later in keys[index:] if later in written), len(written))
                written.insert(place, key, _styled(new[key]))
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


def _in_order(data: dict[str, Any]) -> list[str]:
    middle = [key for key in data if key not in FIRST_KEYS + LAST_KEYS]
    return [key for key in (*FIRST_KEYS, *middle, *LAST_KEYS) if key in data]


def _styled(value: Any) -> Any:
    if isinstance(value, dict):
        mapping = CommentedMap((_styled_key(key), _styled(value[key])) for key in _in_order(value))
        if _is_position(value):
            mapping.fa.set_flow_style()
        return mapping
    if isinstance(value, list):
        return [_on_one_line(item) if _is_list_of_texts(item) else _styled(item) for item in value]
    if isinstance(value, str) and not value.isprintable():
        fits_a_block = value.replace("\n", "").isprintable() and not value[0].isspace() and not value.endswith("\n\n")
        return LiteralScalarString(value) if fits_a_block else Quoted(value)
    return value


def _styled_key(key: str) -> str:
    return key if key.isprintable() else Quoted(key)


def _is_list_of_texts(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _on_one_line(texts: list[str]) -> CommentedSeq:
    line = CommentedSeq(map(Quoted, texts))
    line.fa.set_flow_style()
    return line


def _round_trip() -> YAML:
    yaml = YAML()
    yaml.Representer = _Representer
    yaml.preserve_quotes, yaml.width = True, 1_000_000
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def _write(document: Any) -> str:
    text = StringIO()
    _round_trip().dump(document, text)
    return text.getvalue()
