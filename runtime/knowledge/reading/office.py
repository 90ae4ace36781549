"""The ZIP archive that a DOCX or XLSX file is."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from runtime.knowledge.reading import limits
from runtime.translation import tr


def checked_archive(content: bytes, most_elements: int) -> ZipFile:
    """Refuses what would take a parser too long or too much memory, before one runs."""
    archive = ZipFile(BytesIO(content))
    parts = archive.infolist()
    # The sizes can be trusted: zipfile unpacks no more of a deflated part than its entry states.
    if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
        megabytes = limits.UNPACKED_BYTES // 1_000_000
        raise limits.Unreadable(tr("The file unpacks to more than {limit} MB. Split it into several.", limit=megabytes))
    elements = 0
    for part in parts:
        if part.flag_bits & 1:
            raise limits.protected()
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise limits.damaged()
        with archive.open(part) as stream:
            if b"<" not in stream.read(4) or part.filename.endswith(".svg"):
                continue
            while chunk := stream.read(1 << 20):
                if b"<!ENTITY" in chunk:
                    raise limits.damaged()
                elements += chunk.count(b"<") - chunk.count(b"</")
                if elements > most_elements:
                    raise limits.too_many_elements(most_elements)
    return archive
