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
_LABEL = re.compile(r"[-–*]|\(?(?:\d{1,3}|[a-z]|[ivx]+)[.)]")
_NUMBER = re.compile(r"(?:§ ?|Art\. )?\d{1,3}(?:\.\d{1,2}){0,4}[a-z.]?|[A-Z]\.\d{0,2}")
_DOTS = re.compile(r"^\.$|\.{4}")
_LEADER = re.compile(r"(?: ?[._…]){5,}+ ?")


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
    size: float


def page_of(page: Any, number: int) -> Page:
    text_page = page.get_textpage()
    characters = _Characters(text_page.raw)
    spans = [characters.span(words) for words in _parts_of_lines(characters.words())]
    _, bottom, _, top = characters.upright(*page.get_bbox())
    text_page.close()
    return Page(number, spans, bottom, top)


class _Characters:
    def __init__(self, handle: Any) -> None:
        self._handle = handle
        self._rect, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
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

    def _baseline(self, at: int) -> float:
        pdfium.FPDFText_GetCharOrigin(self._handle, at, self._x, self._y)
        return self.upright(self._x.value, self._y.value, self._x.value, self._y.value)[1]

    def _size(self, at: int) -> float:
        pdfium.FPDFText_GetMatrix(self._handle, at, self._matrix)
        size: float = pdfium.FPDFText_GetFontSize(self._handle, at) * math.hypot(self._matrix.c, self._matrix.d)
        return max(abs(size), 1)

    def words(self) -> Iterator[_Word]:
        """PDFium also breaks where the type changes, and on some pages after every letter."""
        last = None
        for word in self._pieces():
            near = last and -0.3 < _gap(last, word) < 0.08 and abs(word.y - last.y) < 0.6 * last.size
            if last and near and len(last.text) < 200 and pdfium.FPDFText_IsGenerated(self._handle, word.start - 1):
                raised = word.text.isdecimal() and word.y > last.y + last.size / 5
                text = word.text.translate(RAISED_DIGITS) if raised else word.text
                last = last._replace(
                    text=last.text + text, left=min(last.left, word.left), right=max(last.right, word.right)
                )
                continue
            if last:
                yield last
            last = word
        if last:
            yield last

    def _pieces(self) -> Iterator[_Word]:
        for found in _WORD.finditer(self._text):
            text, (start, end) = found[0], found.span()
            first, last, y, size = self._box(start), self._box(end - 1), self._baseline(start), self._size(start)
            if text[-1] in "\x02\ufffe":
                text = f"{text[:-1]}-"
            plain = len(text)
            while plain > 1 and text[plain - 1].isdigit() and self._baseline(start + plain - 1) > y + size / 5:
                plain -= 1  # a footnote's mark is no digit of a price
            if plain < len(text):
                text = text[:plain] + text[plain:].translate(RAISED_DIGITS)
            yield _Word(text, start, min(first[0], last[0]), max(first[2], last[2]), y, size)

    def span(self, words: list[_Word]) -> Span:
        texts = [word.text for word in words]
        if len(words) > 1 and _BULLET.fullmatch(texts[0]) and (texts[0] != "o" or _gap(words[0], words[1]) > 0.5):
            texts[0] = "-"
        text = _LEADER.sub(" … ", " ".join(texts)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        longest = max(words, key=lambda word: len(word.text))
        bold = all(self._is_bold(word.start) for word in (longest, words[len(words) // 2], words[-1]))
        left, right = min(word.left for word in words), max(word.right for word in words)
        return Span(text, left, right, longest.y, round(longest.size, 1), bold)

    def _is_bold(self, at: int) -> bool:
        length = pdfium.FPDFText_GetFontInfo(self._handle, at, self._name, len(self._name), None)
        return 0 < length <= len(self._name) and bool(_BOLD.search(self._name.value))


def _gap(before: _Word, after: _Word) -> float:
    """In ems, whichever way the script runs."""
    return max(after.left - before.right, before.left - after.right) / max(before.size, after.size)


def _lines(words: Iterator[_Word]) -> Iterator[list[_Word]]:
    line: list[_Word] = []
    for word in words:
        if line and abs(word.y - line[-1].y) > 0.6 * max(word.size, line[-1].size):
            yield line
            line = []
        line.append(word)
    if line:
        yield line


def _parts_of_lines(words: Iterator[_Word]) -> Iterator[list[_Word]]:
    """A line is cut at wide gaps, but not after a bullet or a heading's number, nor where it is justified."""
    prose_edge = math.inf  # the right end of the line above, if that was not cut
    for line in _lines(words):
        first = 1 if _BULLET.fullmatch(line[0].text) or _LABEL.fullmatch(line[0].text) else 0
        gaps = [_gap(before, after) for before, after in pairwise(line[first:])]
        narrowest, widest = max(min(gaps, default=0), 0.25), max(gaps, default=0)
        allowed = min(narrowest * 2, 0.9)
        if widest < narrowest * 1.3 and (
            abs(line[-1].right - prose_edge) < 1
            or (len(gaps) > 1 and widest < 2 and any(word.text.islower() for word in line))
        ):
            allowed = widest
        cuts = [
            at + 1
            for at, gap in enumerate(gaps, first)
            if gap > (max(allowed, 1.2) if line[at].text[-1] in ".!?:" else allowed)
        ]
        cuts = [at for at in cuts if not any(_DOTS.search(word.text) for word in line[at - 1 : at + 1])]
        numbered = len(cuts) == 1 and _NUMBER.fullmatch(" ".join(word.text for word in line[: cuts[0]]))
        if numbered and not line[cuts[0]].text[0].isdigit():
            cuts = []
        prose_edge = math.inf if cuts else line[-1].right
        yield from (line[start:end] for start, end in pairwise([0, *cuts, len(line)]))
