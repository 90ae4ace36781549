"""The headers and footers of a PDF: what stands at the same height near the edge of several pages."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice, pairwise

from runtime.knowledge.reading.blocks import without_page_number
from runtime.knowledge.reading.pdf_layout import Layout
from runtime.knowledge.reading.pdf_spans import Page, Span

_ZONE = 0.13  # of the page's height


class Margins:
    def __init__(self, pages: int) -> None:
        self._enough = 2 if pages < 6 else 3
        self._seen: Counter[tuple[str, int]] = Counter()
        self._given: set[str] = set()

    def learn(self, page: Page) -> None:
        self._seen.update({_key(span) for line in _near_edges(page) for span in line})

    def split(self, page: Page, layout: Layout) -> tuple[list[Span], str]:
        """The page's own spans, and the text of headers and footers that no earlier page had."""
        dropped, new = set(), []
        for line in _near_edges(page):
            keys = list(map(_key, line))
            lone_number = len(line) == 1 and not keys[0][0]
            if not lone_number and any(self._seen[key] < self._enough for key in keys):
                continue
            for span, (text, _) in zip(line, keys, strict=True):
                known = text in self._given
                self._given.add(text)
                if known or not layout.is_large(span):  # a title stays where it first stands
                    dropped.add(span)
                    new += [text] if text and not known else []
        return [span for span in page.spans if span not in dropped], "\n".join(new)


def _key(span: Span) -> tuple[str, int]:
    return without_page_number(span.text), round(span.y / 4)


def _near_edges(page: Page) -> Iterator[list[Span]]:
    """Up to four lines at either edge that a gap sets off from the rest, and that are no rows of a table."""
    downwards = sorted(page.spans, key=lambda span: (-round(span.y), span.left))
    lines = [list(line) for _, line in groupby(downwards, key=lambda span: round(span.y))]
    for edge, inwards in ((page.top, lines), (page.bottom, lines[::-1])):
        count = 0
        for at, (line, following) in enumerate(islice(pairwise([*inwards, []]), 4), 1):
            gap = abs(line[0].y - following[0].y) / line[0].size if following else 99
            if abs(edge - line[0].y) > (page.top - page.bottom) * _ZONE or (
                1.9 < gap < 3 and _aligned(line, following)
            ):
                break
            if gap > 1.9:
                count = at
        yield from inwards[:count]


def _aligned(line: list[Span], other: list[Span]) -> bool:
    pairs = zip(line, other, strict=False)
    return 1 < len(line) == len(other) and all(a.left < b.right and b.left < a.right for a, b in pairs)
