"""The README and the pages under docs/, as the tests read them.

A fenced block has an address: `forms#types` is the first under that heading, and `forms#types:2` the second.
"""

import re
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = {path.stem: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
RUN = set()


@cache
def tokens(path):
    return MarkdownIt().enable("table").parse(path.read_text())


def inline(path):
    """The pieces of running text: words, code, and the marks of links and emphasis."""
    return [child for token in tokens(path) for child in token.children or ()]


def code_spans(*names):
    """Of these pages, or of all."""
    pieces = (piece for name in names or PAGES for piece in inline(PAGES[name]))
    return [piece.content for piece in pieces if piece.type == "code_inline"]


def _anchor(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def anchors(path):
    return {_anchor(text.content) for mark, text in pairwise(tokens(path)) if mark.type == "heading_open"}


@cache
def blocks():
    found = {}
    for name, path in PAGES.items():
        section, counts = name, Counter()
        for before, token in pairwise(tokens(path)):
            if before.type == "heading_open":
                section = f"{name}#{_anchor(token.content)}"
            elif token.type in ("fence", "code_block"):
                counts[section] += 1
                found[section if counts[section] == 1 else f"{section}:{counts[section]}"] = token
    return found


def block(address):
    return blocks()[address].content


def runs(**addresses):
    """Gives a test these blocks as its arguments, and counts them as run."""
    RUN.update(addresses.values())
    return pytest.mark.parametrize(list(addresses), [pytest.param(*map(block, addresses.values()), id="as printed")])
