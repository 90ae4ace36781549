"""What the template engine's fuel does not bound: its parser's depth, a few methods, and lists made of lists."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from runtime.bot.comparing import STRING
from runtime.translation import tr

MAX_CODE_CHARACTERS = 10_000
MAX_COPIES = 100

_PIECES = re.compile(
    rf"""\{{\#.*?(?:\#\}}|\Z) | \{{%[-+]?\s*+raw\s*+[-+]?%\}}.*?(?:\{{%[-+]?\s*+endraw\s*+[-+]?%\}}|\Z)
    | (?P<tag> \{{\{{ (?:{STRING} | \{{ (?:{STRING}|[^{{}}])*+ \}} | (?!\}}\}}).)*+ (?:\}}\}})?
             | \{{% (?:{STRING} | (?!%\}}).)*+ (?:%\}})? )""",
    re.VERBOSE | re.DOTALL,
)
_STRINGS = re.compile(STRING, re.VERBOSE | re.DOTALL)
_UNBOUNDED = re.compile(
    r"^\{%[-+]?\s*(macro|call)\b|\b(recursive)\s*[-+]?%\}"
    r"|\.\s*(format|count|index|append|extend|insert|remove|pop|popitem|clear|update|setdefault|sort|reverse)\s*\("
)
_BINDING = re.compile(r"\{%[-+]?\s*(?:set|with|for)\b(.*?)(?:=|\bin\b)(.*)", re.DOTALL)
_NAME = re.compile(r"(?<![\w.|])(?!(?:and|or|not|in|is|if|elif|else)\b)[^\W\d]\w*")
_TIMES = re.compile(r"(?<!\*)\*(?!\*)")
_OPERAND_START = re.compile(r"[\s-]*(?:\d[\d_]*(?:\.\d+)?(?:[eE][-+]?\d+)?|\w+|(?:\"\s*\"\s*)+)?")
_OPERAND_STEP = re.compile(r"\s*(?:[.|]\s*\w+|(?P<opening>[(\[]))")


def tags(template: str) -> Iterator[str]:
    return (piece["tag"] for piece in _PIECES.finditer(template) if piece["tag"])


def with_tags(rewritten: Callable[[str], str], template: str) -> str:
    return _PIECES.sub(lambda piece: rewritten(piece[0]) if piece["tag"] else piece[0], template)


def code_of(tag: str) -> str:
    """With its strings blanked, so that all else stays in its place."""
    return _STRINGS.sub(lambda string: f'"{" " * (len(string[0]) - 2)}"', tag)


def check_limits(template: str) -> None:
    """Raises ValueError."""
    codes = [code_of(tag) for tag in tags(template)]
    if sum(len(code) - code.count(" ") for code in codes) > MAX_CODE_CHARACTERS:
        raise ValueError(tr("a template has at most {limit:,} characters of code", limit=MAX_CODE_CHARACTERS))
    copies: dict[str, int] = {}
    for code in codes:
        if found := _UNBOUNDED.search(code):
            raise ValueError(tr("a template cannot use {name!r}; use a script", name=found[found.lastindex or 0]))
        # A variable counts for all the values that went into it, or `set a = [a, a]` would double at no cost.
        binding = _BINDING.match(code)
        total = sum(copies.get(name, 1) for name in _NAME.findall(binding[2] if binding else code))
        if total > MAX_COPIES:
            raise ValueError(tr("an expression combines at most {limit} values", limit=MAX_COPIES))
        if binding:
            copies |= {name: max(total, copies.get(name, 1)) for name in _NAME.findall(binding[1])}


def with_checked_factors(tag: str) -> str:
    """Both sides of each `*` go through `factor`."""
    code = code_of(tag)
    places = {place for times in _TIMES.finditer(code) for place in (times.start(), _operand_end(code, times.end()))}
    for place in sorted(places, reverse=True):
        tag = f"{tag[:place]}|_factor {tag[place:]}"
    return tag


def _operand_end(code: str, start: int) -> int:
    begun = _OPERAND_START.match(code, start)
    end = begun.end() if begun else start
    while step := _OPERAND_STEP.match(code, end):
        end, depth = step.end(), int(bool(step["opening"]))
        while depth and end < len(code):
            depth += (code[end] in "([") - (code[end] in ")]")
            end += 1
    return end


def factor(value: Any) -> Any:
    if isinstance(value, list | tuple):
        raise ValueError(tr("a list cannot be multiplied"))
    return value
