"""A script's text, which may be half typed. Monaco counts columns in UTF-16, `ast` in UTF-8, the rest in characters."""

import ast
import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from scripts_store.assist.messages import Span

# A string that is not closed reaches to the end of its line, or with three quotes to the end of the text.
_STRING_OR_COMMENT = re.compile(
    r"""\#.*
      | (?P<long>'{3}|"{3}) (?:\\[\s\S]|(?!(?P=long))[\s\S])*+ (?P<long_end>(?P=long))?
      | (?P<short>['"]) (?:\\[\s\S]|(?!(?P=short)).)*+ (?P<short_end>(?P=short))?""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Prose:
    """A string or a comment. The offsets leave out the quotes."""

    opening: int
    start: int
    end: int
    is_string: bool


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


class Source:
    def __init__(self, text: str) -> None:
        self.text = re.sub(r"\r\n?", "\n", text)
        self.lines = self.text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines[:-1])]

    def offset(self, line: int, characters: int) -> int:
        if line > len(self.lines):
            return len(self.text)
        return self._starts[line - 1] + min(characters, len(self.lines[line - 1]))

    def offset_of_cursor(self, line: int, column: int) -> int:
        return self._decoded_offset(line, 2 * (column - 1), "utf-16-le")

    def offsets_of(self, node: ast.expr | ast.stmt | ast.alias) -> tuple[int, int]:
        start = self._decoded_offset(node.lineno, node.col_offset, "utf-8")
        return start, self._decoded_offset(node.end_lineno or node.lineno, node.end_col_offset or 0, "utf-8")

    def _decoded_offset(self, line: int, size: int, encoding: str) -> int:
        before = "".join(self.lines[line - 1 : line]).encode(encoding)[:size]
        return self.offset(line, len(before.decode(encoding, "ignore")))

    def position(self, offset: int) -> tuple[int, int]:
        """The line, and how many characters of it come before the offset."""
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1]

    def line_before(self, offset: int) -> str:
        return self.text[offset - self.position(offset)[1] : offset]

    def span(self, start: int, end: int) -> Span:
        column, end_column = (utf16_length(self.line_before(offset)) + 1 for offset in (start, end))
        return Span(line=self.position(start)[0], column=column, end_line=self.position(end)[0], end_column=end_column)

    def span_of_line(self, line: int) -> Span:
        line = max(1, min(line, len(self.lines)))
        text = self.lines[line - 1]
        return self.span(self.offset(line, len(text) - len(text.lstrip())), self.offset(line, len(text)))

    def word_at(self, offset: int) -> tuple[int, int]:
        start = end = offset
        while start and f"_{self.text[start - 1]}".isidentifier():
            start -= 1
        while end < len(self.text) and f"_{self.text[end]}".isidentifier():
            end += 1
        return start, end

    def prose_at(self, offset: int) -> Prose | None:
        return next((prose for prose in self._prose if prose.start <= offset <= prose.end), None)

    def is_code(self, offset: int) -> bool:
        """The braces of an f-string hold code."""
        if not (prose := self.prose_at(offset)):
            return True
        formatted = prose.is_string and re.search(r"(?i)\b(f|fr|rf)$", self.line_before(prose.opening))
        before = self.text[prose.start : offset].replace("{{", "")
        return bool(formatted) and before.rfind("{") > before.rfind("}")

    @cached_property
    def code(self) -> str:
        """The text with blanks for all that strings and comments hold."""
        pieces, done = [], 0
        for prose in self._prose:
            start = prose.start if prose.is_string else prose.opening
            pieces += [self.text[done:start], " " * (prose.end - start)]
            done = prose.end
        return "".join(pieces) + self.text[done:]

    @cached_property
    def _prose(self) -> list[Prose]:
        found = []
        for match in _STRING_OR_COMMENT.finditer(self.text):
            opening, closing = match["long"] or match["short"] or "#", match["long_end"] or match["short_end"] or ""
            found.append(Prose(match.start(), match.start() + len(opening), match.end() - len(closing), opening != "#"))
        return found
