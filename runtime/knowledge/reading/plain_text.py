"""Text files."""

import re
from collections.abc import Iterator

from runtime.knowledge.reading.blocks import LIST_MARK, LOWEST_LEVEL, Block, could_be_heading
from runtime.knowledge.reading.decoding import decoded
from runtime.knowledge.reading.delimited import delimited_blocks, regularity

_RULE = re.compile(r"\s*([-=_*~])\1+")
_HASHES = re.compile(r"(#{1,6}) +(\S.*)")
_LABEL = re.compile(r"[^\W\d][^\d:?]{1,39}")
_SENTENCE = re.compile(r"\s*[A-ZÄÖÜ](?:.{55}|.{15,}[.!?]$)")
_WRAPPED = re.compile(r"(?!.*\S(?:\t|   )).{55,120}(?<![.!?:。])")


def read(content: bytes) -> Iterator[Block]:
    text = decoded(content)
    # What a spreadsheet saves as "Unicode text" is a table.
    if regularity(text, "\t") > 0.9 and len(re.findall(r"(?m)^[^\t\n]{1,200}(?<![-*•.)])\t", text[:100_000])) > 1:
        return delimited_blocks(text, "\t")
    return _blocks(text)


def _blocks(text: str) -> Iterator[Block]:
    lines = [line.rstrip() for line in text.split("\n")]
    wrapped: list[str] = []
    for at, line in enumerate(lines):
        heading = _heading(lines, at)
        if _RULE.fullmatch(line):
            line = ""
        if wrapped and (not line or heading or LIST_MARK.match(line) or not _WRAPPED.fullmatch(wrapped[-1])):
            yield _joined(wrapped)
            wrapped = []
        if heading:
            yield heading
        elif line:
            wrapped.append(line)
    if wrapped:
        yield _joined(wrapped)


def _heading(lines: list[str], at: int) -> Block | None:
    """A line after "#", one that is underlined, or a few words that stand alone above a sentence."""
    line = lines[at].strip()
    if hashes := _HASHES.fullmatch(line):
        return Block("heading", hashes[2], level=len(hashes[1]))
    apart = at == 0 or not lines[at - 1] or _RULE.fullmatch(lines[at - 1])
    if not apart or not could_be_heading(line) or line.startswith(("- ", "* ", "• ")):
        return None
    below = [*lines[at + 1 : at + 3], "", ""]
    if rule := _RULE.fullmatch(below[0]):
        return Block("heading", line, level=1 if rule[1] == "=" else 2)
    if _LABEL.fullmatch(line) and _SENTENCE.match(below[0] or below[1]):
        return Block("heading", line, level=LOWEST_LEVEL - line.isupper())
    return None


def _joined(lines: list[str]) -> Block:
    text = " ".join([lines[0], *map(str.strip, lines[1:])])
    return Block("item", text) if LIST_MARK.match(text) else Block("paragraph", text.strip())
