"""Which reader a file needs, and whether it is what its name says."""

import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import PurePosixPath

from runtime.knowledge.reading import limits
from runtime.knowledge.reading.limits import Unreadable
from runtime.knowledge.reading.packing import Passage, packed
from runtime.translation import tr

# Each reader is a module with `read(content) -> Iterator[Block]`, imported on first use.
_READERS = {
    ".pdf": "pdf",
    ".docx": "word",
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".txt": "plain_text",
    ".csv": "delimited",
    ".tsv": "delimited",
    ".xlsx": "workbook",
}
SUFFIXES = tuple(_READERS)

_SAVE_AS = {
    **dict.fromkeys((".doc", ".docm", ".dot", ".dotx", ".odt", ".rtf", ".pages"), ".docx"),
    **dict.fromkeys((".xls", ".xlsb", ".xlsm", ".ods", ".numbers"), ".xlsx"),
    **dict.fromkeys((".ppt", ".pptx", ".odp", ".key"), ".pdf"),
}
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".tif", ".tiff", ".bmp", ".heic")
_SIGNATURES = {
    ".pdf": rb"\s*%PDF-\d",
    ".rtf": rb"\{\\rtf",
    ".png": rb"\x89PNG",
    ".jpg": rb"\xff\xd8\xff",
    ".gif": rb"GIF8[79]a",
    ".gz": rb"\x1f\x8b\x08",
    ".html": rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html[\s>])",
}
# Both kinds of container list the names of their parts in the clear.
_ZIP_PARTS = {
    ".odt": b"mimetypeapplication/vnd.oasis.opendocument.text",
    ".ods": b"mimetypeapplication/vnd.oasis.opendocument.spreadsheet",
    ".pptx": b"ppt/presentation.xml",
    ".docx": b"word/document",
    ".xlsb": b"xl/workbook.bin",
    ".xlsx": b"xl/workbook.xml",
}
_OLD_OFFICE_PARTS = {".doc": "WordDocument", ".ppt": "PowerPoint Document", ".xls": "Workbook"}


def check_name(name: str) -> None:
    _check_suffix(_suffix(name))


def passages_of(name: str, content: bytes) -> Iterator[Passage]:
    """Raises `Unreadable` and nothing else, at any point of the iteration."""
    suffix = _suffix(name)
    _check_suffix(suffix)
    _check_content(suffix, content)
    reader = import_module(f"{__package__}.{_READERS[suffix]}")
    count = 0
    try:
        for count, passage in enumerate(packed(reader.read(content)), 1):
            if count > limits.PASSAGES:
                raise limits.too_much_text()
            yield passage
    except Unreadable:
        raise
    except RecursionError as error:
        raise limits.too_deep() from error
    except Exception as error:  # the parsers fail on a broken file in ways that they do not list
        raise limits.damaged() from error
    if not count:
        raise Unreadable(tr("The file has no text."))


def page_count(name: str, content: bytes) -> int:
    """Of a file that can be read. 0 if its format has no pages."""
    if _suffix(name) != ".pdf":
        return 0
    from runtime.knowledge.reading import pdf

    return pdf.page_count(content)


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _check_suffix(suffix: str) -> None:
    if suffix in (".doc", ".xls", ".ppt"):
        raise Unreadable(
            tr("The file has the old Office format {suffix}. Save it as {new}.", suffix=suffix, new=_SAVE_AS[suffix])
        )
    if suffix in _SAVE_AS:
        raise Unreadable(
            tr("A {suffix} file cannot be read. Save it as {new}.", suffix=suffix, new=_SAVE_AS[suffix]),
        )
    if suffix in _PICTURES:
        raise Unreadable(tr("The file is an image. Make a PDF of it with text recognition (OCR)."))
    if suffix not in _READERS:
        raise Unreadable(tr("This kind of file cannot be read. These can: {suffixes}.", suffixes=", ".join(SUFFIXES)))


def _check_content(suffix: str, content: bytes) -> None:
    if not content:
        raise Unreadable(tr("The file is empty."))
    actual = _actual_suffix(content)
    if actual is None and suffix in (".pdf", ".docx", ".xlsx") and b"%PDF-" not in content[:1024]:
        raise Unreadable(
            tr("The file is named {suffix}, but its content is not. It is damaged, or was renamed.", suffix=suffix)
        )
    if actual is None or _READERS.get(actual) == _READERS[suffix]:
        return
    if actual == ".html" and _READERS[suffix] == "markdown":
        return
    if actual in _SAVE_AS or actual in _PICTURES:
        _check_suffix(actual)
    if actual in _READERS:
        raise Unreadable(
            tr("The file is named {suffix}, but its content is {actual}. Rename it.", suffix=suffix, actual=actual)
        )
    if actual == ".zip" and suffix in (".docx", ".xlsx"):
        raise limits.damaged()
    raise Unreadable(tr("The file is an archive. Unpack it, and add the files in it."))


def _actual_suffix(content: bytes) -> str | None:
    if content.startswith(b"PK\x03\x04"):
        ends = content[:100] + content[max(content.find(b"PK\x01\x02", -1_000_000), 0) :]
        return next((suffix for suffix, part in _ZIP_PARTS.items() if part in ends), ".zip")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in content:
            raise limits.protected()
        parts = _OLD_OFFICE_PARTS.items()
        return next((suffix for suffix, part in parts if part.encode("utf-16-le") in content), ".doc")
    return next((suffix for suffix, start in _SIGNATURES.items() if re.match(start, content[:1024])), None)
