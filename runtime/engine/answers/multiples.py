"""Dozens, "10k" and amounts that mix digits with words, in folded text whose number words are digits."""

import re

from runtime.engine.answers.context import FILLERS
from runtime.engine.answers.expected import Unreadable
from runtime.engine.answers.number_words import SCALES
from runtime.engine.answers.spelling import cut, vocabulary
from runtime.engine.words import letter_words

FACTORS = SCALES | {"trillion": 10**12, "dozens": 12, "dozen": 12, "dutzend": 12, "mio": 10**6, "mrd": 10**9}
FACTORS |= {"tsd": 1000, "bn": 10**9}

_START = r"(?<![\w.,])"
# Before any other noun these are a name: "4k monitor", "2 grand children".
_THOUSANDS = re.compile(
    r"(?<=\d)(?<!401) ?(?:k|grand)\b(?= ?(?:[^\w -]|$)| (?:dollars?|bucks|euros?|eur|usd|pounds|km|miles|people"
    r"|please|a|per|is|would|bitte|pro|im)\b)"
)
_ONE_DOZEN = re.compile(r"\b(?:a|ein) (?=dozen\b|dutzend\b)")
_JOINED_DOZEN = re.compile(r"(?<=\d)-(?=dozen\b)")
_MANY_DOZENS = re.compile(r"\d{3} (?:dozen|dutzend)")
_SCALED_TWICE = re.compile(rf"{_START}([1-9]) (?:hundred|hundert) (1000|10{{6}})\b")
_SUM = re.compile(rf"{_START}(\d{{1,3}}) ({'|'.join(SCALES)}) (?:and |und |(?<=hundred ))(\d{{1,6}})(?!\w|[.,]\d)")
_COUPLE = re.compile(r"\ba couple\b(?!(?: of)? \d)(?: of)?")
_COUPLE_OF = FILLERS | vocabulary("people guests adults tickets seats rooms nights days weeks table")


def multiples_to_factors(text: str) -> str:
    """Leaves at most one word of FACTORS after the digits."""
    if _MANY_DOZENS.search(text):
        raise Unreadable(ambiguous=True)  # "a hundred and two dozen": the dozens may be two
    # Before other words, "a couple of" only means some: "a couple of questions".
    if (couple := _COUPLE.search(text)) and _COUPLE_OF.issuperset(letter_words(cut(couple))):
        text = _COUPLE.sub("2", text, count=1)
    text = _JOINED_DOZEN.sub(" ", _ONE_DOZEN.sub("1 ", _THOUSANDS.sub(" thousand", text)))
    text = _SCALED_TWICE.sub(lambda match: str(int(match[1]) * 100 * int(match[2])), text)
    return _SUM.sub(_sum, text)


def _sum(match: re.Match[str]) -> str:
    scale, remainder = SCALES[match[2]], int(match[3])
    return str(int(match[1]) * scale + remainder) if remainder < scale else match[0]
