"""Why a file is refused, and the limits that keep a small file from growing into a huge job."""

from runtime.translation import tr

PASSAGES = 200_000
CELLS = 2_000_000
NESTING = 200
PAGES = 20_000
UNPACKED_BYTES = 200_000_000
ELEMENTS = 2_000_000
SHEET_ELEMENTS = 5_000_000
LINES = 1_000_000


class Unreadable(Exception):
    """Names the cause and what to do about it. The caller names the file."""


def too_much_text() -> Unreadable:
    return Unreadable(tr("The file makes more than {limit:,} passages. Split it into several.", limit=PASSAGES))


def too_many_elements(limit: int) -> Unreadable:
    return Unreadable(tr("The file's markup has more than {limit:,} elements. Split it into several.", limit=limit))


def too_deep() -> Unreadable:
    return Unreadable(tr("The file's content is nested too deeply. Simplify it, or save it as a PDF."))


def damaged() -> Unreadable:
    return Unreadable(tr("The file is damaged or incomplete. Open it in the program that made it, and save it again."))


def protected() -> Unreadable:
    return Unreadable(tr("The file is protected by a password. Save a copy without one."))


class TableBudget:
    """Counts what the tables of one file hold. A merged cell counts once for each row that it reaches into."""

    def __init__(self) -> None:
        self._cells = self._characters = self._records = 0

    def add(self, cells: int, characters: int, records: int = 0) -> None:
        self._cells += cells
        self._characters += characters
        self._records += records
        if self._cells > CELLS:
            raise Unreadable(
                tr("The file's tables have more than {limit:,} cells. Split it into several.", limit=CELLS)
            )
        if self._records > PASSAGES or self._characters > PASSAGES * 1000:
            raise too_much_text()
