"""The text of a PDF page with its places, from PDFium."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from runtime.knowledge.reading.blocks import RAISED_DIGITS

# PDFium joins two lines at a hyphen, and puts one of these marks in its place.
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?")
_BOLD = re.compile(rb"bold|black|heavy|demi|cmbx|-medi\b|-medi$", re.IGNORECASE)
_BULLET = re.compile(r"[•◦▪■●○‣·➢✓o\ue000-\uf8ff]")
_LABEL = re.compile(r"[-–*]|\(?(?:\d{1,3}|[a-z]|[ivx]+)[.)]|§ ?\d+")
_LEADER = re.compile(r"(?: ?[._…]){5,} ?")


@dataclass(frozen=True, slots=True)
class Span:
    """Words on one line with no wide gap between them. `y` grows upwards."""

    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    spans: list[Span]  # in the order in which they are drawn, which nearly always is that of reading
    bottom: float
    top: float


class _Word(NamedTuple):
    text: str
    start: int
    left: float
    right: float
    y: float
    height: float


def page_of(page: Any, number: int) -> Page:
    text_page = page.get_textpage()
    characters = _Characters(text_page.raw)
    spans = [characters.span(words) for line in _lines(characters.words()) for words in _parts(line)]
    _, bottom, _, top = characters.upright(*page.get_bbox())
    text_page.close()
    return Page(number, spans, bottom, top)


class _Characters:
    def __init__(self, handle: Any) -> None:
        self._handle = handle
        self._rect, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._name = ctypes.create_string_buffer(256)
        count = max(pdfium.FPDFText_CountChars(handle), 0)
        units = (ctypes.c_ushort * (2 * count + 1))()
        written = pdfium.FPDFText_GetText(handle, 0, count, units)
        self._text = bytes(units)[: 2 * max(written - 1, 0)].decode("utf-16-le", "surrogatepass")
        if len(self._text) != count:  # the places are by character
            self._text = "".join(chr(min(pdfium.FPDFText_GetUnicode(handle, at), 0x10FFFF)) for at in range(count))
        samples = [at for at in range(0, count, count // 25 + 1) if not self._text[at].isspace()]
        turns = Counter(round(pdfium.FPDFText_GetCharAngle(handle, at) / (math.pi / 2)) % 4 for at in samples)
        self._turns = max(turns, key=turns.__getitem__, default=0)

    def upright(self, left: float, bottom: float, right: float, top: float) -> tuple[float, float, float, float]:
        """A box as it lies once the page is turned so that most of its text is level."""
        for _ in range(self._turns):
            left, bottom, right, top = -top, left, -bottom, right
        return left, bottom, right, top

    def _box(self, at: int) -> tuple[float, float, float, float]:
        rect = self._rect
        pdfium.FPDFText_GetLooseCharBox(self._handle, at, rect)
        return self.upright(rect.left, rect.bottom, rect.right, rect.top)

    def words(self) -> Iterator[_Word]:
        for found in _WORD.finditer(self._text):
            text, (start, end) = found[0], found.span()
            left, bottom, right, top = self._box(start)
            last = self._box(end - 1)
            if text[-1] in "\x02\ufffe":
                text = f"{text[:-1]}-"
            elif text[-1].isdigit() and last[1] > bottom + (top - bottom) / 5:
                text = text[:-1] + text[-1].translate(RAISED_DIGITS)  # a footnote's mark is no digit of a price
            yield _Word(text, start, min(left, last[0]), max(right, last[2]), bottom, top - bottom)

    def span(self, words: list[_Word]) -> Span:
        texts = [word.text for word in words]
        if len(words) > 1 and _BULLET.fullmatch(texts[0]) and (texts[0] != "o" or _gap(words[0], words[1]) > 0.5):
            texts[0] = "-"
        text = _LEADER.sub(" … ", " ".join(texts)).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        longest = max(words, key=lambda word: len(word.text))
        pdfium.FPDFText_GetMatrix(self._handle, longest.start, self._matrix)
        size = abs(pdfium.FPDFText_GetFontSize(self._handle, longest.start)) * math.hypot(
            self._matrix.c, self._matrix.d
        )
        bold = all(self._is_bold(word.start) for word in (longest, words[len(words) // 2], words[-1]))
        left, right = min(word.left for word in words), max(word.right for word in words)
        return Span(text, left, right, longest.y, round(size, 1) or 1, bold)

    def _is_bold(self, at: int) -> bool:
        length = pdfium.FPDFText_GetFontInfo(self._handle, at, self._name, len(self._name), None)
        return 0 < length <= len(self._name) and bool(_BOLD.search(self._name.value))


def _gap(before: _Word, after: _Word) -> float:
    """In heights of a line, whichever way the script runs."""
    return max(after.left - before.right, before.left - after.right) / max(before.height, after.height, 1)


def _lines(words: Iterator[_Word]) -> Iterator[list[_Word]]:
    line: list[_Word] = []
    for word in words:
        if line and abs(word.y - line[-1].y) > 0.6 * max(word.height, line[-1].height):
            yield line
            line = []
        line.append(word)
    if line:
        yield line


def _parts(line: list[_Word]) -> Iterator[list[_Word]]:
    """A line is cut at wide gaps, but not at those of justified text, which are all alike, nor after a bullet."""
    gaps = [_gap(before, after) for before, after in pairwise(line)]
    inner = gaps[1:] if _BULLET.fullmatch(line[0].text) or _LABEL.fullmatch(line[0].text) else gaps
    narrowest = min(inner, default=0)
    justified = len(inner) > 1 and max(inner) - narrowest < 0.04 and narrowest < 3
    widest = math.inf if justified else min(max(0.45, narrowest * 1.9), 1.0)
    start = 0
    for at in range(len(gaps) - len(inner), len(gaps)):
        if gaps[at] > (max(widest, 0.8) if line[at].text[-1] in ".!?:" else widest):
            yield line[start : at + 1]
            start = at + 1
    yield line[start:]
