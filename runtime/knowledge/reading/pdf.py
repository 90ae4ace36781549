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
        layout = Layout()
        yield from _mended(_blocks(document, count, layout), layout)
    finally:
        with _PDFIUM:
            document.close()


def page_count(content: bytes) -> int:
    with _PDFIUM, closing(_opened(content)) as document:
        return len(document)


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


def _blocks(document: Any, count: int, layout: Layout) -> Iterator[Block]:
    margins = Margins(count)
    for first in range(0, count, _BATCH):
        pages = [_page(document, index) for index in range(first, min(first + _BATCH, count))]
        for page in pages:
            margins.learn(page)
            layout.learn(page.spans)
        for page in pages:
            body, running = margins.split(page, layout)
            if running:
                yield Block("record", running, page=page.number)
            yield from (replace(block, page=page.number) for block in layout.blocks(body))


def _mended(blocks: Iterator[Block], layout: Layout) -> Iterator[Block]:
    """A word that is divided between two blocks, as at the end of a page, goes to the first."""
    held, headers = Block("paragraph", ""), []
    for block in blocks:
        if block.kind == "record":  # stands between the pages
            headers.append(block)
            continue
        if not block.text:
            continue
        if re.fullmatch(r"[^\W\d]-", held.text[-2:]) and block.kind != "heading" and block.text[:1].islower():
            ending, _, rest = block.text.partition(" ")
            held, block = replace(held, text=layout.joined([held.text, ending])), replace(block, text=rest)
        yield from (held, *headers)
        held, headers = block, []
    yield from (held, *headers)
