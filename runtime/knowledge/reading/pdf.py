"""PDF."""

import random
import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from runtime.knowledge.reading import limits
from runtime.knowledge.reading.blocks import Block, without_page_number
from runtime.knowledge.reading.pdf_layout import Layout
from runtime.knowledge.reading.pdf_margins import Margins
from runtime.knowledge.reading.pdf_spans import Page, page_of
from runtime.translation import tr

_PDFIUM = threading.RLock()  # it is not safe for threads, even with a document each
_BATCH = 60  # pages that are compared to find the usual type and the running headers
_SAMPLE = 40  # pages that tell whether the document is a scan
_NO_LETTER = re.compile("[\x00-\x1f\ue000-\uf8ff\ufffd]")


def read(content: bytes) -> Iterator[Block]:
    document = _opened(content)
    try:
        with _PDFIUM:
            count = len(document)
            if count > limits.PAGES:
                raise limits.Unreadable(
                    tr("The PDF has more than {limit:,} pages. Split it into several.", limit=limits.PAGES)
                )
            _refuse_scan(document)
        yield from _blocks(document, count)
    finally:
        with _PDFIUM:
            document.close()


def _opened(content: bytes) -> Any:
    try:
        with _PDFIUM:
            return pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY)
        raise limits.protected() if locked else limits.damaged() from error


def _page(document: Any, index: int) -> Page:
    with _PDFIUM, closing(document[index]) as page:
        return page_of(page, index + 1)


def _refuse_scan(document: Any) -> None:
    """A few pages without text are taken for photos."""
    sample = random.Random(0).sample(range(len(document)), min(len(document), _SAMPLE))
    pages = {index: [without_page_number(span.text) for span in _page(document, index).spans] for index in sample}
    repeats = Counter(line for lines in pages.values() for line in set(lines))
    scans = readable = 0
    for index, lines in pages.items():
        text = "".join(lines)
        letters = sum(map(str.isalnum, text))
        # A scanner's stamp is on every page.
        own = sum(sum(map(str.isalnum, line)) for line in lines if repeats[line] <= max(len(pages) / 2, 1))
        if len(_NO_LETTER.findall(text)) > letters or (
            letters < 100 and own < 30 and _is_picture(document, index, own)
        ):
            scans += 1
        elif letters:
            readable += 1
    if scans and not readable:
        raise limits.Unreadable(
            tr("The PDF has no text, only images, as a scan does. Run text recognition (OCR) on it first.")
        )
    if scans > readable:
        raise limits.Unreadable(
            tr("Most pages of the PDF are scanned images without text. Run text recognition (OCR) on it first.")
        )


def _is_picture(document: Any, index: int, letters: int) -> bool:
    """Whether images cover the page, or it has no text but an image or letters drawn as outlines."""
    with closing(document[index]) as page:
        objects = list(islice(page.get_objects(), 1000))
        boxes = [image.get_bounds() for image in objects if image.type == pdfium.FPDF_PAGEOBJ_IMAGE]
        covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
        if letters:
            return bool(covered > 0.7 * page.get_width() * page.get_height())
        return bool(boxes) or sum(drawn.type == pdfium.FPDF_PAGEOBJ_PATH for drawn in objects) > 50


def _blocks(document: Any, count: int) -> Iterator[Block]:
    layout, margins = Layout(), Margins(count)
    held: list[Block] = []
    for first in range(0, count, _BATCH):
        pages = [_page(document, index) for index in range(first, min(first + _BATCH, count))]
        for page in pages:
            margins.learn(page)
            layout.learn(page.spans)
        for page in pages:
            body, running = margins.split(page, layout)
            blocks = [replace(block, page=page.number) for block in layout.blocks(body)]
            _mend_divided_word(held, blocks, layout)
            yield from held
            yield Block("record", running, page=page.number)
            held = blocks
    yield from held


def _mend_divided_word(page: list[Block], next_page: list[Block], layout: Layout) -> None:
    if page and next_page and re.search(r"\w-$", page[-1].text[-2:]) and next_page[0].text[0].islower():
        ending, _, rest = next_page[0].text.partition(" ")
        page[-1] = replace(page[-1], text=layout.joined([page[-1].text, ending]))
        next_page[0] = replace(next_page[0], text=rest)
