"""Writes changed data back into the author's own YAML, through ruamel.yaml, which keeps comments and quotes."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import StringIO
from itertools import pairwise
from textwrap import dedent, indent
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.representer import RoundTripRepresenter
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

FIRST_KEYS, LAST_KEYS = ("id", "format", "name", "type"), ("llm", "post_processing", "next", "position")
# Empty lines and unindented comments after the last item belong to the next key.
_LIST_BLOCK = r"^{key}: *(?:#.*)?\n((?:(?:(?:#.*)?\n)*+[ -].*\n)++)"
_PLACEHOLDER = re.compile(r"(?m)^(\w+): ELSEWHERE\n")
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


def _indented(text: str, margin: str = "  ") -> str:
    return indent(text, margin, lambda line: line != "\n")


def rewrites(text: str, old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    """Ways to make `text`, which holds `old`, hold `new`, the gentlest first.

    Read each back before you use it: an edit in place can reach further than meant, through an alias for one.
    """
    for rewrite in (_item_by_item, _as_a_whole):
        with suppress(Exception):  # ruamel.yaml fails in many ways on odd YAML, and the save must not
            yield rewrite(text, old, new)


def _as_a_whole(text: str, old: Any, new: Any) -> str:
    return text if old == new else _write(_merged(_round_trip().load(text), old, new))


def _item_by_item(text: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    """Leaves the text of all other items of a list untouched, so that a save costs what its change does."""
    lists = {}
    for key, items in new.items():
        is_list = items and isinstance(items, list) and isinstance(old.get(key), list) and key.isidentifier()
        block = is_list and re.search(_LIST_BLOCK.format(key=key), text, re.MULTILINE)
        if block and (written := _list_text(block[1], old[key], items)):
            lists[key] = text[block.start() : block.start(1)] + written
            text = f"{text[: block.start()]}{key}: ELSEWHERE\n{text[block.end() :]}"
    rest = _as_a_whole(text, old | dict.fromkeys(lists), new | dict.fromkeys(lists))
    return _PLACEHOLDER.sub(lambda found: lists.get(found[1], found[0]), rest)


def _list_text(block: str, old: list[Any], new: list[Any]) -> str | None:
    """None unless the items are written one below the other."""
    if not (first := re.search(r"(?m)^ *(?=- )", block)):
        return None
    # The comments and empty lines above an item belong to it.
    pieces = re.finditer(rf"(?m)^(?: *(?:#.*)?\n)*+({first[0]}- )?", block)
    starts = [piece.start() for piece in pieces if piece[1]]
    if len(starts) != len(old):
        return None
    texts = [block[start:end] for start, end in pairwise([*starts, len(block)])]
    return "".join(
        _indented(_new_item(item), first[0]) if at is None else _item_text(texts[at], old[at], item, first[0])
        for at, item in zip(_origins(old, new), new, strict=True)
    )


def _origins(old: list[Any], new: list[Any]) -> list[int | None]:
    """Each new item's index among the old. They pair by id, by name or as equals, and the rest without ids in order."""
    indexes = defaultdict[str, deque[int]](deque)
    for index, item in enumerate(old):
        indexes[_identity(item, item)].append(index)
    origins = [same.popleft() if (same := indexes[_identity(item, item)]) else None for item in new]
    changed = iter(sorted(index for left in indexes.values() for index in left if not _has_id(old[index])))
    return [next(changed, None) if origin is None else origin for origin in origins]


def _has_id(item: Any) -> bool:
    return isinstance(item, dict) and "id" in item


def _identity(item: Any, otherwise: Any) -> str:
    return repr(item.get("id", item.get("name", otherwise)) if isinstance(item, dict) else otherwise)


def _new_item(item: Any) -> str:
    return f"- {_item(item)}" if _bare(item) or _is_block(item) else dedent(_write(_styled([item])))


def _item_text(written: str, old: Any, new: Any, margin: str) -> str:
    if old == new:
        return written
    above, dash, item = re.split(rf"(?m)^({margin}- )", written, maxsplit=1)
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return above + _indented(dedent(_as_a_whole(dash + item, [old], [new])), margin)
    item = re.sub(rf"(?m)^{margin}[- ] ", "", dash + item)
    changed = _moved(item, old, new) or _item_by_item(item, old, new)
    return above + dash + indent(changed, f"{margin}  ").lstrip()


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
    earlier = {_identity(item, index): (written[index], item) for index, item in enumerate(old)}
    del written[len(new) :]
    for index, item in enumerate(new):
        merged = _merged(*earlier.pop(_identity(item, index), (None, None)), item)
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
