"""A table of submissions as CSV or XLSX. Whatever a user typed stays text there, and is never taken for a formula."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from typing import IO, Any, Literal
from zoneinfo import ZoneInfo

from pydantic_core import to_json

from runtime.bot.slots import FieldType
from runtime.transcripts.submissions import Table

Separator = Literal[",", ";"]
Cell = str | int | float | date | time | None

# Excel's limits.
MOST_ROWS, LONGEST_CELL, MOST_DIGITS, FIRST_YEAR = 2**20 - 1, 32_767, 15, 1900

_READERS: dict[FieldType | None, Callable[[str], date | time]] = {
    "date": date.fromisoformat,
    "time": time.fromisoformat,
    "datetime": datetime.fromisoformat,
}
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
# What XML cannot hold, and what would be read as the spelling of such a character.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def _lines(table: Table, zone: ZoneInfo) -> Iterator[list[Cell]]:
    names = [column.name for column in table.columns()]
    yield [f"submitted_at ({zone.key})", *names, "user_id", "conversation", "deployment"]
    for row in table.rows():
        answers = (_cell(row.answers.get(name), row.types.get(name), zone) for name in names)
        at = _local(row.created_at, zone).replace(microsecond=0)
        yield [at, *answers, row.user or None, row.conversation_name, row.deployment]


def _local(moment: datetime, zone: ZoneInfo) -> datetime:
    """A spreadsheet knows no time zones."""
    return moment.astimezone(zone).replace(tzinfo=None) if moment.tzinfo else moment


def _cell(value: Any, kind: FieldType | None, zone: ZoneInfo) -> Cell:
    if isinstance(value, str) and kind in _READERS:
        with suppress(ValueError, OverflowError):  # it is masked, or a validator has put something else in its place
            read = _READERS[kind](value)
            if isinstance(read, time):
                return value if read.tzinfo else read
            if read.year >= FIRST_YEAR:
                return _local(read, zone) if isinstance(read, datetime) else read
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return ", ".join(value)
    return to_json(value).decode() if isinstance(value, list | dict) else value


def write_csv(table: Table, zone: ZoneInfo, file: IO[bytes], separator: Separator) -> None:
    """Where Excel expects semicolons, it also expects decimal commas. The byte order mark tells it of UTF-8."""

    def written(cell: Cell) -> Cell:
        if isinstance(cell, str):
            return f"'{cell}" if _FORMULA.match(cell) else cell
        if isinstance(cell, float):
            return format(Decimal(repr(cell)), "f").replace(".", "," if separator == ";" else ".")
        return str(cell).lower() if isinstance(cell, bool) else cell

    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    # All in quotes, for programs that take either separator.
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(
        map(written, line) for line in _lines(table, zone)
    )
    text.detach()


def write_xlsx(table: Table, zone: ZoneInfo, file: IO[bytes]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("submissions")
    sheet.freeze_panes = "A2"

    def written(cell: Cell) -> object:
        if isinstance(cell, int) and abs(cell) >= 10**MOST_DIGITS:
            cell = str(cell)
        if not isinstance(cell, str):
            return cell
        if (text := _fitted(cell))[:1].isalpha():
            return text
        marked = WriteOnlyCell(sheet, text)
        marked.data_type, marked.quotePrefix = "s", True  # it stays text even when someone edits the cell
        return marked

    for number, line in enumerate(_lines(table, zone)):
        for column in range(len(line) if number == 0 else 0):
            sheet.column_dimensions[get_column_letter(column + 1)].width = 22  # or times would show as ####
        sheet.append([written(cell) for cell in line])
    book.save(file)


def _fitted(text: str) -> str:
    text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    if len(text) * 2 <= LONGEST_CELL or len(units := text.encode("utf-16-le")) <= 2 * LONGEST_CELL:
        return text
    return units[: 2 * (LONGEST_CELL - 1)].decode("utf-16-le", "ignore") + "…"
