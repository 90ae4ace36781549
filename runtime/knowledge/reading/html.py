"""HTML, into which Markdown and Word files are converted too."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from charset_normalizer.utils import any_specified_encoding
from selectolax.lexbor import LexborHTMLParser, LexborNode

from runtime.knowledge.reading import limits
from runtime.knowledge.reading.blocks import LIST_MARK, LOWEST_LEVEL, RAISED_DIGITS, Block, could_be_heading, one_line
from runtime.knowledge.reading.decoding import decoded
from runtime.knowledge.reading.tables import Cell, Row, table_blocks


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_UNREAD = _names("script style template noscript iframe svg canvas nav select datalist del s strike rp title noembed")
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = _names(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure "
    "footer form header hgroup hr legend main menu ol p section summary table tbody td tfoot th thead tr ul"
)
_NEED_NO_END = _names(
    "a area base br col colgroup dd dt embed hr img input li link meta option p param source tbody td th thead tr wbr"
)
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*+)([^<>]*+)")
_NO_MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1|\Z)", re.DOTALL | re.IGNORECASE)
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SPACE = re.compile(r"\s+")


def read(content: bytes) -> Iterator[Block]:
    return html_blocks(decoded(content, any_specified_encoding(content)), limits.TableBudget())


def html_blocks(html: str, budget: limits.TableBudget) -> Iterator[Block]:
    _check_markup(html)
    page = LexborHTMLParser(html)
    if (title := page.css_first("head > title")) and not page.css_first("h1"):
        yield Block("heading", title.text(), level=0)
    if page.body:
        walker = _Walker(budget)
        walker.visit(page.body, _Context())
        yield from walker.blocks


def _check_markup(html: str) -> None:
    """The parser's time grows with the square of the nesting, so tags left open are counted before it runs."""
    if html.count("<") - html.count("</") > limits.ELEMENTS:
        raise limits.too_many_elements(limits.ELEMENTS)
    unclosed: Counter[str] = Counter()
    depth, in_item = 0, False
    for tag in _TAG.finditer(_NO_MARKUP.sub("", html)):
        name, step = tag[2].lower(), -1 if tag[1] else 1
        if name in ("li", "dl", "dd", "dt"):
            depth += in_item and name in ("dd", "dt")  # neither of these closes an open <li>
            in_item = name == "li" and step > 0
        empty = tag[3].endswith("/") and (name == "svg" or unclosed["svg"])
        if name not in _NEED_NO_END and not empty and unclosed[name] + step >= 0:
            unclosed[name] += step
            depth += step
        if depth > 10 * limits.NESTING:
            raise limits.too_deep()


@dataclass(frozen=True, slots=True)
class _Context:
    bold: bool = False
    lists: int = 0
    in_cell: bool = False


@dataclass(slots=True)
class _Walker:
    budget: limits.TableBudget
    depth: int = 0
    blocks: list[Block] = field(default_factory=list)
    any_plain: bool = False  # whether any text so far was not bold
    _parts: list[str] = field(default_factory=list)
    _plain: bool = False  # the same, of the open block
    _mark: str | None = None  # of a list item that has no text yet

    def visit(self, node: LexborNode, context: _Context) -> None:
        if node.is_text_node:
            self._write(_SPACE.sub(" ", node.text_content or ""), context)
        elif node.is_element_node and _is_shown(node):
            self.depth += 1
            if self.depth > limits.NESTING:
                raise limits.too_deep()
            self._element(node, node.tag or "", context)
            self.depth -= 1

    def _children(self, node: LexborNode, context: _Context) -> None:
        for child in node.iter(include_text=True):
            self.visit(child, context)

    def _element(self, node: LexborNode, tag: str, context: _Context) -> None:
        if tag not in _BLOCKS and tag not in _LEVELS and tag not in ("li", "pre"):
            self._inline(node, tag, context)
            return
        self._end_block(context)
        if tag in _LEVELS:
            text, _ = self._text_of(node)
            self.blocks.append(Block("heading", text, level=_number(node, "aria-level", _LEVELS[tag])))
        elif tag == "pre":
            for line_break in node.css("br"):
                line_break.replace_with("\n")
            self.blocks.append(Block("item", node.text().strip("\n")))
        elif tag in ("ul", "ol", "menu"):
            self._list(node, replace(context, lists=context.lists + 1))
        elif tag == "table" and _holds_data(node):
            self._table(node)
        else:
            self._children(node, context)
            self._end_block(context)

    def _inline(self, node: LexborNode, tag: str, context: _Context) -> None:
        parts, start = self._parts, len(self._parts)
        self._children(node, replace(context, bold=True) if tag in ("b", "strong") else context)
        if tag == "br":
            self._parts.append("\n")
        elif tag == "img" and (description := one_line(node.attributes.get("alt") or "")):
            self._write(f" {description} ", context)
        elif tag == "input" and node.attributes.get("type") == "checkbox":
            self._parts.append("☒ " if "checked" in node.attributes else "☐ ")
        elif tag == "a" and parts is self._parts:
            self._parts.append(_target(node.attributes.get("href") or "", "".join(parts[start:])))
        elif tag == "sup" and "".join(parts[start:]).strip().isdecimal():
            # Otherwise a price of 14 with footnote 1 would read 141.
            parts[start:] = [part.translate(RAISED_DIGITS) for part in parts[start:]]
        elif tag in ("button", "label"):
            self._parts.append(" ")

    def _write(self, text: str, context: _Context) -> None:
        self._parts.append(text)
        if not context.bold and text.strip(" :"):
            self._plain = self.any_plain = True

    def _end_block(self, context: _Context) -> None:
        text = "\n".join(filter(None, map(one_line, "".join(self._parts).split("\n"))))
        if text and context.lists:
            indent = "  " * min(context.lists - (self._mark is not None), 8)
            self.blocks.append(Block("item", f"{indent}{self._mark or ''}{text}"))
            self._mark = None
        elif text and not self._plain and not context.in_cell and could_be_heading(text):
            self.blocks.append(Block("heading", text.rstrip(": "), level=LOWEST_LEVEL))
        elif text:
            self.blocks.append(Block("item" if LIST_MARK.match(text) else "paragraph", text))
        self._parts, self._plain = [], False

    def _list(self, node: LexborNode, context: _Context) -> None:
        number, bullet = _number(node, "start"), "" if node.attributes.get("type") == "none" else "- "
        for child in node.iter(include_text=True):
            if child.tag == "li" and _is_shown(child):
                self._end_block(context)
                self._mark = f"{number}. " if node.tag == "ol" else bullet
                number += 1
            self.visit(child, context)
        self._end_block(context)
        self._mark = None

    def _text_of(self, node: LexborNode) -> tuple[str, bool]:
        """All text in a cell or heading, and whether all of it is bold."""
        inner, context = _Walker(self.budget, self.depth + 1), _Context(in_cell=True)
        inner._children(node, context)
        inner._end_block(context)
        lines = (line for block in inner.blocks for line in (block.title, block.text) if line)
        return "\n".join(lines), not inner.any_plain

    def _table(self, table: LexborNode) -> None:
        rows: list[Row] = []
        reaching: list[tuple[Cell, int]] = []  # the cells of the row above, each with the last row that it covers
        for number, row in enumerate(_rows(table)):
            reaching = self._row(row, number, [(cell, last) for cell, last in reaching if last >= number])
            self.budget.add(len(reaching), sum(len(cell.text) for cell, _ in reaching))
            rows.append([cell for cell, _ in reaching if cell.text])
        caption = " ".join(self._text_of(child)[0] for child in table.iter() if child.tag == "caption")
        self.blocks.extend(table_blocks(rows, "row", caption))
        self.any_plain = True

    def _row(self, row: LexborNode, number: int, from_above: list[tuple[Cell, int]]) -> list[tuple[Cell, int]]:
        placed, column = [], 0
        from_above.reverse()
        in_head = row.parent is not None and row.parent.tag == "thead"
        for node in row.iter():
            if node.tag not in ("td", "th") or not _is_shown(node):
                continue
            while from_above and from_above[-1][0].column <= column:
                placed.append(from_above.pop())
                column = max(column, placed[-1][0].column + placed[-1][0].width)
            text, bold = self._text_of(node)
            cell = Cell(text, column, max(_number(node, "colspan"), 1), bold or in_head or node.tag == "th")
            placed.append((cell, number + (_number(node, "rowspan") or limits.CELLS) - 1))
            column += cell.width
        return placed + from_above[::-1]


def _is_shown(node: LexborNode) -> bool:
    attributes = node.attributes
    if node.tag in _UNREAD or attributes.get("hidden", "until-found") != "until-found":
        return False
    return attributes.get("role") != "navigation" and not _HIDING.search(attributes.get("style") or "")


def _rows(table: LexborNode) -> Iterator[LexborNode]:
    parts = (part for part in table.iter() if part.tag in ("thead", "tbody", "tfoot") and _is_shown(part))
    for part in sorted(parts, key=lambda part: part.tag == "tfoot"):
        yield from (row for row in part.iter() if row.tag == "tr" and _is_shown(row))


def _holds_data(table: LexborNode) -> bool:
    """Not so a table that only lays out a page."""
    if table.attributes.get("role") == "presentation":
        return False
    if any(cell.tag == "th" for row in _rows(table) for cell in row.iter()):
        return True
    inner = (row.css_first("table, h1, h2") for row in _rows(table))
    return not any(inner) and any(len(row.css("td")) > 1 for row in _rows(table))


def _number(node: LexborNode, attribute: str, default: int = 1) -> int:
    value = (node.attributes.get(attribute) or "").strip()
    return int(value) if value.isdecimal() and len(value) < 10 else default


def _target(address: str, text: str) -> str:
    """What a link's address adds to its text."""
    found = re.fullmatch(r"(?:mailto|tel):([^?]+).*|(https?://(?:www\.)?(\S+?)/?)", address.strip(), re.IGNORECASE)
    if not found or not text.strip() or len(address) > 200:
        return ""
    known = re.sub(r"\W", "", found[1] or found[3]).lower()
    return "" if known in re.sub(r"\W", "", text).lower() else f" ({found[1] or found[2]})"
