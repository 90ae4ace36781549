"""The tokens inside the tags of a template. Plain text, comments and raw blocks have none."""

import re
from typing import NamedTuple

from runtime.bot.comparing import STRING

_FLAGS = re.VERBOSE | re.DOTALL
_PIECES = re.compile(
    rf"""\{{\#.*?(?:\#\}}|\Z)
    | \{{%[-+]?\s*raw\s*[-+]?%\}} .*? (?:\{{%[-+]?\s*endraw\s*[-+]?%\}}|\Z)
    | \{{\{{ (?P<expression> (?:{STRING}|(?!\}}\}}).)*+ )
    | \{{%[-+]? (?P<statement> (?:{STRING}|(?!%\}}).)*+ )""",
    _FLAGS,
)
_TOKEN = re.compile(rf"{STRING} | \w+ | [=!<>]= | \S", _FLAGS)
KEYWORDS = frozenset(["and", "or", "not", "in", "is", "if", "else", "true", "false", "none", "True", "False", "None"])


class Tag(NamedTuple):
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


def tags_of(text: str, is_condition: bool) -> list[Tag]:
    if is_condition:
        return [Tag(list(_TOKEN.finditer(text)), is_statement=False)]
    pieces = ((piece, piece.lastgroup) for piece in _PIECES.finditer(text))
    return [Tag(list(_TOKEN.finditer(text, *piece.span(kind))), kind == "statement") for piece, kind in pieces if kind]


def variables_in(template: str) -> set[str]:
    """Those that it binds itself too."""
    words = (
        token[0] for tag in tags_of(template, False) for index, token in enumerate(tag.tokens) if tag.is_variable(index)
    )
    return set(filter(str.isidentifier, words)) - KEYWORDS
