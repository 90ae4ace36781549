"""Blocks become passages that can each be shown alone."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from runtime.knowledge.reading.blocks import Block, cleaned, one_line
from runtime.knowledge.reading.cutting import cut_at, shortened

SHORT, FULL, LONGEST = 200, 800, 1000
LONGEST_TITLE, LONGEST_PATH = 160, 400

_QUESTION = re.compile(r"(?:Q|F|Question|Frage)\s?\d*\s?[:：]|.{0,300}[?？]$")
_LEADS_ON = re.compile(r".{0,300}[:：]$|[^.!。:\n]{1,60}$")


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    heading: str  # the path of headings above it, or the name of its sheet
    page: int | None  # from 1, for PDFs


@dataclass(slots=True)
class _Heading:
    text: str
    level: int
    page: int | None
    shown: bool = False


def packed(blocks: Iterable[Block]) -> Iterator[Passage]:
    above: list[_Heading] = []
    for run in _runs(blocks):
        first = run[0]
        if first.kind == "heading":
            yield from _leave(above, first.level)
            title = one_line(first.text)
            above.append(_Heading(shortened(title, LONGEST_TITLE), first.level, first.page))
            if len(title) <= LONGEST_TITLE:
                continue
        path = _path(above)
        for text in _texts(run):
            yield Passage(text, path, first.page)
    yield from _leave(above, 0)


def _runs(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    """Blocks that may share a passage. A heading or a record is a run of its own."""
    run: list[Block] = []
    for raw in blocks:
        text = cleaned(raw.text).rstrip()
        if not text:
            continue
        block = raw if text == raw.text and not raw.title else replace(raw, text=text, title=cleaned(raw.title))
        alone = block.kind in ("heading", "record")
        # An endless section is handed on in parts, so that the limit on passages is met early.
        if run and (alone or block.page != run[0].page or len(run) >= 10_000):
            yield run
            run = []
        if alone:
            yield [block]
        else:
            run.append(block)
    if run:
        yield run


def _leave(above: list[_Heading], level: int) -> Iterator[Passage]:
    """Ends the sections from `level` down. A heading that no passage has shown becomes one."""
    while above and above[-1].level >= level:
        if not above[-1].shown:
            yield Passage(above[-1].text, _path(above), above[-1].page)
        above.pop()


def _path(above: list[_Heading]) -> str:
    """The nearest headings that fit, which count as shown from now on."""
    kept: list[str] = []
    for heading in reversed(above):
        if heading.text not in kept[-1:]:
            if sum(len(text) + 3 for text in kept) + len(heading.text) > LONGEST_PATH:
                break
            kept.append(heading.text)
        heading.shown = True
    return " › ".join(reversed(kept))


def _asks(block: Block) -> bool:
    return block.kind == "paragraph" and bool(_QUESTION.match(block.text))


def _groups(run: list[Block]) -> Iterator[list[Block]]:
    """Blocks that belong together: a question and its answer, a list or table and the line before it."""
    group = [run[0]]
    for block in run[1:]:
        last = group[-1]
        if block.kind == "paragraph":
            tied = _asks(last) or (last.kind == "paragraph" and bool(_LEADS_ON.match(last.text)) and not _asks(block))
        else:
            tied = last.kind == "paragraph" or (last.kind, last.title) == (block.kind, block.title)
        if not tied:
            yield group
            group = []
        group.append(block)
    yield group


def _texts(run: list[Block]) -> Iterator[str]:
    text = ""
    for group in _groups(run):
        lines = list(_lines(group))
        size = len(text) + sum(len(line) + 1 for line, _ in lines)
        if text and (_asks(group[0]) or size > (FULL if len(text) >= SHORT else LONGEST)):
            yield text
            size, text = size - len(text), ""
        most = LONGEST if size <= LONGEST + 1 else FULL
        for line, reminder in lines:
            if len(text) >= SHORT and len(text) + 1 + len(line) > most and not text.endswith(("?", ":")):
                yield text
                text = reminder
            *full, text = _continued(text, line, reminder)
            yield from full
    yield text


def _lines(group: list[Block]) -> Iterator[tuple[str, str]]:
    """Each line, with what a passage repeats if it begins there: the table's title, or the line before the list."""
    introduction, title = "", ""
    for block in group:
        if block.title and block.title != title:
            yield block.title, ""
        title = block.title
        yield block.text, title or introduction
        if block.kind == "paragraph" and (_asks(block) or block.text.endswith((":", "："))):
            introduction = block.text if len(block.text) <= LONGEST_TITLE else ""


def _continued(text: str, line: str, reminder: str) -> Iterator[str]:
    """`text` with one more line, in pieces if that is too long. The last piece may still grow."""
    start = 0
    if len(text) > FULL - SHORT and len(text) + 1 + len(line) > LONGEST:
        yield text
        text = reminder
    while len(text) + bool(text) + len(line) - start > LONGEST:
        end = cut_at(line, start, FULL - len(text))
        if piece := line[start:end].strip():
            yield f"{text}\n{piece}" if text else piece
            text = reminder
        start = end
    rest = line[start:].lstrip() if start or not text else line
    yield f"{text}\n{rest}" if text else rest
