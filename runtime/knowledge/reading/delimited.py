"""CSV and TSV."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from runtime.knowledge.reading import limits
from runtime.knowledge.reading.blocks import Block
from runtime.knowledge.reading.decoding import decoded
from runtime.knowledge.reading.tables import Cell, Row, table_blocks
from runtime.translation import tr

_DECLARATION = re.compile(r'"?sep=(.)"?[;,\t]*\n', re.IGNORECASE)
_LINE = re.compile(r".*\n|.+")
_END = "\ud800"  # no decoded text has it


def read(content: bytes) -> Iterator[Block]:
    text = decoded(content)
    if declared := _DECLARATION.match(text):
        return delimited_blocks("\n" + text[declared.end() :], declared[1])
    return delimited_blocks(text, _delimiter_of(text))


def _delimiter_of(text: str) -> str:
    """In doubt it is not the comma, which is also found in prices and sentences."""
    in_every_row = [mark for mark in "\t;" if min(_widths(text, mark), default=0) > 1]
    best = max(in_every_row or "\t;|,", key=lambda mark: regularity(text, mark))
    return best if in_every_row or regularity(text, best) >= 0.25 else "\t"


def _widths(text: str, delimiter: str) -> list[int]:
    rows = islice(csv.reader(_lines(text[:100_000]), delimiter=delimiter, skipinitialspace=True), 200)
    return [len(row) for row in rows if row]


def regularity(text: str, delimiter: str) -> float:
    """The share of the first rows that have the same number of cells, if that is more than one."""
    widths = _widths(text, delimiter)
    usual = Counter(width for width in widths if width > 1).most_common(1)
    return usual[0][1] / len(widths) if usual else 0


def delimited_blocks(text: str, delimiter: str) -> Iterator[Block]:
    rows: list[Row] = []
    budget = limits.TableBudget()
    for fields in _records(text, delimiter):
        row = [Cell(value, column) for column, field in enumerate(fields) if (value := field.strip())]
        budget.add(len(row), 0, records=len(row) > 1)
        if row or (rows and rows[-1]):
            rows.append(row)
    return table_blocks(rows, "record")


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in _LINE.finditer(text))


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    """A quotation mark that is never closed would swallow all further rows, and with them the mark for the end."""
    reader = csv.reader(chain(_lines(text), [_END]), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for fields in reader:
            if fields == [_END]:
                return
            if fields and fields[-1].endswith(_END):
                break
            yield fields
            line = reader.line_num + 1
    except csv.Error:
        pass  # the cell has outgrown the reader's limit
    raise limits.Unreadable(
        tr(
            "A cell in line {line} has a quotation mark that is never closed, or more than {limit:,} characters.",
            line=line,
            limit=csv.field_size_limit(),
        )
    )
