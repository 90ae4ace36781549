"""Markdown, by way of HTML."""

import re
from collections.abc import Iterator
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token

from runtime.knowledge.reading import limits
from runtime.knowledge.reading.blocks import Block
from runtime.knowledge.reading.decoding import decoded
from runtime.knowledge.reading.html import html_blocks

_NESTING = 50
_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n([\w-]+ *[:=].{0,10000}?)\n(?:\1|\.\.\.) *(?:\n|$)", re.DOTALL)
_TITLE = re.compile(r"""(?m)^title *[:=] *["']?(\w.*?)["']?$""")
_TAG = re.compile(r"<(/?)([A-Za-z][^\s<>/]*+)([^<>]*+)>")
_ATTRIBUTE = re.compile(r"\s+[\w-]+=")
_NEVER_CLOSED = {"br", "hr", "img", "p", "li", "tr", "td", "th", "dt", "dd", "wbr"}


def read(content: bytes) -> Iterator[Block]:
    text = decoded(content)
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        if title := _TITLE.search(front[2]):
            yield Block("heading", title[1], level=0)
        yield Block("record", _TITLE.sub("", front[2], count=1).strip())

    parser = MarkdownIt("commonmark", {"maxNesting": _NESTING}).enable(["table", "strikethrough"])
    # Unescaped, a footnote of one word, "[^1]: Free", would be taken for the address of a link.
    tokens = parser.parse(re.sub(r"(?m)^\[\^([^\]\s]{1,50})\]:", r"\n\\[^\1]:", text))
    if any(token.level >= _NESTING - 1 for token in tokens):
        raise limits.too_deep()  # the parser has skipped what lies deeper
    _keep_placeholders(tokens)
    html = parser.renderer.render(tokens, parser.options, {})
    del tokens
    yield from html_blocks(html, limits.TableBudget())


def _keep_placeholders(tokens: list[Token]) -> None:
    """A tag that is never closed and has no attributes, such as <your name>, is meant as text."""
    raw = [part for token in tokens for part in token.children or [token] if part.type in ("html_block", "html_inline")]
    markup = _NEVER_CLOSED | {tag[2].lower() for token in raw for tag in _TAG.finditer(token.content) if tag[1]}
    for token in raw:
        token.content = _TAG.sub(
            lambda tag: tag[0] if tag[2].lower() in markup or _ATTRIBUTE.match(tag[3]) else escape(tag[0]),
            token.content,
        )
