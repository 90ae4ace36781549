"""Renames within templates and conditions, token by token. Plain text, comments and raw blocks stay as they are."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from flows_editor.renaming.results import Rewritten
from runtime.bot.comparing import STRING
from runtime.translation import tr

KEYWORDS = {"and", "or", "not", "in", "is", "if", "else", "true", "false", "none", "True", "False", "None"}
_FLAGS = re.VERBOSE | re.DOTALL
_PIECES = re.compile(
    rf"""\{{\#.*?(?:\#\}}|\Z)
    | \{{%[-+]?\s*raw\s*[-+]?%\}} .*? (?:\{{%[-+]?\s*endraw\s*[-+]?%\}}|\Z)
    | \{{\{{ (?P<expression> (?:{STRING}|(?!\}}\}}).)*+ )
    | \{{%[-+]? (?P<statement> (?:{STRING}|(?!%\}}).)*+ )""",
    _FLAGS,
)
_TOKEN = re.compile(rf"{STRING} | \w+ | [=!<>]= | \S", _FLAGS)


class _Tag(NamedTuple):
    tokens: list[re.Match[str]]
    is_statement: bool

    def word(self, index: int) -> str:
        return self.tokens[index][0] if 0 <= index < len(self.tokens) else ""

    def is_variable(self, index: int) -> bool:
        """Not an attribute, a filter, a test, the name of an argument or the statement's own word."""
        before = self.word(index - 1)
        is_test = before == "is" or (before == "not" and self.word(index - 2) == "is")
        is_verb = self.is_statement and (index == 0 or (index == 1 and before == "filter"))
        return not (is_test or is_verb or before in (".", "|") or self.word(index + 1) in ("=", "("))

    def own_names(self) -> set[str]:
        words = [token[0] for token in self.tokens]
        if not self.is_statement or self.word(0) not in ("for", "set", "with", "macro"):
            return set()
        if self.word(0) == "with":
            return {word for index, word in enumerate(words) if self.word(index + 1) == "="}
        return set(words[1 : next((index for index, word in enumerate(words) if word in ("in", "=")), None)])


def _tags(text: str, is_condition: bool) -> list[_Tag]:
    if is_condition:
        return [_Tag(list(_TOKEN.finditer(text)), is_statement=False)]
    pieces = ((piece, piece.lastgroup) for piece in _PIECES.finditer(text))
    return [_Tag(list(_TOKEN.finditer(text, *piece.span(kind))), kind == "statement") for piece, kind in pieces if kind]


def _found(tags: list[_Tag], fits: Callable[[_Tag, int], bool]) -> Iterator[re.Match[str]]:
    return (token for tag in tags for index, token in enumerate(tag.tokens) if fits(tag, index))


def rename_variable(text: str, old: str, new: str, is_condition: bool) -> Rewritten:
    tags = _tags(text, is_condition)
    found = list(_found(tags, lambda tag, index: tag.word(index) == old and tag.is_variable(index)))
    if found and (clash := {old, new} & {name for tag in tags for name in tag.own_names()}):
        return Rewritten(text, tr("The template has a variable of its own named {name}.", name=min(clash)))
    for token in reversed(found):
        text = text[: token.start()] + new + text[token.end() :]
    return Rewritten(text)


def rename_compared(text: str, variable: str, old: str, new: str, is_condition: bool) -> Rewritten:
    """Renames the text that a variable is compared with, as in `latest_intent == 'book'` or `in ['book', 'ask']`."""

    def is_compared(tag: _Tag, index: int) -> bool:
        if tag.word(index) not in (f"'{old}'", f'"{old}"'):
            return False
        if tag.word(index + 1) in ("==", "!=") and tag.word(index + 2) == variable:
            return True
        while tag.word(index - 1) in (",", "[", "(") or tag.word(index - 1)[:1] in ("'", '"'):
            index -= 1
        left = index - 3 if tag.word(index - 2) == "not" else index - 2
        return tag.word(index - 1) in ("==", "!=", "in") and tag.word(left) == variable

    for token in reversed(list(_found(_tags(text, is_condition), is_compared))):
        quote = token[0][0]
        escaped = new.replace("\\", "\\\\").replace(quote, f"\\{quote}")
        text = text[: token.start() + 1] + escaped + text[token.end() - 1 :]
    return Rewritten(text)
