"""A regular expression as a tree. Python's own parser reads it, and no other module knows that parser's output."""

import importlib
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from runtime.sdk.redaction.rules import BadPattern
from runtime.translation import tr
from runtime.translation.libraries import reworded

ENDLESS = 10**9
# Python's parser does not know \p{L} and [:alpha:]. A private-use character stands in for each while it reads.
_NAMED_CLASS = re.compile(r"(\\[pP](?:\{[^{}]*\}|[A-Z])|(?<=.)\[:\^?[a-z]+:\](?=.*\]))|\\.", re.DOTALL)
_STAND_IN = 0x10F000
_CATEGORIES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w", "NOT_DIGIT": r"\D", "NOT_SPACE": r"\S", "NOT_WORD": r"\W"}
_ANCHORS = {"BEGINNING": r"\A", "END": "$", "BOUNDARY": r"\b", "NON_BOUNDARY": r"\B"}
_ANCHORS |= {"BEGINNING_STRING": r"\A", "END_STRING": r"\Z"}
_LINE_ANCHORS = {"BEGINNING": r"(?<![^\n])", "END": r"(?![^\n])"}
_REPEATS = {"MAX_REPEAT": "", "MIN_REPEAT": "?", "POSSESSIVE_REPEAT": "+"}


@dataclass(frozen=True)
class Character:
    source: str
    examples: str = ""
    """Those that the source names."""


@dataclass(frozen=True)
class Anchor:
    source: str


@dataclass(frozen=True)
class Backreference:
    source: str
    widths: tuple[int, int]


@dataclass(frozen=True)
class Sequence:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Either:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Group:
    body: "Node"
    opening: str


@dataclass(frozen=True)
class Look:
    body: "Node"
    opening: str
    ahead: bool


@dataclass(frozen=True)
class Repeat:
    body: "Node"
    least: int
    most: int
    manner: str
    """Empty, `?` for lazy or `+` for possessive."""


Node = Character | Anchor | Backreference | Sequence | Either | Group | Look | Repeat


def parse(pattern: str) -> Node:
    try:
        return _Parser(pattern).tree
    except (re.error, RecursionError, OverflowError) as error:
        raise invalid(error) from None


def invalid(error: Exception | str) -> BadPattern:
    return BadPattern(tr("not a valid pattern: {cause}", cause=reworded("regex", str(error))))


def walk(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Sequence | Either):
        for part in node.parts:
            yield from walk(part)
    elif isinstance(node, Group | Look | Repeat):
        yield from walk(node.body)


def widths(node: Node) -> tuple[int, int]:
    """The fewest and the most characters that it matches."""
    match node:
        case Character():
            return 1, 1
        case Backreference():
            return node.widths
        case Sequence(parts) | Either(parts) if parts:
            least, most = zip(*map(widths, parts), strict=True)
            return (sum(least), sum(most)) if isinstance(node, Sequence) else (min(least), max(most))
        case Group(body):
            return widths(body)
        case Repeat(body):
            shortest, longest = widths(body)
            return shortest * node.least, longest * node.most
    return 0, 0


class _Parser:
    def __init__(self, pattern: str) -> None:
        self._classes: dict[int, str] = {}
        self._groups: dict[int, Node] = {}
        with warnings.catch_warnings(action="ignore"):  # of what `[[` may mean in a later Python
            parsed = importlib.import_module("re._parser").parse(_NAMED_CLASS.sub(self._stand_in, pattern))
        self.tree = self._sequence(parsed, parsed.state.flags)

    def _stand_in(self, found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        self._classes[code := _STAND_IN + len(self._classes)] = found[1]
        return chr(code)

    def _sequence(self, items: Any, flags: int) -> Node:
        parts = tuple(self._node(str(kind), value, flags) for kind, value in items)
        return parts[0] if len(parts) == 1 else Sequence(parts)

    def _node(self, kind: str, value: Any, flags: int) -> Node:
        if kind in _REPEATS:
            return Repeat(self._sequence(value[2], flags), value[0], min(int(value[1]), ENDLESS), _REPEATS[kind])
        match kind:
            case "BRANCH":
                return Either(tuple(self._sequence(branch, flags) for branch in value[1]))
            case "SUBPATTERN":
                number, added, removed, items = value
                self._groups[number] = body = self._sequence(items, (flags | added) & ~removed)
                return Group(body, f"(?P<g{number}>") if number else body
            case "ATOMIC_GROUP":
                return Group(self._sequence(value, flags), "(?>")
            case "ASSERT" | "ASSERT_NOT":
                opening = f"(?{'<' if value[0] < 0 else ''}{'=' if kind == 'ASSERT' else '!'}"
                return Look(self._sequence(value[1], flags), opening, ahead=value[0] > 0)
            case "GROUPREF":
                return Backreference(_flagged(f"(?P=g{value})", flags), widths(self._groups[value]))
            case "AT":
                anchors = _ANCHORS | _LINE_ANCHORS if flags & re.MULTILINE else _ANCHORS
                return Anchor(_flagged(anchors[str(value).removeprefix("AT_")], flags & re.ASCII))
        return self._character(kind, value, flags)

    def _character(self, kind: str, value: Any, flags: int) -> Character:
        if kind == "ANY":
            return Character("(?s:.)" if flags & re.DOTALL else ".")
        if kind not in ("IN", "LITERAL", "NOT_LITERAL"):
            raise BadPattern(tr("conditions such as (?(1)…) and (?!) cannot be used here"))
        source, examples = "^" if kind == "NOT_LITERAL" else "", ""
        for member, content in value if kind == "IN" else [("LITERAL", value)]:
            if str(member) == "NEGATE":
                source += "^"
            elif str(member) == "CATEGORY":
                source += _CATEGORIES[str(content).removeprefix("CATEGORY_")]
            else:
                codes = content if str(member) == "RANGE" else [content]
                source += "-".join(self._classes.get(code) or f"\\U{code:08x}" for code in codes)
                examples += "".join(map(chr, codes))
        return Character(_flagged(f"[{source}]", flags), examples)


def _flagged(source: str, flags: int) -> str:
    letters = ("i" if flags & re.IGNORECASE else "") + ("a" if flags & re.ASCII else "")
    return f"(?{letters}:{source})" if letters else source
