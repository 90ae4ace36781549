"""What the styles and numberings of a Word document make of a paragraph."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_ROMAN = [(100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")]


def setting(element: Element | None, name: str) -> str | None:
    """The value of a child such as <w:sz w:val="24"/>. One without a value, such as <w:b/>, is on."""
    child = None if element is None else element.find(W + name)
    return None if child is None else child.get(W + "val", "1")


@dataclass(frozen=True, slots=True)
class Look:
    name: str = ""
    outline: int | None = None  # 1 for the highest headings
    numbering: str = "0"
    depth: int = 0
    size: float = 10
    bold: bool = False
    hidden: bool = False
    struck: bool = False

    def with_paragraph(self, properties: Element | None) -> "Look":
        look = self
        if properties is not None and (outline := setting(properties, "outlineLvl")):
            look = replace(look, outline=int(outline) + 1 if int(outline) < 9 else None)
        if properties is not None and (listed := properties.find(W + "numPr")) is not None:
            depth = min(int(setting(listed, "ilvl") or 0), 8)
            look = replace(look, numbering=setting(listed, "numId") or look.numbering, depth=max(depth, 0))
        return look

    def with_run(self, properties: Element | None) -> "Look":
        if properties is None:
            return self

        def flag(name: str, inherited: bool) -> bool:
            value = setting(properties, name)
            return inherited if value is None else value not in ("0", "false", "off")

        half_points = setting(properties, "sz") or ""
        return replace(
            self,
            size=int(half_points) / 2 if half_points.isdecimal() else self.size,
            bold=flag("b", self.bold),
            hidden=flag("vanish", self.hidden),
            struck=flag("strike", self.struck) or flag("dstrike", False),
        )


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {style.get(W + "styleId"): style for style in root.iter(W + "style")}
        self._base = Look().with_run(root.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr"))
        defaults = (key for key, style in self._styles.items() if style.get(W + "default") in ("1", "true"))
        self._default = next((key for key in defaults if self._styles[key].get(W + "type") == "paragraph"), None)
        self._known: dict[tuple[Look, str | None], Look] = {}

    def of_paragraph(self, paragraph: Element) -> Look:
        properties = paragraph.find(W + "pPr")
        return self._styled(self._base, setting(properties, "pStyle") or self._default).with_paragraph(properties)

    def of_run(self, run: Element, paragraph: Look) -> Look:
        properties = run.find(W + "rPr")
        style = setting(properties, "rStyle")
        return (self._styled(paragraph, style) if style else paragraph).with_run(properties)

    def _styled(self, base: Look, key: str | None, steps: int = 0) -> Look:
        if key is None or steps > 20:
            return base
        if (base, key) not in self._known:
            style = self._styles.get(key, Element("unknown"))
            look = self._styled(base, setting(style, "basedOn"), steps + 1)
            look = replace(look, name=(setting(style, "name") or key).lower())
            if named := re.fullmatch(r"heading ?([1-9])|title", look.name):
                look = replace(look, outline=int(named[1] or 0))
            self._known[base, key] = look.with_paragraph(style.find(W + "pPr")).with_run(style.find(W + "rPr"))
        return self._known[base, key]


class Numbering:
    """Counts paragraphs as Word does, so that "§ 3" or "2.1" is the clause that the document calls so."""

    def __init__(self, root: Element) -> None:
        self._lists = {entry.get(W + "numId"): entry for entry in root.iter(W + "num")}
        self._levels = {
            kind.get(W + "abstractNumId"): {int(level.get(W + "ilvl", 0)): level for level in kind.iter(W + "lvl")}
            for kind in root.iter(W + "abstractNum")
        }
        self._counts: defaultdict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[str] = set()

    def next_label(self, look: Look) -> str | None:
        """None for a paragraph that is in no list."""
        if look.numbering == "0":
            return None
        kind = setting(self._lists.get(look.numbering), "abstractNumId")
        levels, counts = self._levels.get(kind, {}), self._counts[kind]
        if look.depth not in levels or setting(levels[look.depth], "numFmt") == "bullet":
            return "-"
        if look.numbering not in self._begun:
            self._begun.add(look.numbering)
            for override in self._lists[look.numbering].iter(W + "lvlOverride"):
                if start := setting(override, "startOverride"):
                    counts[int(override.get(W + "ilvl", 0))] = int(start) - 1

        def first(depth: int) -> int:
            return int(setting(levels.get(depth), "start") or 1)

        def number(place: re.Match[str]) -> str:
            depth = int(place[1]) - 1
            return _written(counts.get(depth, first(depth)), setting(levels.get(depth), "numFmt") or "")

        counts[look.depth] = counts.get(look.depth, first(look.depth) - 1) + 1
        for deeper in range(look.depth + 1, 9):
            counts.pop(deeper, None)
        return re.sub(r"%([1-9])", number, (setting(levels[look.depth], "lvlText") or "")[:60]).strip() or None


def _written(number: int, style: str) -> str:
    text = "" if style == "none" else str(number)
    if style.endswith("Letter") and 0 < number < 400:
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif style.endswith("Roman") and 0 < number < 400:
        text = ""
        for worth, letters in _ROMAN:
            times, number = divmod(number, worth)
            text += letters * times
    return text.upper() if style.startswith("upper") else text
