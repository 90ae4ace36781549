"""Text files."""

import re
from collections.abc import Iterator

from runtime.knowledge.reading.blocks import LIST_MARK, Block, could_be_heading
from runtime.knowledge.reading.decoding import decoded
from runtime.knowledge.reading.delimited import delimited_blocks, regularity

_RULE = re.compile(r"\s*([-=_*~])\1{2,}")
_HASHES = re.compile(r"(#{1,6}) +(\S.*)")
_WRAPPED = re.compile(r"(?!.*\S(?:\t|   )).{55,120}(?<![.!?:。])")


def read(content: bytes) -> Iterator[Block]:
    text = decoded(content)
    # What a spreadsheet saves as "Unicode text" is a table.
    if regularity(text, "\t") > 0.9 and len(re.findall(r"(?m)^[^\t\n]{1,200}(?<![-*•.)])\t", text[:100_000])) > 1:
        return delimited_blocks(text, "\t")
    return _blocks(text)


def _blocks(text: str) -> Iterator[Block]:
    lines: list[str] = []
    for found in re.finditer(r"(?m)^.*$", text):
        line = found[0].rstrip()
        rule, hashes = _RULE.fullmatch(line), _HASHES.fullmatch(line)
        if rule and len(lines) == 1 and could_be_heading(lines[0]) and not LIST_MARK.match(lines[0]):
            yield Block("heading", lines.pop(), level=1 if rule[1] == "=" else 2)
        if lines and (not line or rule or hashes or LIST_MARK.match(line) or not _WRAPPED.fullmatch(lines[-1])):
            yield _joined(lines)
            lines = []
        if hashes:
            yield Block("heading", hashes[2], level=len(hashes[1]))
        elif line and not rule:
            lines.append(line)
    if lines:
        yield _joined(lines)


def _joined(lines: list[str]) -> Block:
    text = " ".join([lines[0], *map(str.strip, lines[1:])])
    return Block("item", text) if LIST_MARK.match(text) else Block("paragraph", text.strip())
