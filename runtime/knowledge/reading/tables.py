"""The rows of a table become lines that carry its header and title: "Leistung: Frühstück; Preis: 14,50"."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from runtime.knowledge.reading.blocks import Block, one_line
from runtime.knowledge.reading.cutting import shortened
from runtime.knowledge.reading.packing import FULL, LONGEST_TITLE

_LOOK_AHEAD = 12
_SHORT_ENTRY = 100
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_AMOUNT = re.compile(r"[€$£]? ?\d[\d.,]* ?[€$£]?")
_NO_LABEL = re.compile(r"\w@\w|://|(?:\S+ ){3}\S*[.!]$")


@dataclass(frozen=True, slots=True)
class Cell:
    """A cell with text. One that is merged downwards is the same object in each of its rows."""

    text: str
    column: int
    width: int = 1
    stressed: bool = False  # bold, or marked as a header


Row = Sequence[Cell]  # from left to right; empty for an empty row


def table_blocks(rows: Sequence[Row], kind: Literal["row", "record"], title: str = "") -> Iterator[Block]:
    if all(len(row) < 2 for row in rows):
        yield from _single_column([title, *(cell.text for row in rows for cell in row)], kind)
        return
    start = 0
    while start < len(rows):
        top = _top(rows, start)
        above = [text for text in (title, *map(unlabelled, rows[start:top])) if text]
        body = top + _header_height(rows, top, in_sheet=kind == "record")
        start = _end(rows, top, body)
        shared = "\n".join(above)
        if len(shared) > LONGEST_TITLE or not any(rows[body:start]):
            yield from (Block("paragraph", text) for text in above)
            shared = shortened(above[0], LONGEST_TITLE) if above else ""
        yield from _body(rows[top:body], rows[body:start], kind, shared)
        title = ""


def has_header(rows: Sequence[Row]) -> bool:
    return _header_height(rows, 0, in_sheet=False) > 0


def _single_column(texts: list[str], kind: Literal["row", "record"]) -> Iterator[Block]:
    """A list: short entries share a passage."""
    for text in filter(None, texts):
        yield Block(kind if len(text) > _SHORT_ENTRY else "paragraph", text)


def _top(rows: Sequence[Row], start: int) -> int:
    """The first row below the titles and notes, which are narrower than the table."""
    filled = [at for at in range(start, min(start + 4 * _LOOK_AHEAD, len(rows))) if rows[at]][:_LOOK_AHEAD]
    widths = sorted(len(rows[at]) for at in filled if len(rows[at]) > 1)
    if not widths:
        return next((at for at in range(start, len(rows)) if len(rows[at]) > 1), len(rows))
    usual = widths[len(widths) // 2]
    for at in filled:
        row = rows[at]
        reach = sum(cell.width for cell in row)
        labels = _are_labels(row) and not any(_has_figure(cell.text) for cell in row)
        gap_below = at + 1 < len(rows) and not rows[at + 1]
        if len(row) > 1 and (reach >= usual or (reach * 2 > usual and (labels or _stressed(row)) and not gap_below)):
            return at
        if len(row) == usual - 1 > 1 and row[0].column > min(rows[other][0].column for other in filled):
            return at  # a header whose corner is empty
    return filled[0]


def _header_height(rows: Sequence[Row], top: int, in_sheet: bool) -> int:
    ahead = [row for row in rows[top + 1 : top + _LOOK_AHEAD] if row]
    below = [row for row in ahead if len(row) > 1] or ahead
    if not below or not _is_header(rows[top], below, in_sheet):
        return 0
    height = 1
    while height < min(3, len(ahead)) and _subdivides(*rows[top + height - 1 : top + height + 2]):
        height += 1
    return height


def _is_header(row: Row, below: Sequence[Row], in_sheet: bool) -> bool:
    if _stressed(row) and not all(map(_stressed, below)):
        return True
    if not _are_labels(row):
        return False
    if len(row) == 2 and all(len(other) == 2 for other in below):
        # Pairs such as "Check-in | from 3 pm" read well without a header, and badly with a wrong one.
        if row[0].text.endswith("?") or row[0].stressed or _has_figure(row[0].text):
            return False
        if _has_figure(row[1].text):
            return len(_shape(row[1].text)) > 4 and all(_AMOUNT.fullmatch(other[1].text) for other in below)
        if row[0].text[0].isupper() and row[1].text[0].islower() and not in_sheet:
            return False
        words = all(cell.text.isalpha() for cell in row)
        return in_sheet or words or all(_has_figure(other[1].text) for other in below)
    values = {(cell.column, _shape(cell.text)) for other in below for cell in other}
    return not any(_has_figure(cell.text) and (cell.column, _shape(cell.text)) in values for cell in row)


def _subdivides(above: Row, row: Row, below: Row) -> bool:
    """Whether `row` is a further line of the header, as "Summer | Winter" or "€" is below "Price"."""
    if not row or (not _stressed(row) and any(_has_figure(cell.text) for cell in row)):
        return False
    wide = [cell for cell in above[:100] if cell.width > 1]
    if any(sum(cell.column <= part.column < cell.column + cell.width for part in row) > 1 for cell in wide):
        return True
    figures = {cell.column for cell in below if _has_figure(cell.text)}
    return row[0].column > above[0].column and all(cell.column in figures for cell in row)


def _end(rows: Sequence[Row], top: int, body: int) -> int:
    """Where another table begins: below an empty row, perhaps with a title, and with a header of its own."""
    for gap in range(body + 1, len(rows)):
        if rows[gap] or not rows[gap - 1]:
            continue
        ahead = [row for row in rows[gap : gap + _LOOK_AHEAD] if row]
        wide = [row for row in ahead if len(row) > 1]
        if len(wide) < 2 or not _is_header(wide[0], wide[1:], in_sheet=True):
            continue
        header, titled = wide[0], len(ahead[0]) == 1
        labels = any(_has_figure(cell.text) for cell in wide[1])
        reshaped = len(header) == len(wide[1]) and len(header) not in (len(rows[top]), len(rows[gap - 1]))
        same_start = header[0].text == rows[top][0].text
        if any(_has_figure(cell.text) for cell in header):
            continue
        if _stressed(header) or (labels and (reshaped or same_start or (titled and len(header) > 2))):
            return gap
    return len(rows)


def _body(header: Sequence[Row], rows: Sequence[Row], kind: Literal["row", "record"], title: str) -> Iterator[Block]:
    labels = _Labels(header)
    repeated = [[cell.text for cell in row] for row in header]
    section = ""
    for at, row in enumerate(rows):
        if not row or [cell.text for cell in row] in repeated:
            continue
        below = rows[at + 1] if at + 1 < len(rows) else []
        stands_out = row[0].width > 1 or (row[0].stressed and not any(cell.stressed for cell in below))
        apart = len(row) == 1 and (stands_out or (at > 0 and not rows[at - 1]))
        if apart and len(row[0].text) <= 80 and len(below) > 1:
            section = row[0].text
        elif apart:
            yield Block("paragraph", row[0].text)
        else:
            text = "; ".join(map(labels.labelled, row)) if header else unlabelled(row)
            # A row that fills several passages says in each what it is about.
            subject = shortened(labels.labelled(row[0]), 80) if len(text) > FULL and len(row) > 1 else ""
            if subject and text.startswith(f"{subject}; "):
                text = text[len(subject) + 2 :]
            yield Block(kind, text, title="\n".join(filter(None, (title, section, subject))))
    yield Block("paragraph", "; ".join(cell.text for row in header for cell in row if cell.text not in labels.given))


class _Labels:
    def __init__(self, header: Sequence[Row]) -> None:
        lines = [*map(_widened, header[:-1], header[1:]), *header[-1:]]
        self._rows = [(row, [cell.column for cell in row]) for row in lines]
        self._known: dict[tuple[int, int], str] = {}
        self.given: set[str] = set()  # the header's texts that a row has carried in full

    def labelled(self, cell: Cell) -> str:
        place = cell.column, cell.width
        if place not in self._known:
            self._known[place] = self._above(*place)
        return f"{self._known[place]}: {cell.text}" if self._known[place] else cell.text

    def _above(self, column: int, width: int) -> str:
        lines = []
        for row, columns in self._rows:
            near = row[max(bisect_right(columns, column) - 1, 0) : bisect_right(columns, column + width - 1)]
            lines.append([cell.text for cell in near if cell.column + cell.width > column])
        label = one_line(" ".join(dict.fromkeys(" / ".join(line) for line in lines))).rstrip(":")
        if len(label) <= LONGEST_TITLE:
            self.given.update(*lines)
        return shortened(label, LONGEST_TITLE)


def _widened(row: Row, below: Row) -> Row:
    """A CSV file has lost the merging of a header's upper line: each cell there reaches up to the next."""
    if any(cell.width > 1 for cell in row):
        return row
    ends = [*(cell.column for cell in row[1:]), max(row[-1].column, below[-1].column) + 1]
    return [replace(cell, width=end - cell.column) for cell, end in zip(row, ends, strict=True)]


def unlabelled(row: Row) -> str:
    if len(row) == 2:
        return f"{row[0].text}{' ' if row[0].text.endswith((':', '?')) else ': '}{row[1].text}"
    return "; ".join(cell.text for cell in row)


def _stressed(row: Row) -> bool:
    return all(cell.stressed for cell in row)


def _are_labels(row: Row) -> bool:
    if len({cell.text.endswith(":") for cell in row}) > 1 and row[0].text.endswith(":"):
        return False  # "Valid from: | May"
    return not any(len(cell.text) > LONGEST_TITLE or _NO_LABEL.search(cell.text) for cell in row)


def _has_figure(text: str) -> bool:
    """A year is no figure: it often names a column."""
    return any(map(str.isdigit, _YEAR.sub("", text[:200])))


def _shape(text: str) -> str:
    return re.sub(r"\d[\d.,]*", "9", re.sub(r"[^\W\d]+", "a", text[:200]))
