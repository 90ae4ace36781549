"""Where a text that is too long for one passage is cut."""

import re
import unicodedata

_CLOSERS = "[\"'”“’»«)\\]」』）]*"
# From best to worst. The first two keep a question with its answer, and know "z. B.", "Dr." and "3. Mai".
_BREAKS = (
    re.compile(r"(?<![?？:：\n])\n"),
    re.compile(rf"(?:[^\W\d]{{4}}|[)%€])[.!…]{_CLOSERS}\s(?![a-zäöü])|[。！।]{_CLOSERS}"),
    re.compile(rf"(?:\S\S[.!?…]{_CLOSERS}\s(?![a-zäöü\d]))|[？\n]"),
    re.compile(r";\s|；"),
    re.compile(r"[,:]\s|[，、]"),
    re.compile(r"\s"),
)


def cut_at(text: str, start: int, room: int) -> int:
    """The end of a piece that begins at `start` and has at most `room` characters."""
    end = start + room
    for earliest, patterns in ((start + room // 4, _BREAKS), (start + 1, _BREAKS[-1:])):
        for pattern in patterns:
            if ends := [found.end() for found in pattern.finditer(text, earliest, end + 1) if found.end() <= end]:
                return ends[-1]
    # No break at all: at least an accent stays on its letter.
    return next((at for at in range(end, end - 8, -1) if not unicodedata.category(text[at]).startswith("M")), end)


def shortened(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    return text[: most - 1].rsplit(" ", 1)[0] + "…"
