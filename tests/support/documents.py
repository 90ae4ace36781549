"""Small PDF, DOCX and XLSX files for tests and benchmarks."""

import textwrap
import zlib
from io import BytesIO
from typing import NamedTuple
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

SCAN = object()  # a page that is one image

_OFFICE = "http://schemas.openxmlformats.org"
_NAMESPACES = (
    f'xmlns:w="{_OFFICE}/wordprocessingml/2006/main" xmlns:r="{_OFFICE}/officeDocument/2006/relationships" '
    'xmlns:v="urn:schemas-microsoft-com:vml"'
)


class Placed(NamedTuple):
    """Text at a place on an A4 page, in points from the lower left corner."""

    text: str
    x: float
    y: float
    size: float = 10
    bold: bool = False


class Xml(str):
    """WordprocessingML that goes into a document as it is."""


def pdf(*pages):
    """A page is a text (a paragraph a line; "# " makes a heading), `SCAN`, or a list of `Placed` and `SCAN`."""
    font = b"<</Type/Font/Subtype/Type1/BaseFont/%s/Encoding/WinAnsiEncoding>>"
    kids = b" ".join(b"%d 0 R" % (6 + 2 * index) for index in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(pages), kids),
        font % b"Helvetica",
        font % b"Helvetica-Bold",
        _stream(bytes(range(256)), b"/Subtype/Image/Width 16/Height 16/ColorSpace/DeviceGray/BitsPerComponent 8"),
    ]
    for page in pages:
        parts = _flowed(page) if isinstance(page, str) else [page] if page is SCAN else page
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents %d 0 R" % (len(objects) + 2)
            + b"/Resources<</Font<</F0 3 0 R/F1 4 0 R>>/XObject<</Scan 5 0 R>>>>>>"
        )
        objects.append(_stream(b"\n".join(map(_drawn, parts))))
    file, offsets = bytearray(b"%PDF-1.4\n"), []
    for number, body in enumerate(objects, 1):
        offsets.append(b"%010d 00000 n \n" % len(file))
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size, start = len(objects) + 1, len(file)
    file += b"xref\n0 %d\n0000000000 65535 f \n%s" % (size, b"".join(offsets))
    return bytes(file + b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (size, start))


def _stream(data, entries=b""):
    packed = zlib.compress(data)
    return b"<<%s/Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (entries, len(packed), packed)


def _flowed(text):
    y = 760
    for paragraph in text.splitlines():
        heading = paragraph.startswith("# ")
        for line in textwrap.wrap(paragraph.removeprefix("# "), 95, break_on_hyphens=False):
            yield Placed(line, 60, y, 15 if heading else 10, heading)
            y -= 12
        y -= 10


def _drawn(part):
    if part is SCAN:
        return b"q 595 0 0 842 0 0 cm /Scan Do Q"
    text = part.text.encode("cp1252").hex().encode()
    return b"BT /F%d %.1f Tf %.1f %.1f Td <%s> Tj ET" % (part.bold, part.size, part.x, part.y, text)


def docx(*content, **parts):
    """Each argument is a paragraph ("# " or "## " makes a heading), a table as a list of rows, or `Xml`.

    `parts` has the inner XML of further parts by their kind, such as `header=paragraph("Hotel")`.
    """
    body = "".join(_table(part) if isinstance(part, list) else paragraph(part) for part in content)
    roots = {"header": "hdr", "footer": "ftr"}
    files = {
        f"word/{kind}.xml": f"<w:{roots.get(kind, kind)} {_NAMESPACES}>{xml}</w:{roots.get(kind, kind)}>"
        for kind, xml in parts.items()
    }
    main = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    files["[Content_Types].xml"] = (
        f'<Types xmlns="{_OFFICE}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Override PartName="/word/document.xml" ContentType="{main}"/></Types>'
    )
    files["_rels/.rels"] = _relationships({"officeDocument": "word/document.xml"})
    files["word/_rels/document.xml.rels"] = _relationships({kind: f"{kind}.xml" for kind in parts})
    files["word/document.xml"] = f"<w:document {_NAMESPACES}><w:body>{body}</w:body></w:document>"
    return zipped(files)


def paragraph(*runs, properties=""):
    """Of texts and of what `run` makes."""
    if len(runs) == 1 and isinstance(runs[0], Xml) and runs[0].startswith(("<w:p>", "<w:tbl>")):
        return runs[0]
    marks, _, title = runs[0].partition(" ")
    if marks and not marks.strip("#"):
        runs, properties = (title, *runs[1:]), f'<w:pStyle w:val="Heading{len(marks)}"/>'
    inner = "".join(part if isinstance(part, Xml) else run(part) for part in runs)
    return Xml(f"<w:p><w:pPr>{properties}</w:pPr>{inner}</w:p>")


def run(text, properties=""):
    return Xml(f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>')


def _table(rows):
    cells = ("".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def _relationships(targets):
    links = (
        f'<Relationship Id="{kind}" Type="{_OFFICE}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">{"".join(links)}</Relationships>'


def xlsx(sheets, change=None):
    """`sheets` has the rows by each sheet's name. `change` gets the openpyxl workbook before it is saved."""
    from openpyxl import Workbook

    book, file = Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    book.save(file)
    return file.getvalue()


def zipped(files):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()
