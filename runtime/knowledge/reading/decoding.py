"""Bytes become text."""

import math
import re

from charset_normalizer import from_bytes

from runtime.knowledge.reading.limits import LINES, Unreadable
from runtime.translation import tr

_SAMPLE = 20_000
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")
# Broken UTF-8, or a word of another script. A line of dashes or dots is neither.
_NOT_WESTERN = re.compile(rb"\xc3[\x80-\xbf]|([\x80-\xff])(?!\1)[\x80-\xff]{3,9}")


def decoded(content: bytes, declared: str | None = None) -> str:
    """With line ends as "\\n". `declared` is the encoding that the file says it has."""
    # The first that fits is taken: by likelihood, a short text such as "14,50 €" often comes out wrong.
    order = ["utf_16", "utf_8", "cp1252" if declared in (None, "ascii", "latin_1") else str(declared)]
    fitting = from_bytes(content, cp_isolation=order, preemptive_behaviour=False, threshold=math.inf)
    best = min(fitting, key=lambda match: order.index(match.encoding), default=None)
    text = str(best or "")
    garbled = best is None or (best.encoding == "cp1252" and len(_NOT_WESTERN.findall(content, 0, _SAMPLE)) > 2)
    if garbled or len(_BINARY.findall(text, 0, _SAMPLE)) > 2 + min(len(text), _SAMPLE) / 50:
        raise Unreadable(tr("The file is not text, or its encoding is unknown. Save it as UTF-8."))
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").lstrip("\ufeff")
    if text.count("\n") > LINES:
        raise Unreadable(tr("The file has more than {limit:,} lines. Split it into several.", limit=LINES))
    return text
