"""DOCX. mammoth converts it to HTML, once what it would drop, show or miscount has been rewritten."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring
from zipfile import ZipFile

import mammoth

from runtime.knowledge.reading import limits
from runtime.knowledge.reading.blocks import Block, could_be_heading, level_by_size, one_line, without_page_number
from runtime.knowledge.reading.html import html_blocks
from runtime.knowledge.reading.office import checked_archive
from runtime.knowledge.reading.word_styles import Look, Numbering, Styles, W, setting

_ALTERNATIVES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
_LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_STRICT = re.compile(rb'="http://purl\.oclc\.org/ooxml/(wordprocessingml|officeDocument)/')
_DRAWINGS = {W + "drawing", W + "pict", W + "object"}
_UNREAD = {W + name for name in ("del", "moveFrom", "commentReference", "bookmarkStart", "bookmarkEnd", "proofErr")}
_WRAPPERS = {W + name for name in ("fldSimple", "dir", "bdo", "customXml", "smartTag", "ins", "moveTo")}


def read(content: bytes) -> Iterator[Block]:
    with checked_archive(content, limits.ELEMENTS) as archive:
        document = _Document(archive)
        margins, body = document.margins(), document.body()
    yield Block("record", margins)
    style_map, budget = "\n".join(document.style_map.values()), limits.TableBudget()
    for portion in _portions(body):
        converted = mammoth.convert_to_html(document.file_of(portion), style_map=style_map)
        yield from html_blocks(converted.value, budget)


def _portions(body: Element) -> Iterator[list[Element]]:
    """mammoth needs many times the memory of the text that it is given."""
    portion: list[Element] = []
    for element in body:
        portion.append(element)
        if len(portion) >= 1000 and element.find(f"{W}pPr/{W}rPr/{W}del") is None:
            yield portion
            portion = []
    yield portion


class _Document:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._links = self._links_of("")
        self._main = next(iter(self._paths("officeDocument", "")), "word/document.xml")
        self._links = self._links_of(self._main)
        self._links_by_id = {link.get("Id"): link for link in self._links}
        self._styles = Styles(self._only("styles"))
        self._numbering = Numbering(self._only("numbering"))
        self._notes = {
            (f"{W}{kind}Reference", note.get(W + "id")): note
            for kind in ("footnote", "endnote")
            for note in self._only(f"{kind}s")
        }
        self._sizes: Counter[float] = Counter()
        self._short: list[tuple[Element, float]] = []  # lines that are headings if their type is large
        self.style_map: dict[str, str] = {}

    def margins(self) -> str:
        """Each line of the headers and footers, once."""
        lines = []
        for path in dict.fromkeys([*self._paths("header", self._main), *self._paths("footer", self._main)]):
            part = self._part(path)
            self._rewrite(part, Look())
            lines += [without_page_number(one_line(line)) for line in _text(part).split("\n")]
        return "\n".join(dict.fromkeys(filter(None, lines)))

    def body(self) -> Element:
        [body] = self._part(self._main).findall(W + "body")
        self._sizes.clear()
        self._rewrite(body, Look())
        usual = max(self._sizes, key=self._sizes.__getitem__, default=0)
        for paragraph, size in self._short:
            if size > usual * 1.12:
                self._make_heading(paragraph, level_by_size(size))
        return body

    def file_of(self, portion: list[Element]) -> BytesIO:
        """A document of its own, with no link to anything but the targets of its hyperlinks."""
        root, links, file = Element(W + "document"), Element(self._links.tag), BytesIO()
        SubElement(root, W + "body").extend(portion)
        used = {link.get(_LINK_ID) for link in root.iter(W + "hyperlink")}
        links.extend(self._links_by_id[key] for key in used if key in self._links_by_id)
        with ZipFile(file, "w") as archive:
            archive.writestr("word/document.xml", tostring(root, encoding="utf-8"))
            archive.writestr("word/_rels/document.xml.rels", tostring(links, encoding="utf-8"))
        return file

    def _part(self, path: str) -> Element:
        transitional = rb'="http://schemas.openxmlformats.org/\1/2006/'
        return fromstring(_STRICT.sub(transitional, self._archive.read(path)))

    def _links_of(self, path: str) -> Element:
        links = posixpath.join(posixpath.dirname(path), "_rels", f"{posixpath.basename(path)}.rels")
        return self._part(links) if links in self._archive.namelist() else Element("none")

    def _paths(self, kind: str, source: str) -> Iterator[str]:
        for link in self._links:
            if link.get("Type", "").endswith(f"/{kind}") and link.get("TargetMode") != "External":
                yield posixpath.normpath(posixpath.join("/", source, "..", link.get("Target", ""))).lstrip("/")

    def _only(self, kind: str) -> Element:
        return next(map(self._part, self._paths(kind, self._main)), Element("none"))

    def _rewrite(self, parent: Element, look: Look) -> None:
        parent[:] = [new for child in parent for new in self._rewritten(child, look)]

    def _rewritten(self, element: Element, look: Look) -> list[Element]:
        tag = element.tag
        if tag in _UNREAD or (tag == W + "sdt" and element.find(f"{W}sdtPr/{W}showingPlcHdr") is not None):
            return []
        if tag == W + "p":
            return self._paragraph(element)
        if tag == W + "r":
            return self._run(element, self._styles.of_run(element, look))
        if tag == _ALTERNATIVES:
            return [new for child in element[-1:] for inner in child for new in self._rewritten(inner, look)]
        if tag in (_MATH + "oMath", _MATH + "oMathPara"):
            return [_run_of(" ".join(text.text or "" for text in element.iter(_MATH + "t")))]
        if tag in _DRAWINGS:
            return self._text_boxes(element)
        if not tag.endswith("Pr") and tag != W + "fldChar":
            self._rewrite(element, look)
        return list(element) if tag in _WRAPPERS else [element]

    def _text_boxes(self, drawing: Element) -> list[Element]:
        """Of a drawing only the text is kept. mammoth puts what is in a <w:pict> after the paragraph."""
        boxes = Element(W + "pict")
        boxes.extend(_outermost(drawing, W + "txbxContent"))
        self._rewrite(boxes, Look())
        return [boxes]

    def _paragraph(self, paragraph: Element) -> list[Element]:
        look = self._styles.of_paragraph(paragraph)
        if re.fullmatch(r"(?:toc|contents) ?\d", look.name):
            return []
        properties = paragraph.find(W + "pPr")
        joins_next = properties is not None and properties.find(f"{W}rPr/{W}del") is not None
        looks = []
        for run in _outermost(paragraph, W + "r"):
            if length := sum(len((text.text or "").strip()) for text in run.findall(W + "t")):
                looks.append(self._styles.of_run(run, look))
                self._sizes[looks[-1].size] += length
        paragraph[:] = [child for child in paragraph if child is not properties]
        self._rewrite(paragraph, look)
        paragraph.attrib.clear()
        if joins_next:
            SubElement(SubElement(SubElement(paragraph, W + "pPr"), W + "rPr"), W + "del")
        elif text := one_line(_text(paragraph)):
            self._shape(paragraph, look, text, min(looks, key=lambda run: (run.bold, run.size), default=look))
        return [paragraph]

    def _shape(self, paragraph: Element, look: Look, text: str, plainest: Look) -> None:
        label = self._numbering.next_label(look)
        if label:
            paragraph.insert(0, _run_of(f"{label} "))
        if look.outline is not None:
            self._make_heading(paragraph, look.outline)
        elif label and label != "-" and plainest.bold and could_be_heading(text):
            self._make_heading(paragraph, level_by_size(plainest.size))
        elif label:
            lists = "ul[type='none'] > li"
            self._give_style(paragraph, f"Item{look.depth}", " > ".join([lists] * (look.depth + 1)))
        elif could_be_heading(text):
            self._short.append((paragraph, plainest.size))

    def _make_heading(self, paragraph: Element, level: int) -> None:
        self._give_style(paragraph, f"Level{level}", f"h6[aria-level='{level}']")

    def _give_style(self, paragraph: Element, name: str, html: str) -> None:
        self.style_map[name] = f"p.{name} => {html}:fresh"
        SubElement(SubElement(paragraph, W + "pPr"), W + "pStyle", {W + "val": name})

    def _run(self, run: Element, look: Look) -> list[Element]:
        if look.hidden or look.struck:
            return []
        raised = setting(run.find(W + "rPr"), "vertAlign") == "superscript"
        simple = Element(W + "r")
        for child in run:
            if (note := self._notes.pop((child.tag, child.get(W + "id")), None)) is not None:
                # In its place, a note is in the passage that it belongs to.
                self._rewrite(note, Look())
                SubElement(simple, W + "t").text = f" [{one_line(_text(note))}]"
                raised = False
            elif child.tag in (W + "br", W + "cr", W + "ptab"):
                SubElement(simple, W + ("tab" if child.tag == W + "ptab" else "br"))
            elif child.tag == W + "ruby":
                SubElement(simple, W + "t").text = "".join(map(_text, child.findall(W + "rubyBase")))
            elif child.tag not in (W + "rPr", W + "footnoteReference", W + "endnoteReference"):
                simple.extend(self._rewritten(child, look))
        if look.bold or raised:
            properties = SubElement(simple, W + "rPr")
            SubElement(properties, W + "b", {W + "val": str(int(look.bold))})
            SubElement(properties, W + "vertAlign", {W + "val": "superscript" if raised else "baseline"})
        return [simple]


def _outermost(element: Element, tag: str) -> Iterator[Element]:
    for child in element:
        if child.tag == tag:
            yield child
        else:
            yield from _outermost(child, tag)


def _run_of(text: str) -> Element:
    run = Element(W + "r")
    SubElement(run, W + "t").text = text
    return run


def _text(element: Element) -> str:
    marks = {W + "p": "\n", W + "tab": " ", W + "br": "\n", W + "noBreakHyphen": "-"}
    return "".join((part.text or "") if part.tag == W + "t" else marks.get(part.tag, "") for part in element.iter())
