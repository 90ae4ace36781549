"""Bytes become text."""

import re

from charset_normalizer import from_bytes

from runtime.knowledge.reading.limits import LINES, Unreadable
from runtime.translation import tr

# A short text fits dozens of code pages equally well, so only those are tried in which Windows saves Western text.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "cp1252"]
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")


def decoded(content: bytes, declared: str | None = None) -> str:
    """With line ends as "\\n". `declared` is the encoding that the file says it has."""
    encodings = [*_ENCODINGS, declared] if declared else _ENCODINGS
    best = from_bytes(content, cp_isolation=encodings, preemptive_behaviour=bool(declared), threshold=0.5).best()
    text = "" if best is None else str(best)
    if best is None or len(_CONTROL.findall(text, 0, 10_000)) > 2 + min(len(text), 10_000) / 50:
        raise Unreadable(tr("The file is not text, or its encoding is unknown. Save it as UTF-8."))
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").lstrip("\ufeff")
    if text.count("\n") > LINES:
        raise Unreadable(tr("The file has more than {limit:,} lines. Split it into several.", limit=LINES))
    return text
