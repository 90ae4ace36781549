"""Which part of a script's output stands for which part of its input."""

import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import accumulate, takewhile
from typing import NamedTuple

# Aligning takes cubic time at worst. Past that many pairs of equal words, the commonest words anchor no match.
LONGEST_OUTPUT = 5000
MOST_PAIRS = 50_000
_TOKEN = re.compile(r"\w+|\W")


class Alignment(NamedTuple):
    places: list[int | None]
    """For each character of the input, where it or its replacement is in the output. None if it was dropped."""
    kept: list[int]
    """The positions of the input's characters that are themselves in the output."""


def align(text: str, output: str) -> Alignment:
    """Word by word, whatever the letter case."""
    (ours, our_starts), (theirs, their_starts) = _tokens(text), _tokens(output[:LONGEST_OUTPUT])
    places: list[int | None] = [None] * len(text)
    kept: list[int] = []
    counts = Counter(theirs)
    repetitive = sum(counts[token] for token in ours) > MOST_PAIRS
    for change, *block in SequenceMatcher(None, ours, theirs, autojunk=repetitive).get_opcodes():
        start, end, first, last = our_starts[block[0]], our_starts[block[1]], *(their_starts[at] for at in block[2:])
        if change in ("insert", "delete"):
            continue
        same = end - start if change == "equal" else _same_start(text[start:end], output[first:last])
        places[start:end] = [min(first + min(offset, same), last - 1) for offset in range(end - start)]
        kept += range(start, start + same)
    return Alignment(places, kept)


def _same_start(ours: str, theirs: str) -> int:
    """Half a word may have been sent."""
    return sum(1 for _ in takewhile(lambda pair: pair[0].lower() == pair[1].lower(), zip(ours, theirs, strict=False)))


def _tokens(text: str) -> tuple[list[str], list[int]]:
    tokens = _TOKEN.findall(text)
    return [token.casefold() for token in tokens], list(accumulate(map(len, tokens), initial=0))
