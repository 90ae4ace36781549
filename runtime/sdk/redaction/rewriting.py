"""Writes a pattern's tree as a pattern again: as it was, or for a text that will go on."""

from typing import TYPE_CHECKING

from runtime.sdk.redaction import syntax
from runtime.sdk.redaction.syntax import ENDLESS, Node

if TYPE_CHECKING:
    from regex import Pattern


def compiled(source: str) -> "Pattern[str]":
    import regex

    try:
        return regex.compile(source, cache_pattern=False)
    except regex.error as error:
        raise syntax.invalid(str(error).partition(" at position")[0]) from None  # which is not the author's


def closed(node: Node) -> str:
    """For a text that is complete."""
    match node:
        case syntax.Sequence(parts):
            return "".join(map(closed, parts))
        case syntax.Either(parts):
            return f"(?:{'|'.join(map(closed, parts))})"
        case syntax.Group(body, opening) | syntax.Look(body, opening):
            return f"{opening}{closed(body)})"
        case syntax.Repeat(body):
            return f"(?:{closed(body)}){_count(node.least, node.most)}{node.manner}"
        case _:
            return node.source


def open_ended(node: Node) -> str:
    """For a text that will go on: every step that would need to see more succeeds, at the text's end.

    The steps are tried in the original order. So a match that stops short of the end is final, whatever follows, and
    one that reaches the end marks the first place that is still undecided. The library's own partial matching cannot
    tell that: it prefers a complete match to an earlier or longer one that is unfinished.
    """
    match node:
        case syntax.Sequence(parts):
            return "".join(map(open_ended, parts))
        case syntax.Either(parts):
            return f"(?:{'|'.join(map(open_ended, parts))})"
        case syntax.Group(body, opening):
            return f"{opening}{open_ended(body)})"
        case syntax.Repeat(syntax.Character(source), least):
            return rf"(?:{closed(node)}|{source}{_count(0, least - 1)}+\Z)" if least else closed(node)
        case syntax.Repeat(body):
            return f"(?:{open_ended(body)}){_count(node.least, node.most)}{node.manner}"
        case syntax.Look(body, ahead=True):
            return rf"(?:(?>{open_ended(body)})\Z|{closed(node)})"
        case syntax.Backreference(source, (_, most)):
            return rf"(?:{source}|(?s:.){_count(0, max(most - 1, 0))}+\Z)"
        case syntax.Anchor(source) if "$" in source:  # also holds before a line break that ends the text
            return r"\n?\Z"
        case _:
            return rf"(?:\Z|{closed(node)})"


def shortcut(tree: Node) -> str:
    """Where `x+…` has failed, it fails in the rest of that run of x too. Trying would take quadratic time."""
    first = tree.parts[0] if isinstance(tree, syntax.Sequence) else tree
    match first.body if isinstance(first, syntax.Group) and first.opening != "(?>" else first:
        case syntax.Repeat(syntax.Character(source), most=syntax.ENDLESS):
            if not any(isinstance(node, syntax.Backreference) for node in syntax.walk(tree)):
                return rf"(?:\G|(?<!{source}))"
    return ""


def _count(least: int, most: int) -> str:
    return f"{{{least},{most if most < ENDLESS - 1 else ''}}}"
