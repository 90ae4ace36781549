"""XLSX. openpyxl's own sheets fill in every empty cell, so its parser is used directly."""

import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from io import BytesIO
from typing import Any

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.worksheet.worksheet import Worksheet

from runtime.knowledge.reading import limits
from runtime.knowledge.reading.blocks import Block
from runtime.knowledge.reading.cell_values import shown
from runtime.knowledge.reading.office import checked_archive
from runtime.knowledge.reading.tables import Cell, Row, table_blocks

warnings.filterwarnings("ignore", module="openpyxl")  # about what saving the file would lose

_YES = ("1", "true")
_Grid = dict[int, dict[int, Cell]]  # the filled cells, by row and column


def read(content: bytes) -> Iterator[Block]:
    with checked_archive(content, limits.SHEET_ELEMENTS) as archive:
        book = _Book(content)
        sheets = {link.target: sheet for sheet, link in book.reader.parser.find_sheets()}
        if not sheets:
            raise limits.damaged()
        for path, sheet in sheets.items():
            if sheet.state == "visible":
                with archive.open(path) as source:
                    rows = book.rows(WorkSheetParser(source, book.reader.shared_strings, data_only=True))
                if rows:
                    yield Block("heading", sheet.name, level=1)
                    yield from table_blocks(rows, "record")


class _Book:
    def __init__(self, content: bytes) -> None:
        self.reader: Any = ExcelReader(BytesIO(content), read_only=True, data_only=True, keep_links=False)
        self.reader.read_manifest()
        self.reader.read_strings()
        self.reader.read_workbook()
        apply_stylesheet(self.reader.archive, self.reader.wb)
        self._any_sheet: Any = Worksheet(self.reader.wb)
        self._style = cache(self._format_and_boldness)
        self._budget = limits.TableBudget()

    def _format_and_boldness(self, style: int) -> tuple[str, bool]:
        cell = ReadOnlyCell(self._any_sheet, 1, 1, None, style_id=style)
        return cell.number_format, bool(cell.font.b)

    def rows(self, sheet: Any) -> list[Row]:
        """The visible rows, with one empty row for each gap."""
        grid: _Grid = {}
        for number, cells in sheet.parse():
            if filled := {cell.column: cell for cell in map(self._cell, cells) if cell}:
                self._budget.add(len(filled), sum(len(cell.text) for cell in filled.values()), records=len(filled) > 1)
                grid[number] = filled
        self._merge(grid, sheet)
        hidden_rows, hidden_columns = _hidden_rows(sheet), _hidden_columns(sheet)
        rows: list[Row] = []
        for number in sorted(grid):
            if rows and number - 1 not in grid:
                rows.append([])
            row = [cell for column, cell in sorted(grid[number].items()) if column not in hidden_columns]
            if row and number not in hidden_rows:
                rows.append(row)
        return rows if any(rows) else []

    def _cell(self, cell: dict[str, Any]) -> Cell | None:
        if cell["value"] is None or cell["data_type"] == "e":
            return None
        number_format, bold = self._style(cell["style_id"] or 0)
        text = shown(cell["value"], number_format, self.reader.wb.epoch)
        return Cell(text, cell["column"], stressed=bold) if text else None

    def _merge(self, grid: _Grid, sheet: Any) -> None:
        numbers = sorted(grid)
        for area in sheet.merged_cells.mergeCell if sheet.merged_cells else ():
            if first := grid.get(area.min_row, {}).get(area.min_col):
                cell = replace(first, width=area.max_col - area.min_col + 1)
                reached = numbers[bisect_left(numbers, area.min_row) : bisect_right(numbers, area.max_row)]
                self._budget.add(len(reached) - 1, (len(reached) - 1) * len(cell.text))
                for number in reached:
                    grid[number][cell.column] = cell


def _hidden_rows(sheet: Any) -> set[int]:
    """A filter hides rows too, but only for the moment."""
    if getattr(getattr(sheet, "auto_filter", None), "filterColumn", None):
        return set()
    return {int(number) for number, row in sheet.row_dimensions.items() if row.get("hidden") in _YES}


def _hidden_columns(sheet: Any) -> set[int]:
    hidden: set[int] = set()
    last = 0
    for first, columns in sorted((int(c["min"]), c) for c in sheet.column_dimensions.values()):
        if columns.get("hidden") in _YES:
            start, last = max(first, last), max(last, min(int(columns.get("max", first)), 16_384))
            hidden.update(range(start, last + 1))
    return hidden
