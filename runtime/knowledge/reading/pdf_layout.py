"""The spans of a PDF page become headings, paragraphs and the rows of tables."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from runtime.knowledge.reading.blocks import LIST_MARK, RAISED_DIGITS, Block, could_be_heading, level_by_size
from runtime.knowledge.reading.pdf_spans import Span
from runtime.knowledge.reading.tables import Cell, has_header, table_blocks, unlabelled

_Cell = list[Span]  # its lines
_Row = list[_Cell]

_TALLEST_CELL = 12  # lines; text that goes on further up than that is in another column of the page
_MOST_COLUMNS = 60
_CONJUNCTION = re.compile(r"(?:und|oder|bzw|sowie|bis|and|or|to)\b")
_COMPOUND = re.compile(r"\b\w+-\w+")
_UNSPACED = re.compile("[\u3000-\u30ff\u4e00-\u9fff\uff00-\uff60]{2}")  # Chinese and Japanese
_FOOTNOTE = re.compile(r"(\d{1,2}) ?(\D.*)")
_LAST_WORD = re.compile(r"(\w{1,40})[-‐\xad]$")


class Layout:
    """Knows what the pages of one document have in common."""

    def __init__(self) -> None:
        self._sizes: Counter[float] = Counter()
        self._steps: Counter[float] = Counter()
        self._body_size, self._step = 0.0, 1.2  # of the usual type, and from one of its lines to the next in ems
        self._compounds: set[str] = set()  # words that are written with a hyphen inside a line
        self._header: _Row | None = None  # of the last table, which may go on below a subheading or on the next page

    def learn(self, spans: list[Span]) -> None:
        for span in spans:
            self._sizes[span.size] += len(span.text)
            if "-" in span.text:
                self._compounds.update(_COMPOUND.findall(span.text.lower()))
        for above, below in pairwise(spans):
            if len(above.text) > 30 and _runs_on(above, below) and 1 <= _step(above, below) < 2.6:
                self._steps[round(_step(above, below), 1)] += 1
        self._body_size = max(self._sizes, key=self._sizes.__getitem__, default=0)
        self._step = max(self._steps, key=self._steps.__getitem__, default=self._step)

    def blocks(self, spans: list[Span]) -> list[Block]:
        blocks: list[Block] = []
        for rows in _parts(_rows(list(_by_column(spans)))):
            if len(rows[0]) > 1 and (len(rows) > 1 or sum(len(cell) > 2 for cell in rows[0]) < 2):
                blocks += self._table(rows)
                continue
            for stack in _stacks([span for row in rows for cell in row for span in cell], self._step):
                for block in self._text(stack):
                    if not (stack[0].size < self._body_size and _placed_as_footnote(block, blocks)):
                        blocks.append(block)
        return blocks

    def is_large(self, span: Span) -> bool:
        return span.size > self._body_size * 1.12

    def joined(self, lines: list[str]) -> str:
        """Lines as running text, with the words mended that a line's end divided."""
        parts = []
        for line, following in pairwise([*lines, ""]):
            divided = _LAST_WORD.search(line[-41:])
            if not divided or not following or _CONJUNCTION.match(following):
                parts.append(line if _UNSPACED.fullmatch(line[-1:] + following[:1]) else f"{line} ")
                continue
            compound = f"{divided[1]}-{re.split(r'[^a-zäöüß]', following, maxsplit=1)[0]}".lower()
            whole = following[0].islower() and len(divided[1]) > 1 and divided[1][-1].isalpha()
            parts.append(line[:-1] if whole and compound not in self._compounds else line)
        return "".join(parts).rstrip()

    def _text(self, stack: list[Span]) -> Iterator[Block]:
        first = stack[0]
        if len(stack) <= 3 and (self.is_large(first) or (first.bold and first.size > self._body_size * 0.9)):
            text = self.joined([span.text for span in stack])
            if could_be_heading(text) and not text.startswith("- ") and " … " not in text:
                self._header = None if self.is_large(first) else self._header
                yield Block("heading", text.rstrip(": "), level=level_by_size(first.size))
                return
        if len(stack) > 1 or len(first.text) > 60:
            self._header = None
        for paragraph in _paragraphs(stack):
            text = self.joined([span.text for span in paragraph])
            yield Block("item" if LIST_MARK.match(text) else "paragraph", text)

    def _table(self, rows: list[_Row]) -> Iterator[Block]:
        header = self._header
        if header and not _is_bold(rows[0]) and _lines_up(header, max(rows, key=len)):
            rows = [header, *rows]
        columns = _columns(rows)
        table = [
            [
                Cell(self.joined([span.text for span in cell]), *_place(cell, columns), stressed=_is_bold([cell]))
                for cell in row
            ]
            for row in rows
        ]
        # Text that merely stands side by side must not be labelled with its first line.
        regular = all(len({cell.column for cell in row}) == len(row) for row in table)
        regular = regular and (_is_bold(rows[0]) or sum(len(row) == len(rows[0]) for row in rows) > len(rows) * 0.7)
        self._header = rows[0] if regular and has_header(table) else None
        if self._header:
            return table_blocks(table, "row")
        return (Block("row", unlabelled(row)) for row in table)


def _placed_as_footnote(note: Block, above: list[Block]) -> bool:
    """Moves a footnote to its mark, if that is among the blocks above it."""
    if found := _FOOTNOTE.fullmatch(note.text):
        mark = re.compile(rf"(?<=[^\s⁰¹²³⁴-⁹])(?<!\bm)(?<!\b[ck]m) ?{found[1].translate(RAISED_DIGITS)}(?![⁰¹²³⁴-⁹])")
        for at in range(max(len(above) - 200, 0), len(above)):
            if above[at].kind != "heading" and len(parts := mark.split(above[at].text, maxsplit=1)) > 1:
                above[at] = replace(above[at], text=f"{parts[0]} [{found[2]}]{parts[1]}")
                return True
    return False


def _step(above: Span, below: Span) -> float:
    return (above.y - below.y) / below.size


def _runs_on(above: Span, below: Span) -> bool:
    return above.text[-1] not in ".!?:" and below.text[0].islower()


def _is_bold(row: _Row) -> bool:
    return all(span.bold for cell in row for span in cell)


def _extent(cell: _Cell) -> tuple[float, float]:
    return min(span.left for span in cell), max(span.right for span in cell)


def _is_beside(span: Span, before: Span) -> bool:
    return span.left >= before.right - 1 and span.y > before.y - 0.6 * span.size


def _by_column(spans: list[Span]) -> Iterator[Span]:
    """Some programs draw two columns of prose line by line, from the left one across to the right one."""
    at = 0
    while at < len(spans):
        end = at
        while end + 1 < len(spans) and _are_prose(*spans[end : end + 2]) and abs(spans[end].left - spans[at].left) < 20:
            end += 2
        left, right = spans[at:end:2], spans[at + 1 : end : 2]
        running_on = sum(_runs_on(above, below) for above, below in pairwise(left))
        if len(left) >= 3 and running_on >= len(left) / 4:
            while end < len(spans) and spans[end].right < right[0].left and 0 < _step(left[-1], spans[end]) < 2:
                left.append(spans[end])
                end += 1
            yield from (*left, *right)
        else:
            end = max(end, at + 1)
            yield from spans[at:end]
        at = end


def _are_prose(left: Span, right: Span) -> bool:
    return _is_beside(right, left) and abs(left.y - right.y) < left.size and len(left.text) + len(right.text) > 30


def _rows(spans: list[Span]) -> list[_Row]:
    """A table is drawn cell by cell: down through a cell's lines, then up and to the right. Other lines stay alone."""
    rows: list[_Row] = []
    for at, span in enumerate(spans):
        before = spans[at - 1]
        if at and _is_beside(span, before) and span.y - before.y < _TALLEST_CELL * 1.2 * span.size:
            if len(rows[-1]) == 1:
                rows.append([_first_cell(rows, span)])
            if len(rows[-1]) < _MOST_COLUMNS:
                rows[-1].append([])
            rows[-1][-1].append(span)
        elif at and len(rows[-1]) > 1 and _goes_on_in_cell(span, rows[-1]):
            rows[-1][-1].append(span)
        else:
            rows.append([[span]])
    return rows


def _parts(rows: list[_Row]) -> Iterator[list[_Row]]:
    """Running text, and the rows of each table."""
    part: list[_Row] = []
    for row in rows:
        in_table = len(row) > 1
        if part and (in_table != (len(part[-1]) > 1) or (in_table and not _follows(row, part[-1]))):
            yield part
            part = []
        part.append(row)
    if part:
        yield part


def _follows(row: _Row, above: _Row) -> bool:
    lowest = min((cell[-1] for cell in above), key=lambda span: span.y)
    highest = max((cell[0] for cell in row), key=lambda span: span.y)
    return highest.y < above[0][0].y and _step(lowest, highest) < 4.5


def _goes_on_in_cell(span: Span, row: _Row) -> bool:
    last = row[-1][-1]
    return span.left >= row[-2][-1].right and span.left > row[-2][0].right and 0 < last.y - span.y < 2 * span.size


def _first_cell(rows: list[_Row], second: Span) -> _Cell:
    """Takes back the lines that turn out to be a row's first cell. The second may be at its top or its middle."""
    cell = rows.pop()[0]
    reach = second.y + max(second.y - cell[0].y, 0) + 0.5 * second.size
    while rows and len(rows[-1]) == 1:
        line = rows[-1][0][0]
        above_second = line.y > second.y + 0.5 * second.size
        apart = line.y - cell[0].y > 1.35 * line.size or line.bold != cell[0].bold
        if line.right > second.left or not cell[0].y < line.y <= reach or (above_second and apart):
            break
        cell.insert(0, rows.pop()[0][0])
    return cell


def _columns(rows: list[_Row]) -> list[tuple[float, float]]:
    """From the rows that have a cell in each."""
    most = max(map(len, rows))
    return [_extent([span for row in rows if len(row) == most for span in row[at]]) for at in range(most)]


def _place(cell: _Cell, columns: list[tuple[float, float]]) -> tuple[int, int]:
    """The first column that a cell is in, and their number."""
    left, right = _extent(cell)
    overlaps = [min(right, end) - max(left, start) for start, end in columns]
    inside = [at for at, (start, end) in enumerate(columns) if start <= left and right <= end]
    touched = inside[:1] or [at for at, overlap in enumerate(overlaps) if overlap > 0]
    return (touched[0], len(touched)) if touched else (overlaps.index(max(overlaps)), 1)


def _lines_up(header: _Row, row: _Row) -> bool:
    columns = list(map(_extent, header))
    return len(row) == len(header) and all(_place(cell, columns) == (at, 1) for at, cell in enumerate(row))


def _stacks(spans: list[Span], usual_step: float) -> Iterator[list[Span]]:
    """Lines of one type, each close below the last or at the top of the next column."""
    stack = [spans[0]]
    for above, span in pairwise(spans):
        step = _step(above, span)
        next_column = step < 0 and span.left > above.right and above.text[-1] not in ".!?:"
        same_type = abs(span.size - above.size) < 0.6 and span.bold == above.bold
        same_type = same_type or (len(above.text) > 50 and _runs_on(above, span) and abs(span.size - above.size) < 2)
        if not same_type or not (0 < step < max(usual_step * 1.2, 1.45) or next_column):
            yield stack
            stack = []
        stack.append(span)
    yield stack


def _paragraphs(stack: list[Span]) -> Iterator[list[Span]]:
    """A line ends its paragraph if the next word would have fitted into it."""
    widest = max(span.right - span.left for span in stack)
    paragraph = [stack[0]]
    for above, span in pairwise(stack):
        word = (span.right - span.left) * (len(span.text.split(" ", 1)[0]) + 1) / len(span.text)
        full = above.right - above.left + word > widest * 0.85 and widest > 14 * above.size
        runs_on = _runs_on(above, span) or _LAST_WORD.search(above.text[-41:])
        asks = above.text[-1] == "?" or (above.text[-1] in ".!" and span.text[-1] == "?")
        # A line of prose, too, may begin with a dash or with "3. Mai".
        in_sentence = (
            full and above.text[-1].isalpha() and span.text[0] != "-" and not LIST_MARK.match(paragraph[0].text)
        )
        if (LIST_MARK.match(span.text) and not in_sentence) or asks or " … " in above.text or not (full or runs_on):
            yield paragraph
            paragraph = []
        paragraph.append(span)
    yield paragraph
