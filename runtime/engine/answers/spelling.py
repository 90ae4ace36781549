"""One spelling for all patterns to match: lower case, no accents, plain punctuation, single spaces."""

import re
import unicodedata
from functools import lru_cache

from runtime.engine.answers.expected import Unreadable

# Stands where a value was cut out, so that the words on either side do not become neighbours.
CUT = "\0"
# A longer message says more than one value; the limit also bounds the work of every pattern.
LONGEST_ANSWER = 500

_PLAIN = {"ä": "ae", "ö": "oe", "ü": "ue", "\N{SOFT HYPHEN}": "", "\N{ZERO WIDTH SPACE}": "", "…": "...", "？": "?"}
_PLAIN |= dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("‘’´", "'") | dict.fromkeys("“”„«»", '"')
_DECOMPOSED_UMLAUT = re.compile("(?<=[aou])\N{COMBINING DIAERESIS}")


def fold(text: str) -> str:
    text = text.casefold()
    if not text.isascii():
        # Character by character, because normalising a long run of accents at once takes quadratic time.
        text = "".join(map(_plain, _DECOMPOSED_UMLAUT.sub("e", text)))
    return " ".join(text.split())


def fold_answer(text: str) -> str:
    """Folds a message that is short enough to be about one value."""
    folded = fold(text)
    if len(folded) > LONGEST_ANSWER:
        raise Unreadable
    return folded


def vocabulary(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


def cut(match: re.Match[str]) -> str:
    """The text that was searched, without the match."""
    return f"{match.string[: match.start()]}{CUT}{match.string[match.end() :]}"


@lru_cache(maxsize=1024)
def _plain(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    return "".join(part for part in unicodedata.normalize("NFD", character) if unicodedata.category(part) != "Mn")
