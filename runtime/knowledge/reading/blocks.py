"""What every reader makes of its format."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

LOWEST_LEVEL = 99
RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
LIST_MARK = re.compile(r"\s*(?:[-–*+•◦▪■●○‣·➢✓]|\(?(?:\d{1,3}|[a-z])[.)])\s+\S")

_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_STATEMENT = re.compile(r"[.!,;。]$|:\s*\S*\d|[€$£@\t\n]|://")
_PAGE_NUMBER = re.compile(
    r"\b(?:page|seite|p\.|s\.) ?\d{1,5}(?: ?(?:of|von|/) ?\d{1,5})?\b"
    r"|^[-–— ]*(?:\d{1,4}(?: ?(?:of|von|/) ?\d{1,4})?|[ivx]{1,5})[-–— ]*$"
    r"|^\d{1,4} [|·•] | [|·•] \d{1,4}$",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Block:
    """A `row` shares a passage with its neighbours. A `record` is a row that is a passage of its own."""

    kind: Literal["heading", "paragraph", "item", "row", "record"]
    text: str
    level: int = 0  # of a heading: a lower number is above a higher one
    title: str = ""  # of a row's table; opens each passage that has some of its rows
    page: int | None = None


def cleaned(text: str) -> str:
    """Without control characters, colour codes, soft hyphens and ligatures, and with "ü" as one character."""
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _UNSEEN.sub("", text))
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def without_page_number(line: str) -> str:
    """Of a line in a page's header or footer."""
    return one_line(_PAGE_NUMBER.sub(" ", line)).strip("|·•–—-, ")


def level_by_size(points: float) -> int:
    """Of a heading that only its type makes one. It is below those that say their level."""
    return max(LOWEST_LEVEL - round(points), 10)


def could_be_heading(text: str) -> bool:
    """Whether a line that stands out names what follows, and is no warning or price that merely is stressed."""
    return len(text) <= 120 and any(map(str.isalpha, text)) and not _STATEMENT.search(text)
